cmake_minimum_required(VERSION 3.20)
project(affectd VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Emotions, moods, memories and opinions for game characters")

option(AFFECT_WERROR "Treat warnings as errors" OFF)
option(AFFECT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(AFFECT_SYSTEMD "Report readiness to systemd, if libsystemd is found" ON)
option(AFFECT_TESTS "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g") # Assertions stay on.
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

add_compile_definitions(_GNU_SOURCE AF_VERSION="${PROJECT_VERSION}")
# Fused multiply-add would make a replay depend on the processor.
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -ffp-contract=off -fno-math-errno -fno-semantic-interposition)
if(AFFECT_WERROR)
  add_compile_options(-Werror)
endif()
if(AFFECT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1)
  add_link_options(-fsanitize=address,undefined)
endif()

include(GNUInstallDirs)
include(deploy/layers.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
if(AFFECT_SYSTEMD)
  pkg_check_modules(SYSTEMD IMPORTED_TARGET libsystemd)
endif()

add_subdirectory(proto)
add_subdirectory(core)
add_subdirectory(storage)
add_subdirectory(server)
add_subdirectory(clients)
add_subdirectory(deploy)
if(AFFECT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
