pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

foreach(name yaml read steps round_trip)
  add_executable(test_forms_${name} test_${name}.c fixture.c)
  target_link_libraries(test_forms_${name} PRIVATE af_yaml PkgConfig::CMOCKA)
  add_test(NAME forms_${name} COMMAND test_forms_${name})
endforeach()
