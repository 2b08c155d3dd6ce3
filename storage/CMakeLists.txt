pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(PQ REQUIRED IMPORTED_TARGET libpq)

# The schemas are SQL that can be read as such; this makes a C array of each.
function(embed_sql name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(path ${ARGN})
    file(READ ${path} hex HEX)
    string(APPEND bytes ${hex})
  endforeach()
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  file(CONFIGURE OUTPUT ${name}.c CONTENT "const char af_${name}[] = {${bytes} 0};\n")
endfunction()
embed_sql(state_sql sqlite/records.sql views/characters.sql views/goals_and_anger.sql)
embed_sql(cluster_tables_sql postgres/tables.sql)
embed_sql(cluster_functions_sql postgres/functions.sql)
embed_sql(upgrade_cluster_sql upgrade/cluster.sql)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(af_storage STATIC ${sources}
            ${CMAKE_CURRENT_BINARY_DIR}/state_sql.c
            ${CMAKE_CURRENT_BINARY_DIR}/cluster_tables_sql.c
            ${CMAKE_CURRENT_BINARY_DIR}/cluster_functions_sql.c
            ${CMAKE_CURRENT_BINARY_DIR}/upgrade_cluster_sql.c
)
target_link_libraries(af_storage PUBLIC af_core PkgConfig::SQLITE PkgConfig::PQ)
