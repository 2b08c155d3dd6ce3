# For this project's own programs, which also use the plumbing that libaffect hides.
add_library(affect_client STATIC address.c calls.c client.c contact.c contacts.c follow.c lanes.c
                                 link.c listings.c lookup.c mirror.c pending.c queue.c
                                 save_header.c saves.c speech.c steady.c warnings.c)
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
target_sources(affect_client PRIVATE system_${system}.c $<IF:$<BOOL:${AFFECT_TLS}>,tls.c,no_tls.c>)
target_link_libraries(affect_client PUBLIC af_wire af_transport Threads::Threads)
target_compile_definitions(affect_client PRIVATE AF_ENGINE=$<BOOL:${AFFECT_ENGINE}>)
set(parts affect_client af_transport af_wire)
set(private_libraries unistring m pthread) # As a game that links libaffect.a names them.
if(AFFECT_ENGINE)
  target_sources(affect_client PRIVATE engine.c local.c world_text.c)
  target_link_libraries(affect_client PUBLIC af_core)
  get_target_property(core_objects af_core OBJECTS)
  list(APPEND parts af_forms af_yaml)
  list(PREPEND private_libraries jansson sodium xxhash yaml zstd)
endif()
if(AFFECT_TLS)
  list(PREPEND private_libraries ssl crypto)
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

# libaffect, from the objects that are compiled already.
pkg_check_modules(PROTOBUF_C REQUIRED IMPORTED_TARGET libprotobuf-c)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
function(add_libaffect name)
  string(TOUPPER ${name} kind)
  add_library(affect_${name} ${kind} ${objects} ${core_objects})
  add_library(affect::${name} ALIAS affect_${name})
  add_dependencies(affect_${name} affect_client)
  set_target_properties(affect_${name} PROPERTIES OUTPUT_NAME affect EXPORT_NAME ${name}
                                                  LINKER_LANGUAGE C)
  target_include_directories(affect_${name} SYSTEM INTERFACE $<BUILD_INTERFACE:${headers}>
                             $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/proto>)
  if(AFFECT_BUNDLE)
    target_include_directories(affect_${name} SYSTEM
                               INTERFACE $<BUILD_INTERFACE:${PROTOBUF_C_INCLUDE_DIRS}>)
  else()
    target_link_libraries(affect_${name} PUBLIC PkgConfig::PROTOBUF_C)
  endif()
  install(TARGETS affect_${name} EXPORT affect-targets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

add_libaffect(shared)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_libraries(affect_shared PRIVATE affect_client) # For the libraries that it needs.
target_link_options(affect_shared PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined)
# Callers compile in the sizes of the messages, and before 1.0 a minor release may change those.
set_target_properties(affect_shared PROPERTIES VERSION ${PROJECT_VERSION} LINK_DEPENDS ${exports}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(WIN32) # The names that MSVC and Unity look for.
  set_target_properties(affect_shared PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
  target_link_options(affect_shared PRIVATE LINKER:--export-all-symbols)
else() # A lookup's thread may outlast its client, so dlclose must leave the code in place.
  target_link_options(affect_shared PRIVATE LINKER:-z,nodelete)
endif()

if(NOT AFFECT_BUNDLE)
  add_libaffect(static)
  target_link_libraries(affect_static PRIVATE ${private_libraries})
  # Only this very compiler could read what the objects hold for affectd's link-time optimisation.
  add_custom_command(TARGET affect_static POST_BUILD VERBATIM
                     COMMAND ${CMAKE_OBJCOPY} -R .gnu.lto_* -R .gnu.debuglto_* $<TARGET_FILE:affect_static>)
endif()

if(AFFECT_ENGINE)
  set(engine_example alone)
endif()
foreach(example frame_loop theft ${engine_example})
  add_executable(${example} examples/${example}.c)
  target_link_libraries(${example} PRIVATE affect::shared)
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(affect-config-version.cmake COMPATIBILITY SameMajorVersion)
string(COMPARE NOTEQUAL "${AFFECT_BUNDLE}" "" is_bundle)
configure_file(affect-config.cmake.in affect-config.cmake @ONLY)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/affect)
install(EXPORT affect-targets NAMESPACE affect:: DESTINATION ${package})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/affect-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/affect-config-version.cmake DESTINATION ${package})
if(NOT AFFECT_BUNDLE)
  # Relative, so that `cmake --install --prefix` and a moved prefix both work.
  file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(JOIN private_libraries " -l" pc_libraries)
  configure_file(affect.pc.in affect.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/affect.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
install(DIRECTORY ${headers}/affect ${PROJECT_BINARY_DIR}/proto/affect TYPE INCLUDE
        FILES_MATCHING PATTERN *.h)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/affectd)
