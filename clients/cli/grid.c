#include "clients/cli/grid.h"

#include <assert.h>
#include <stdlib.h>

enum { GAP = 2 };

void af_grid_cell(af_grid *grid, af_colour colour, const char *text)
{
    assert(grid->column < AF_COLUMNS_MAX);
    const char *safe = af_cli_safe(&grid->arena, text);
    af_cell cell = {safe, colour, grid->column++, af_cli_width(safe)};
    grid->widths[cell.column] = AF_GREATER(grid->widths[cell.column], cell.width);
    AF_PUSH(&grid->cells) = cell;
}

void af_grid_end_row(af_grid *grid)
{
    grid->column = 0;
}

void af_grid_titles(af_grid *grid, const char *const *titles)
{
    for (; *titles; titles++)
        af_grid_cell(grid, AF_DIM, *titles);
    af_grid_end_row(grid);
}

void af_grid_print(af_grid *grid)
{
    int owed = 0; /* Spaces are written only before text, so that no line ends in them. */
    for (size_t i = 0; i < grid->cells.count; i++) {
        const af_cell *cell = &grid->cells.items[i];
        int slack = grid->widths[cell->column] - cell->width;
        int before = grid->flush_right[cell->column] ? slack : 0;
        owed = (cell->column ? owed + GAP : grid->indent) + before;
        if (*cell->text) {
            af_cli_out("%*s%s%s%s", owed, "", cell->colour ? af_cli_colour(cell->colour) : "",
                       cell->text, cell->colour ? af_cli_colour(AF_PLAIN) : "");
            owed = 0;
        }
        owed += slack - before;
        if (i + 1 == grid->cells.count || !cell[1].column)
            af_cli_out("\n");
    }
    grid->cells.count = 0;
    grid->column = 0;
    af_arena_reset(&grid->arena);
}

void af_grid_free(af_grid *grid)
{
    af_arena_free(&grid->arena);
    free(grid->cells.items);
    *grid = (af_grid){0};
}

void af_grid_finish(af_grid *grid)
{
    af_grid_print(grid);
    af_grid_free(grid);
}

void af_grid_section(af_grid *grid, const char *title)
{
    af_cli_out("\n%s%s%s\n", af_cli_colour(AF_BOLD), af_cli_safe(&grid->arena, title),
               af_cli_colour(AF_PLAIN));
    grid->indent = 2;
    af_grid_finish(grid);
}
