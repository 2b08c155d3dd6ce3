pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_subdirectory(client)
add_subdirectory(core)
add_subdirectory(faults)
add_subdirectory(forms)
add_subdirectory(sdk/c)
add_subdirectory(fuzz)
