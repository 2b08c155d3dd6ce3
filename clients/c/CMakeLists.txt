add_library(affect_client STATIC calls.c client.c link.c queue.c)
set_target_properties(affect_client PROPERTIES OUTPUT_NAME affect)
target_link_libraries(affect_client PUBLIC af_wire af_transport)

add_executable(frame_loop examples/frame_loop.c)
target_link_libraries(frame_loop PRIVATE affect_client)
