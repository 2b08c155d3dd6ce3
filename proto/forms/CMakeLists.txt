pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

# The short forms of worlds and steps, to messages and back.
add_library(af_forms STATIC blame.c json.c mapping.c read.c scalar.c shape.c step_forms.c steps.c
                            tree.c write.c)
target_link_libraries(af_forms PUBLIC af_wire PkgConfig::JANSSON PkgConfig::SODIUM)

add_library(af_yaml STATIC yaml_read.c yaml_write.c)
target_link_libraries(af_yaml PUBLIC af_forms PRIVATE PkgConfig::YAML)
