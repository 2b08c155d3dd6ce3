# find_package(affect) gives the targets affect::shared and affect::static.
include(CMakeFindDependencyMacro)
find_dependency(OpenSSL 3)
find_dependency(PkgConfig)
pkg_check_modules(PROTOBUF_C QUIET IMPORTED_TARGET libprotobuf-c)
if(NOT PROTOBUF_C_FOUND)
  set(affect_FOUND FALSE)
  set(affect_NOT_FOUND_MESSAGE "libaffect needs protobuf-c's headers (Debian: libprotobuf-c-dev)")
  return()
endif()
# Found through the link /lib, the targets would look for their headers in /include.
get_filename_component(affect_targets "${CMAKE_CURRENT_LIST_DIR}/affect-targets.cmake" REALPATH)
include("${affect_targets}")
unset(affect_targets)
