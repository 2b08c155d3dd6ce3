# What `cmake --install` and the zip hold in a build without the daemon, besides libaffect.
if(AFFECT_COMMAND)
  install(TARGETS affect)
endif()
install(DIRECTORY ../scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/affectd)
install(FILES ../../LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/affectd/licences)

if(AFFECT_BUNDLE)
  install(DIRECTORY ${AFFECT_BUNDLE}/include/protobuf-c TYPE INCLUDE)
  install(DIRECTORY ${AFFECT_BUNDLE}/licences DESTINATION ${CMAKE_INSTALL_DATADIR}/affectd
          PATTERN cmocka EXCLUDE)
endif()

string(TOLOWER affect-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_GENERATOR ZIP)
set(CPACK_STRIP_FILES ON)
include(CPack)
