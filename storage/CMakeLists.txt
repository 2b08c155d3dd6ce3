pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)

# The schema is SQL that can be read as such; this makes a C array of it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS state.sql inner.sql)
file(READ state.sql schema HEX)
file(READ inner.sql inner HEX)
string(REGEX REPLACE "(..)" "0x\\1," schema ${schema}${inner})
file(CONFIGURE OUTPUT state_sql.c CONTENT "const char af_state_sql[] = {${schema} 0};\n")

add_library(af_storage STATIC backup.c database.c folder.c journal.c journal_sqlite.c state.c views.c
                              rows.c bond_rows.c character_rows.c outlook_rows.c inner_rows.c note_rows.c
                              ${CMAKE_CURRENT_BINARY_DIR}/state_sql.c)
target_link_libraries(af_storage PUBLIC af_core PkgConfig::SQLITE)
