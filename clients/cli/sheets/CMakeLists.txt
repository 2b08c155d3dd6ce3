find_library(CSV csv REQUIRED)

target_sources(affect PRIVATE amounts.c cast.c cells.c columns.c join.c letter_case.c matrix.c
                              plan.c roster.c sheet.c spreadsheet.c write.c)
target_link_libraries(affect PRIVATE ${CSV})
