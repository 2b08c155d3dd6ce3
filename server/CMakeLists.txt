find_package(OpenSSL 3 REQUIRED)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(affectd ${sources})
target_link_libraries(affectd PRIVATE af_storage PkgConfig::UV PkgConfig::MICROHTTPD OpenSSL::SSL
                                      Threads::Threads)

if(NOT AFFECT_SANITIZE)
  pkg_check_modules(JEMALLOC REQUIRED IMPORTED_TARGET jemalloc)
  target_link_libraries(affectd PRIVATE PkgConfig::JEMALLOC)
  target_link_options(affectd PRIVATE LINKER:--export-dynamic-symbol=malloc_conf)
  set_target_properties(affectd af_core PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
endif()
