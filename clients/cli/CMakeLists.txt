add_executable(affect main.c connection.c grid.c help.c input.c options.c print.c readings.c
                      acts.c associate.c choose.c counts.c cues.c describe.c erase.c eval.c
                      instance.c list.c memories.c moment.c notice.c reputation.c send.c sender.c
                      show.c watch.c why.c worlds.c)
target_link_libraries(affect PRIVATE affect_client af_yaml)

add_subdirectory(admin)
add_subdirectory(files)
add_subdirectory(alma)
add_subdirectory(load)
add_subdirectory(os)
add_subdirectory(mcp)
add_subdirectory(past)
add_subdirectory(sheets)
