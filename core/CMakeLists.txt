pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

if(AFFECT_DAEMON AND NOT AFFECT_SANITIZE)
  # For affectd's link-time optimisation. Fat objects let the tests link without it.
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
  add_compile_options(-ffat-lto-objects)
endif()

file(GLOB parts CONFIGURE_DEPENDS definition/standard/*.yaml)
set(embed ${CMAKE_CURRENT_SOURCE_DIR}/definition/standard/embed.cmake)
set(part_files ${CMAKE_CURRENT_BINARY_DIR}/part_files.c)
add_custom_command(
  OUTPUT ${part_files}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${parts}" -DOUTPUT=${part_files} -P ${embed}
  DEPENDS ${parts} ${embed}
  COMMENT "Building in the standard parts"
  VERBATIM)

af_add_layers(af_core
  ORDER base model definition world/types world/job world/store world world/people world/saving
        world/travel language rules/emotion rules/memory rules/anger rules/social rules/secrets rules/goals
        rules/mind rules/cues read read/describe read/list read/reputation read/query probes streams
        commands/compile commands/cast commands/redefine commands/identity commands/moves
        commands/events commands past/aliases past past/chronicle past/succession local
  LINK af_wire af_yaml PkgConfig::SODIUM PkgConfig::XXHASH PkgConfig::ZSTD Threads::Threads
  SOURCES ${part_files})
