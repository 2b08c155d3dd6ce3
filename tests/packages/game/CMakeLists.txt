# A game's build, which knows libaffect only as it is installed.
cmake_minimum_required(VERSION 3.20)
project(game LANGUAGES C)
find_package(affect 0.1 REQUIRED)

foreach(kind shared static)
  add_executable(${kind} ${EXAMPLE})
  target_link_libraries(${kind} PRIVATE affect::${kind})
endforeach()
