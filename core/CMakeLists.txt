pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(af_core STATIC ${sources})
target_link_libraries(af_core PUBLIC af_wire PkgConfig::SODIUM PkgConfig::XXHASH)
