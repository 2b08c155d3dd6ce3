add_library(core_fixture STATIC fixture.c generator.c realm.c shelf.c)
target_link_libraries(core_fixture PUBLIC af_core af_yaml PkgConfig::CMOCKA)

if(AFFECT_DAEMON)
  set(with_storage older_rules)
endif()
foreach(name saves succession containers framing simulation time tickets expressions social anger pinned event_kinds
             ${with_storage} packing crowds words codec feelings copies aliases chronicle)
  add_executable(test_core_${name} test_${name}.c)
  target_link_libraries(test_core_${name} PRIVATE core_fixture)
  add_test(NAME core_${name} COMMAND test_core_${name})
endforeach()
if(AFFECT_DAEMON)
  target_link_libraries(test_core_older_rules PRIVATE af_storage)
endif()
target_compile_definitions(test_core_saves
  PRIVATE SAMPLE_SAVE="${PROJECT_SOURCE_DIR}/tests/faults/format-2.afsave")
add_subdirectory(laws)
