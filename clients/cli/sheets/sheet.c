#include "clients/cli/sheets/sheet.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "proto/forms/yaml.h"

enum { NAMES_SHOWN = 8 };

static AF_PRINTF(3, 0) af_fault
    fault_at(const af_sheet *sheet, af_place place, const char *format, va_list arguments)
{
    af_fault fault = {.path = sheet->path};
    vsnprintf(fault.mistake.text, sizeof fault.mistake.text, format, arguments);
    af_mistake_set(&fault.mistake, place, "%s", fault.mistake.text); /* Mends a cut character. */
    return fault;
}

bool af_sheet_wrong(af_sheet *sheet, af_place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    af_fault fault = fault_at(sheet, place, format, arguments);
    va_end(arguments);
    af_findings_add(sheet->findings, &fault);
    return false;
}

void af_sheet_note(af_sheet *sheet, af_place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    af_fault note = fault_at(sheet, place, format, arguments);
    va_end(arguments);
    af_findings_note(sheet->findings, &note);
}

af_node *af_node_placed(af_node *node, af_place place)
{
    node->place = place;
    node->verbatim = false;
    node->places = NULL;
    for (size_t i = 0; i < node->count; i++) {
        af_node_placed(node->items[i], place);
        if (node->keys)
            af_node_placed(node->keys[i], place);
    }
    return node;
}

af_node *af_sheet_put(af_sheet *sheet, af_node *map, const char *key, af_node *value,
                      af_place place)
{
    af_node name = {AF_NODE_SCALAR, .quoted = true, .place = place, .text = key};
    af_node_pair(sheet->arena, map, af_arena_copy(sheet->arena, &name, sizeof name),
                 af_node_placed(value, place));
    return value;
}

const af_node *af_row_cell(const af_node *row, uint32_t column)
{
    for (size_t i = 0; i < row->count && row->items[i]->place.column <= column; i++)
        if (row->items[i]->place.column == column)
            return row->items[i];
    return NULL;
}

uint32_t af_sheet_column(const af_sheet *sheet, const char *heading)
{
    const af_node *header = sheet->rows->items[0];
    for (size_t i = 0; i < header->count; i++)
        if (af_same_heading(header->items[i]->text, heading))
            return header->items[i]->place.column;
    return 0;
}

const char *af_sheet_name(af_sheet *sheet, const af_node *cell)
{
    af_mistake mistake;
    if (!af_cell_check_name(cell->text, cell->place, &mistake))
        af_sheet_wrong(sheet, cell->place, "%s", mistake.text);
    else if (strpbrk(cell->text, "\r\n"))
        af_sheet_wrong(
            sheet, cell->place,
            "this cell runs over several lines; close its quote, or remove the line break");
    else
        return af_cell_unescape(sheet->arena, cell->text);
    return NULL;
}

bool af_sheet_lacks_heading(af_sheet *sheet, const af_node *cell)
{
    return af_sheet_wrong(sheet, cell->place,
                          "\"%.100s\" is in a column with no heading; give it one, or quote "
                          "a cell that holds the separator",
                          cell->text);
}

bool af_sheet_lacks_name(af_sheet *sheet, const af_node *row)
{
    return af_sheet_wrong(sheet, row->place, "this row has no name; give one, or empty it");
}

bool af_sheet_is_fence(af_sheet *sheet, const af_node *row)
{
    return row->items[0]->place.column == 1 && af_is_fence(row->items[0]->text) &&
           !af_sheet_wrong(sheet, row->place, AF_FENCE_ADVICE);
}

void af_sheet_skip_sums(af_sheet *sheet, const af_node *label)
{
    af_sheet_note(sheet, label->place,
                  "skipped \"%.100s\" and its sums; if it is a name, write it as a JSON string",
                  label->text);
}

const char *af_some_names(af_arena *arena, const af_node *names)
{
    const char *text = "";
    for (size_t i = 0; i < AF_LESSER(names->count, NAMES_SHOWN); i++)
        text = af_arena_printf(arena, "%s%s\"%.40s\"", text, i ? ", " : "", names->items[i]->text);
    return names->count > NAMES_SHOWN
               ? af_arena_printf(arena, "%s and %zu more", text, names->count - NAMES_SHOWN)
               : text;
}
