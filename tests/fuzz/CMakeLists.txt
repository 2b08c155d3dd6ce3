option(AFFECT_FUZZ "Link the fuzzers, as tests/fuzz/run does" OFF)

set(cli ${PROJECT_SOURCE_DIR}/clients/cli)
set(targets request expression phrase world story alma state save)
list(TRANSFORM targets APPEND .c OUTPUT_VARIABLE target_sources)

if(NOT AFFECT_FUZZ)
  # Never built by default: this is how clang-tidy learns their flags.
  add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${target_sources} engine.c files.c seeds.c
                                                   record_mutator.c)
  target_link_libraries(fuzz_sources PRIVATE af_core af_yaml)
  return()
endif()

pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
file(GLOB alma CONFIGURE_DEPENDS ${cli}/alma/*.c)
file(GLOB sheets CONFIGURE_DEPENDS ${cli}/sheets/*.c)
list(FILTER sheets EXCLUDE REGEX "/write\\.c$")
add_library(fuzz_harness STATIC engine.c files.c ${alma} ${cli}/help.c ${cli}/print.c
                                ${cli}/files/ranges.c ${cli}/files/source.c ${cli}/files/findings.c
                                ${cli}/files/prune.c ${cli}/os/linux.c ${sheets}
                                ${cli}/files/story.c ${PROJECT_SOURCE_DIR}/storage/base/journal.c)
target_link_libraries(fuzz_harness PUBLIC af_core af_yaml PkgConfig::EXPAT csv)

add_executable(fuzzers seeds.c)
set_target_properties(fuzzers PROPERTIES OUTPUT_NAME fuzz_seeds)
target_link_libraries(fuzzers PRIVATE fuzz_harness)
foreach(name ${targets})
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_harness -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
target_sources(fuzz_save PRIVATE record_mutator.c)
