pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

if(NOT AFFECT_SANITIZE)
  # For affectd's link-time optimisation. Fat objects let the tests link without it.
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
  add_compile_options(-ffat-lto-objects)
endif()

af_add_layers(af_core
  ORDER base model definition world/types world/job world world/travel language
        rules/emotion rules/memory rules/anger rules/social rules/goals rules/mind rules/cues
        read probes streams commands/compile commands/cast commands/redefine commands/identity
        commands/moves commands/events commands
  LINK af_wire PkgConfig::SODIUM PkgConfig::XXHASH)
