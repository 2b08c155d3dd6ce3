add_executable(sdk_player EXCLUDE_FROM_ALL player.c)
if(WIN32) # Through the DLL, as a game is.
  target_include_directories(sdk_player PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(sdk_player PRIVATE affect::shared pthread ws2_32)
else()
  target_link_libraries(sdk_player PRIVATE affect_client)
endif()
