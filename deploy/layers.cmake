# af_add_layers(NAME ORDER folder... [LINK library...] [SOURCES file...] [EXCLUDE file...])
#
# Makes the static library NAME from the C files under the current folder, less EXCLUDE. Each folder
# of ORDER is a target of its own, NAME_folder, which can include only itself and the folders before
# it. A subfolder is part of its parent unless ORDER lists it too. Files outside those folders, and
# SOURCES, come last and can include them all. The property OBJECTS of NAME lists all its objects.
#
# A target looks for headers first among stand-ins for those that it may not include. Each stand-in
# is an #error, so a wrong include fails to compile, even if it comes through another header.
function(af_add_layers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ORDER;LINK;SOURCES;EXCLUDE")
  file(RELATIVE_PATH part ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  file(GLOB_RECURSE later CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.h)
  list(REMOVE_ITEM later ${arg_EXCLUDE} "")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_LINK})

  foreach(folder ${arg_ORDER})
    set(own ${later})
    list(FILTER own INCLUDE REGEX "^${folder}/")
    foreach(other ${arg_ORDER})
      if(other MATCHES "^${folder}/")
        list(FILTER own EXCLUDE REGEX "^${other}/")
      endif()
    endforeach()
    list(REMOVE_ITEM later ${own})
    string(MAKE_C_IDENTIFIER ${name}_${folder} layer)
    set(stand_ins ${CMAKE_CURRENT_BINARY_DIR}/forbidden/${layer})
    af_forbid_headers(${stand_ins}/${part} ${part}/${folder} ${later})
    add_library(${layer} OBJECT ${own})
    set_target_properties(${layer} PROPERTIES LINKER_LANGUAGE C) # It may have only headers.
    target_compile_options(${layer} PRIVATE -iquote${stand_ins})
    target_link_libraries(${layer} PRIVATE ${arg_LINK})
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:${layer}>)
    set_property(TARGET ${name} APPEND PROPERTY OBJECTS $<TARGET_OBJECTS:${layer}>)
  endforeach()
  target_sources(${name} PRIVATE ${later})
  set_property(TARGET ${name} APPEND PROPERTY OBJECTS $<TARGET_OBJECTS:${name}>)
endfunction()

# Fills `place` with a stand-in for each header among the remaining arguments, and nothing else.
function(af_forbid_headers place includer)
  list(FILTER ARGN INCLUDE REGEX "[.]h$")
  file(REMOVE_RECURSE ${place})
  foreach(header ${ARGN})
    file(WRITE ${place}/${header}
         "#error \"${includer} may not include ${header}, which comes later in the order\"\n")
  endforeach()
endfunction()
