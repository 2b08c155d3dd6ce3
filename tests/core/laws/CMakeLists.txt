add_executable(test_core_laws test_laws.c plot.c search.c)
target_link_libraries(test_core_laws PRIVATE core_fixture)
add_test(NAME core_laws COMMAND test_core_laws)

add_executable(test_core_exploits test_exploits.c)
target_link_libraries(test_core_exploits PRIVATE core_fixture)
add_test(NAME core_exploits COMMAND test_core_exploits)
