pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(client_stage STATIC stage.c)
target_link_libraries(client_stage PUBLIC affect_client PkgConfig::CMOCKA)
target_compile_definitions(client_stage PRIVATE AFFECTD="$<TARGET_FILE:affectd>")
add_dependencies(client_stage affectd)

foreach(name access calls local lookup past reconnect tickets)
  add_executable(test_client_${name} test_${name}.c)
  target_link_libraries(test_client_${name} PRIVATE client_stage)
  add_test(NAME client_${name} COMMAND test_client_${name})
  set_tests_properties(client_${name} PROPERTIES TIMEOUT 300)
endforeach()

add_executable(engine_pipe engine_pipe.c)
target_link_libraries(engine_pipe PRIVATE affect_client)
