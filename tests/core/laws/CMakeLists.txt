add_library(core_search STATIC plot.c search.c)
target_link_libraries(core_search PUBLIC core_fixture)

foreach(name laws ties exploits)
  add_executable(test_core_${name} test_${name}.c)
  target_link_libraries(test_core_${name} PRIVATE core_search)
  add_test(NAME core_${name} COMMAND test_core_${name})
endforeach()
