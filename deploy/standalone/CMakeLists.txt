# What `cmake --install` holds in a build without the daemon, besides libaffect.
if(AFFECT_COMMAND)
  install(TARGETS affect)
endif()
