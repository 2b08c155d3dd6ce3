# How everything is compiled and linked for Windows.
add_compile_definitions(
  _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOGDI XML_STATIC
  __USE_MINGW_ANSI_STDIO=1) # printf and strtod as C has them.
# Saves hold structs as they lie, so bit-fields must lie as on Linux.
add_compile_options(-mno-ms-bitfields)

include_directories(SYSTEM ${PROJECT_SOURCE_DIR}/proto/windows)
add_compile_options(-includelibc.h)
# No DLL of MinGW's to ship, and the stack that a program has on Linux.
add_link_options(-static LINKER:--stack,0x800000)
