pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

if(WIN32) # tests/engines/windows/run builds those that it runs.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_subdirectory(sdk/c)
if(AFFECT_ENGINE)
  add_subdirectory(bench)
  add_subdirectory(core)
  add_subdirectory(forms)
endif()
if(AFFECT_DAEMON)
  add_subdirectory(client)
  add_subdirectory(faults)
  add_subdirectory(fuzz)
endif()
