/* Rows of text in aligned columns. */
#pragma once

#include "clients/cli/cli.h"

enum { AF_COLUMNS_MAX = 36 };

typedef struct {
    const char *text;
    af_colour colour;
    int column, width;
} af_cell;

/* All zeroes is an empty table. */
typedef struct {
    af_arena arena;
    AF_ARRAY(af_cell) cells;
    int column;
    int widths[AF_COLUMNS_MAX];
    int indent;
    bool flush_right[AF_COLUMNS_MAX];
} af_table;

/* Adds a cell to the present row. The text is made safe. */
void af_table_cell(af_table *table, af_colour colour, const char *text);
#define AF_TABLE_ADDF(table, colour, ...)                                                          \
    af_table_cell(table, colour, af_arena_printf(&(table)->arena, __VA_ARGS__))
/* A whole row of dim titles, which end with NULL. */
void af_table_titles(af_table *table, const char *const *titles);
void af_table_end_row(af_table *table);

/* Prints the rows and forgets them, but not the widths, so that later rows line up with them. */
void af_table_print(af_table *table);
void af_table_discard(af_table *table);
/* Prints the rows, and frees the table. */
void af_table_finish(af_table *table);
/* Prints the rows indented, under a blank line and a title, and frees the table. */
void af_table_section(af_table *table, const char *title);
