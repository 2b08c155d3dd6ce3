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
  set(sql_sources ${sql_sources} ${CMAKE_CURRENT_BINARY_DIR}/${name}.c PARENT_SCOPE)
endfunction()
embed_sql(state_sql sqlite/records.sql views/model.sql views/characters.sql views/people.sql
          views/opinions.sql views/readings.sql views/goals_and_anger.sql)
embed_sql(history_sql history/tables.sql)
embed_sql(cluster_tables_sql postgres/tables.sql)
embed_sql(cluster_functions_sql postgres/functions.sql)
embed_sql(upgrade_cluster_sql upgrade/cluster.sql)

af_add_layers(af_storage ORDER base sqlite views folder history postgres upgrade
              LINK af_core PkgConfig::SQLITE PkgConfig::PQ SOURCES ${sql_sources})
