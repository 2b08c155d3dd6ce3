pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)

target_sources(affect PRIVATE attributes.c computation.c definition.c import.c index.c parse.c
                              rules.c script.c variables.c xml.c)
target_link_libraries(affect PRIVATE af_yaml PkgConfig::EXPAT)
