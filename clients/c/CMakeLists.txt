# For this project's own programs, which also use the plumbing that libaffect hides.
add_library(affect_client STATIC address.c calls.c client.c contact.c contacts.c follow.c lanes.c
                                 link.c listings.c lookup.c mirror.c pending.c queue.c
                                 save_header.c saves.c warnings.c)
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
target_sources(affect_client PRIVATE system_${system}.c $<IF:$<BOOL:${AFFECT_TLS}>,tls.c,no_tls.c>)
target_link_libraries(affect_client PUBLIC af_wire af_transport Threads::Threads)
target_compile_definitions(affect_client PRIVATE AF_ENGINE=$<BOOL:${AFFECT_ENGINE}>)
if(AFFECT_ENGINE)
  target_sources(affect_client PRIVATE engine.c local.c world_text.c)
  target_link_libraries(affect_client PUBLIC af_core)
  get_target_property(engine_objects af_core OBJECTS)
  list(APPEND engine_objects $<TARGET_OBJECTS:af_forms> $<TARGET_OBJECTS:af_yaml>)
  set(engine_libraries sodium xxhash zstd yaml jansson)
endif()

# The headers as they are installed: all under affect/.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
function(stage_header source name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  string(REPLACE "\"proto/wire/" "\"affect/wire/" text "${text}")
  file(CONFIGURE OUTPUT ${headers}/affect/${name} CONTENT "@text@" @ONLY)
endfunction()
stage_header(affect.h affect.h)
stage_header(engine.h engine.h)
foreach(name arena buffer error limits words)
  stage_header(${PROJECT_SOURCE_DIR}/proto/wire/${name}.h wire/${name}.h)
endforeach()

# libaffect, both ways, from the objects that are compiled already.
pkg_check_modules(PROTOBUF_C REQUIRED IMPORTED_TARGET libprotobuf-c)
set(kinds SHARED STATIC)
if(WIN32)
  set(kinds SHARED)
endif()
foreach(kind ${kinds})
  string(TOLOWER ${kind} name)
  add_library(affect_${name} ${kind} $<TARGET_OBJECTS:affect_client> $<TARGET_OBJECTS:af_transport>
                                     $<TARGET_OBJECTS:af_wire> ${engine_objects})
  add_library(affect::${name} ALIAS affect_${name})
  add_dependencies(affect_${name} affect_client)
  set_target_properties(affect_${name} PROPERTIES OUTPUT_NAME affect EXPORT_NAME ${name}
                                                  LINKER_LANGUAGE C)
  target_include_directories(affect_${name} SYSTEM INTERFACE $<BUILD_INTERFACE:${headers}>
                             $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/proto>)
  target_link_libraries(affect_${name} PUBLIC PkgConfig::PROTOBUF_C
                        PRIVATE $<$<BOOL:${AFFECT_TLS}>:OpenSSL::SSL> ${engine_libraries}
                                unistring m pthread)
endforeach()

# Callers compile in the sizes of the messages, and before 1.0 a minor release may change those.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(affect_shared PROPERTIES VERSION ${PROJECT_VERSION} LINK_DEPENDS ${exports}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
# A lookup's thread may outlast its client, so dlclose must leave the code in place.
target_link_options(affect_shared PRIVATE -fno-lto LINKER:--version-script=${exports})
if(WIN32)
  target_link_libraries(affect_shared PRIVATE bcrypt crypt32 ws2_32)
  set_target_properties(affect_shared PROPERTIES PREFIX "")
else()
  target_link_options(affect_shared PRIVATE LINKER:-z,nodelete)
  install(TARGETS affect_static EXPORT affect-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endif()

foreach(example frame_loop theft)
  add_executable(${example} examples/${example}.c)
  target_link_libraries(${example} PRIVATE affect::shared)
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(affect-config-version.cmake COMPATIBILITY SameMinorVersion)
# Relative, so that `cmake --install --prefix` and a moved prefix both work.
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM engine_libraries PREPEND -l OUTPUT_VARIABLE pc_engine)
list(JOIN pc_engine " " pc_engine)
configure_file(affect.pc.in affect.pc @ONLY)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/affect)
install(TARGETS affect_shared EXPORT affect-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT affect-targets NAMESPACE affect:: DESTINATION ${package})
install(FILES affect-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/affect-config-version.cmake
        DESTINATION ${package})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/affect.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY ${headers}/affect ${PROJECT_BINARY_DIR}/proto/affect TYPE INCLUDE
        FILES_MATCHING PATTERN *.h)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/affectd)
