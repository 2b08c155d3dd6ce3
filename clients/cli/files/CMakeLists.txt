target_sources(affect PRIVATE apply.c check.c coverage.c export.c findings.c folders.c junit.c
                              markup.c player.c prune.c ranges.c report.c source.c stage.c
                              story.c test.c timeline.c timeline_svg.c trace.c trace_rows.c
                              venue.c verdict.c)
if(WIN32)
  target_sources(affect PRIVATE no_daemon.c)
else()
  target_sources(affect PRIVATE private_daemon.c)
endif()
target_link_libraries(affect PRIVATE af_yaml)
