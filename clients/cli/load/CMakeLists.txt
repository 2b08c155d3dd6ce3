if(WIN32)
  target_sources(affect PRIVATE absent.c)
  return()
endif()

target_sources(affect PRIVATE chart.c crowd.c drive.c histogram.c load.c markers.c meter.c
                              passing.c pool.c report.c summary.c town.c workloads.c world.c)
