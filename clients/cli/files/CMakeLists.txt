find_library(CSV csv REQUIRED)

target_sources(affect PRIVATE apply.c cast_columns.c cast_read.c cast_write.c cells.c check.c
                              export.c player.c private_daemon.c report.c source.c spreadsheet.c
                              stage.c story.c test.c trace.c trace_rows.c)
target_link_libraries(affect PRIVATE af_yaml ${CSV})
