pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(affectd ${sources})
target_link_libraries(affectd PRIVATE af_storage PkgConfig::UV PkgConfig::MICROHTTPD
                                      Threads::Threads)
