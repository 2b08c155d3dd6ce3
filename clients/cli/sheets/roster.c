/* Turns the rows of a list into the characters or the groups that a world file would give. */
#include <string.h>
#include <unictype.h>
#include <unistr.h>

#include "clients/cli/sheets/sheet.h"
#include "proto/forms/scalar.h"
#include "proto/forms/yaml.h"

typedef struct {
    af_sheet *sheet;
    af_arena *arena;
    const af_column *columns;
    json_t *lines;    /* Of each name so far. */
    json_t *declared; /* The names in the sheet's `declared`. */
    size_t nameless;  /* Rows with cells only in skipped columns. */
    af_place first_nameless;
} reader;

/* A mapped column has the designer's own words, such as races, so it makes its groups. */
static const char *declare(reader *in, const char *written, af_place place)
{
    af_sheet *sheet = in->sheet;
    const char *name = af_sheet_spell(sheet, "opinions", written);
    if (!json_object_get(in->declared, name)) {
        json_object_set_new(in->declared, name, json_true());
        af_letter_case_add(sheet->spellings, "opinions", name);
        af_sheet_put(sheet, sheet->declared, name, af_node_map(in->arena), place);
    }
    return name;
}

static af_node *read_names(reader *in, const af_column *column, const af_node *cell)
{
    const char *text = af_cell_unescape(in->arena, cell->text);
    bool declares = column->mapped && strcmp(column->field->name, "members") != 0;
    af_node *names = af_node_list(in->arena);
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        const char *name = af_cell_trim(in->arena, text, length = strcspn(text, ",;\n"));
        af_mistake mistake;
        if (*cell->text != '"' && !af_cell_check_name(name, cell->place, &mistake))
            af_sheet_wrong(in->sheet, cell->place, "%s", mistake.text);
        else if (*name)
            af_node_add(in->arena, names,
                        af_node_text(in->arena, declares ? declare(in, name, cell->place) : name));
    }
    return names;
}

static af_node *parse_nested(reader *in, const char *text, af_mistake *mistake)
{
    const af_node *documents = af_yaml_read(in->arena, text, strlen(text), mistake);
    if (documents && documents->count != 1)
        af_mistake_set(mistake, documents->place, "[...] or {...}");
    return documents && documents->count == 1 ? documents->items[0] : NULL;
}

static af_node *read_nested(reader *in, const af_node *cell)
{
    af_mistake mistake;
    af_node *value = parse_nested(in, cell->text, &mistake);
    if (!value)
        af_sheet_wrong(in->sheet, cell->place, "this cell takes one value as in a world file: %s",
                       mistake.text);
    return value;
}

/* Prose may have brackets and colons too, but it has no `id`. */
static bool is_nested_backstory(reader *in, const char *text)
{
    if (text[strspn(text, "[ \r\n")] == '{' || strcmp(text, "[]") == 0 || strcmp(text, "null") == 0)
        return true;
    const af_node *value = strchr(text, ':') ? parse_nested(in, text, &(af_mistake){0}) : NULL;
    return value && af_node_length(value) && af_node_get(af_node_item(value, 0), "id");
}

/* With one kind of line end, so that it is the same text however it was saved. */
static af_node *read_prose(reader *in, const char *written)
{
    char *text =
        af_arena_text(in->arena, *written == '"' ? written : af_cell_unescape(in->arena, written));
    char *end = text;
    for (const char *at = text; *at; at++)
        if (*at != '\r' || at[1] != '\n')
            *end++ = *at == '\r' ? '\n' : *at;
    *end = '\0';
    return af_node_text(in->arena, text);
}

/* NULL after reporting a mistake. */
static af_node *read_value(reader *in, const af_column *column, const af_node *cell)
{
    af_field *leaf = column->leaf;
    bool listed = leaf->label == PROTOBUF_C_LABEL_REPEATED;
    if (leaf->descriptor == &af_backstory__descriptor &&
        (column->mapped || !is_nested_backstory(in, cell->text)))
        return read_prose(in, cell->text);
    if (leaf->type == PROTOBUF_C_TYPE_MESSAGE || (listed && *cell->text == '['))
        return read_nested(in, cell);
    if (listed)
        return read_names(in, column, cell);
    if (leaf->type == PROTOBUF_C_TYPE_STRING) {
        const char *text = af_sheet_name(in->sheet, cell);
        return text ? af_node_text(in->arena, text) : NULL;
    }
    float opinion;
    if (in->sheet->plan.scale && strcmp(column->field->name, "opinions") == 0)
        return af_sheet_opinion(in->sheet, cell, &opinion)
                   ? af_node_plain(in->arena, af_float_text(opinion).text)
                   : NULL;
    const char *text = af_cell_unescape(in->arena, cell->text);
    return af_node_text(in->arena, af_plain_number(in->arena, leaf, text));
}

static void add_items(reader *in, af_node *list, af_node *items, af_place place)
{
    for (size_t i = 0; i < af_node_length(items); i++)
        af_node_add(in->arena, list, af_node_placed((af_node *)af_node_item(items, i), place));
}

static void read_cell(reader *in, af_node *entry, const af_column *column, const af_node *written)
{
    af_node cell = *written;
    cell.text = af_sheet_word(in->sheet, cell.text);
    af_node *value = *cell.text ? read_value(in, column, &cell) : NULL;
    if (!value)
        return;
    const char *key = column->field->name;
    af_node *within = (af_node *)af_node_get(entry, key);
    if (!column->inner && af_field_shape(column->field) != AF_SHAPE_LIST) {
        af_sheet_put(in->sheet, entry, key, value, cell.place);
        return;
    }
    if (!within)
        within = af_sheet_put(in->sheet, entry, key,
                              (column->inner ? af_node_map : af_node_list)(in->arena), cell.place);
    if (column->inner)
        af_sheet_put(in->sheet, within, column->inner, value, cell.place);
    else
        add_items(in, within, value, cell.place);
}

/* NULL after reporting a mistake. */
static af_node *add_entry(reader *in, const af_node *cell)
{
    const char *name = af_sheet_name(in->sheet, cell);
    json_int_t earlier = name ? json_integer_value(json_object_get(in->lines, name)) : 0;
    if (earlier)
        af_sheet_wrong(in->sheet, cell->place,
                       "\"%.100s\" is given twice, first on line %d; keep one", name, (int)earlier);
    if (!name || earlier)
        return NULL;
    json_object_set_new(in->lines, name, json_integer(cell->place.line));
    return af_sheet_put(in->sheet, in->sheet->entries, name, af_node_map(in->arena), cell->place);
}

static bool starts_with_letter(const char *text)
{
    ucs4_t first;
    return u8_next(&first, (const uint8_t *)text) && uc_is_alpha(first);
}

/* Whether it has a label such as "Total", and is left out. A word under a key shows that it is a
 * character after all, while words in other columns leave that open. */
static bool skip_sums(reader *in, const af_node *row, const af_node *name)
{
    const af_node *label = name && af_cell_labels_sums(name->text) ? name : row->items[0];
    if (!af_cell_labels_sums(label->text))
        return false;
    bool has_words = false;
    for (size_t i = 0; i < row->count; i++) {
        const af_node *cell = row->items[i];
        const af_column *column = &in->columns[cell->place.column];
        if (cell == label || !starts_with_letter(cell->text))
            continue;
        if (!column->heading || !column->skipped)
            return false;
        has_words |= *column->heading->text != '#';
    }
    if (has_words)
        af_sheet_wrong(in->sheet, label->place,
                       "\"%.100s\" may start a row of sums; delete the row, or write the name as a "
                       "JSON string if it is meant",
                       label->text);
    else
        af_sheet_skip_sums(in->sheet, label);
    return true;
}

static void read_row(reader *in, const af_node *row)
{
    const af_node *name = NULL;
    bool gives_keys = false;
    for (size_t i = 0; i < row->count; i++) {
        const af_column *column = &in->columns[row->items[i]->place.column];
        name = column->heading && !column->skipped && !column->field ? row->items[i] : name;
        gives_keys |= !column->skipped;
    }
    if (af_sheet_is_fence(in->sheet, row) || skip_sums(in, row, name))
        return;
    if (!gives_keys) {
        in->first_nameless = in->nameless++ ? in->first_nameless : row->place;
        return;
    }
    af_node *entry = name ? add_entry(in, name) : NULL;
    for (size_t i = 0; i < row->count; i++) {
        const af_node *cell = row->items[i];
        const af_column *column = &in->columns[cell->place.column];
        if (!column->heading) {
            af_sheet_lacks_heading(in->sheet, cell);
            return;
        }
        if (entry && column->field && !column->skipped)
            read_cell(in, entry, column, cell);
    }
    if (!name)
        af_sheet_lacks_name(in->sheet, row);
}

void af_roster_read(af_sheet *sheet)
{
    reader in = {sheet, sheet->arena, af_columns_read(sheet), json_object(),
                 .declared = json_object()};
    for (size_t i = 1; i < sheet->rows->count; i++)
        read_row(&in, sheet->rows->items[i]);
    if (in.nameless == 1)
        af_sheet_note(sheet, in.first_nameless, "skipped this row, which has no name");
    else if (in.nameless)
        af_sheet_note(sheet, in.first_nameless, "skipped this row and %zu more, which have no name",
                      in.nameless - 1);
    json_decref(in.lines);
    json_decref(in.declared);
}
