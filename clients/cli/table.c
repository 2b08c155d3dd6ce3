#include "clients/cli/table.h"

#include <assert.h>
#include <stdlib.h>

enum { GAP = 2 };

void af_table_cell(af_table *table, af_colour colour, const char *text)
{
    assert(table->column < AF_COLUMNS_MAX);
    const char *safe = af_cli_safe(&table->arena, text);
    af_cell cell = {safe, colour, table->column++, af_cli_width(safe)};
    table->widths[cell.column] = AF_GREATER(table->widths[cell.column], cell.width);
    AF_PUSH(&table->cells) = cell;
}

void af_table_end_row(af_table *table)
{
    table->column = 0;
}

void af_table_titles(af_table *table, const char *const *titles)
{
    for (; *titles; titles++)
        af_table_cell(table, AF_DIM, *titles);
    af_table_end_row(table);
}

void af_table_print(af_table *table)
{
    int owed = 0; /* Spaces are written only before text, so that no line ends in them. */
    for (size_t i = 0; i < table->cells.count; i++) {
        const af_cell *cell = &table->cells.items[i];
        int slack = table->widths[cell->column] - cell->width;
        int before = table->flush_right[cell->column] ? slack : 0;
        owed = (cell->column ? owed + GAP : table->indent) + before;
        if (*cell->text) {
            af_cli_out("%*s%s%s%s", owed, "", cell->colour ? af_cli_colour(cell->colour) : "",
                       cell->text, cell->colour ? af_cli_colour(AF_PLAIN) : "");
            owed = 0;
        }
        owed += slack - before;
        if (i + 1 == table->cells.count || !cell[1].column)
            af_cli_out("\n");
    }
    table->cells.count = 0;
    table->column = 0;
    af_arena_reset(&table->arena);
}

void af_table_discard(af_table *table)
{
    af_arena_free(&table->arena);
    free(table->cells.items);
    *table = (af_table){0};
}

void af_table_finish(af_table *table)
{
    af_table_print(table);
    af_table_discard(table);
}

void af_table_section(af_table *table, const char *title)
{
    af_cli_out("\n%s%s%s\n", af_cli_colour(AF_BOLD), af_cli_safe(&table->arena, title),
               af_cli_colour(AF_PLAIN));
    table->indent = 2;
    af_table_finish(table);
}
