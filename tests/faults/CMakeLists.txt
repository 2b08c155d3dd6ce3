# Sends the target's calls of each function to __wrap_FUNCTION.
function(wrap target)
  list(TRANSFORM ARGN PREPEND LINKER:--wrap=)
  target_link_options(${target} PRIVATE ${ARGN})
endfunction()

add_library(faulty_disk STATIC disk.c)
target_link_libraries(faulty_disk PUBLIC af_server)
target_link_options(faulty_disk INTERFACE LINKER:--wrap=fsync)

add_executable(affectd-faulty ${PROJECT_SOURCE_DIR}/server/main.c faulty.c)
target_link_libraries(affectd-faulty PRIVATE faulty_disk)
wrap(affectd-faulty malloc calloc realloc aligned_alloc posix_fadvise)

add_executable(test_start_up test_start_up.c)
target_link_libraries(test_start_up PRIVATE faulty_disk core_fixture)
add_test(NAME start_up COMMAND test_start_up)

add_executable(test_simulator test_simulator.c machine.c twin.c)
target_link_libraries(test_simulator PRIVATE faulty_disk core_fixture)
wrap(test_simulator uv_hrtime uv_queue_work af_writer_start af_writer_submit af_writer_stop
     af_writer_notify af_log af_die af_commit_command af_commit_drop af_base_take
     af_access_allows_drop)
add_test(NAME simulator COMMAND test_simulator)
