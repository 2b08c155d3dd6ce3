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
embed_sql(state_sql state.sql inner.sql)
embed_sql(shared_sql shared.sql)
embed_sql(shared_functions_sql shared_functions.sql)
embed_sql(upgrade_cluster_sql upgrade/cluster.sql)

add_library(af_storage STATIC backup.c database.c folder.c journal.c journal_sqlite.c state.c views.c
                              rows.c bond_rows.c character_rows.c outlook_rows.c inner_rows.c note_rows.c
                              replay.c recovery.c upgrade/folder.c upgrade/report.c upgrade/spelling.c
                              postgres.c primary.c shared.c shared_backup.c shared_schema.c upgrade/cluster.c
                              ${CMAKE_CURRENT_BINARY_DIR}/state_sql.c
                              ${CMAKE_CURRENT_BINARY_DIR}/shared_sql.c
                              ${CMAKE_CURRENT_BINARY_DIR}/shared_functions_sql.c
                              ${CMAKE_CURRENT_BINARY_DIR}/upgrade_cluster_sql.c)
target_link_libraries(af_storage PUBLIC af_core PkgConfig::SQLITE PkgConfig::PQ)
