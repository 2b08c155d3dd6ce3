if(WIN32)
  target_sources(affect PRIVATE windows.c affect.rc)
  target_link_options(affect PRIVATE LINKER:--stack,8388608) # As on Linux.
else()
  target_sources(affect PRIVATE linux.c)
endif()
