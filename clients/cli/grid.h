/* Rows of text in aligned columns. */
#pragma once

#include "clients/cli/cli.h"

enum { AF_COLUMNS_MAX = 36 };

typedef struct {
    const char *text;
    af_colour colour;
    int column, width;
} af_cell;

/* All zeroes is an empty grid. */
typedef struct {
    af_arena arena;
    AF_ARRAY(af_cell) cells;
    int column;
    int widths[AF_COLUMNS_MAX];
    int indent;
    bool flush_right[AF_COLUMNS_MAX];
} af_grid;

/* Adds a cell to the present row. The text is made safe. */
void af_grid_cell(af_grid *grid, af_colour colour, const char *text);
#define AF_GRID_ADDF(grid, colour, ...)                                                            \
    af_grid_cell(grid, colour, af_arena_printf(&(grid)->arena, __VA_ARGS__))
/* A whole row of dim titles, which end with NULL. */
void af_grid_titles(af_grid *grid, const char *const *titles);
void af_grid_end_row(af_grid *grid);

/* Prints the rows and forgets them, but not the widths, so that later rows line up with them. */
void af_grid_print(af_grid *grid);
void af_grid_free(af_grid *grid);
/* Prints the rows, and frees the grid. */
void af_grid_finish(af_grid *grid);
/* Prints the rows indented, under a blank line and a title, and frees the grid. */
void af_grid_section(af_grid *grid, const char *title);
