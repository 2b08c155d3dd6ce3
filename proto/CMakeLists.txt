pkg_check_modules(PROTOBUF_C REQUIRED IMPORTED_TARGET libprotobuf-c)
find_program(PROTOC_C protoc-c REQUIRED)
find_library(UNISTRING unistring REQUIRED)

set(schemas affect world event query past protocol)
list(TRANSFORM schemas PREPEND affect/v1/)
list(TRANSFORM schemas APPEND .proto OUTPUT_VARIABLE schema_files)
list(TRANSFORM schemas APPEND .pb-c.c OUTPUT_VARIABLE generated_sources)
list(TRANSFORM schemas APPEND .pb-c.h OUTPUT_VARIABLE generated_headers)

configure_file(linkage.h affect/linkage.h COPYONLY)
add_custom_command(
  OUTPUT ${generated_sources} ${generated_headers}
  COMMAND ${PROTOC_C} --c_out=${CMAKE_CURRENT_BINARY_DIR} ${schema_files}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/affect/v1 -P shorten.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${schema_files} shorten.cmake
  COMMENT "Generating C from the schema")

# The messages, and what both ends of a connection need to handle them.
add_library(af_wire STATIC ${generated_sources} wire/arena.c wire/buffer.c wire/check.c
                           wire/error.c wire/frame.c wire/lookalikes.c wire/pack.c
                           wire/reflect.c wire/requests.c wire/unicode.c wire/unpack.c
                           wire/words.c)
target_include_directories(af_wire PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(af_wire SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(af_wire PUBLIC AF_STATIC)
target_link_libraries(af_wire PUBLIC PkgConfig::PROTOBUF_C ${UNISTRING})
if(WIN32)
  target_sources(af_wire PRIVATE windows/libc.c)
  target_link_libraries(af_wire PUBLIC bcrypt)
  target_link_options(af_wire INTERFACE LINKER:--wrap=localeconv)
else()
  target_link_libraries(af_wire PUBLIC m)
endif()

if(AFFECT_ENGINE)
  add_subdirectory(forms)
endif()
add_subdirectory(transport)
