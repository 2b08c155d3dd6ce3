pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd gnutls)

include(front/http/assets.cmake)

# All of the daemon, as a library that tests can link with parts of their own.
af_add_layers(af_server ORDER os call net worlds durable past turns front cluster
              LINK af_storage af_yaml PkgConfig::UV PkgConfig::MICROHTTPD af_transport
                   Threads::Threads
              SOURCES ${assets_source} EXCLUDE main.c)
if(TARGET PkgConfig::SYSTEMD)
  set_source_files_properties(os/notify.c PROPERTIES COMPILE_DEFINITIONS AF_SYSTEMD)
  target_link_libraries(af_server_os PRIVATE PkgConfig::SYSTEMD)
  target_link_libraries(af_server PUBLIC PkgConfig::SYSTEMD)
endif()

add_executable(affectd main.c)
target_link_libraries(affectd PRIVATE af_server)

if(NOT AFFECT_SANITIZE)
  pkg_check_modules(JEMALLOC REQUIRED IMPORTED_TARGET jemalloc)
  target_link_libraries(affectd PRIVATE PkgConfig::JEMALLOC)
  target_link_options(affectd PRIVATE LINKER:--export-dynamic-symbol=malloc_conf)
  set_target_properties(affectd PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
  target_link_options(af_core INTERFACE $<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,affectd>>:-fno-lto>)
endif()
