/* Turns the rows of a cast list into the tree that a world file would give. Each node has the place
 * of its cell, so that mistakes and refusals point there. */
#include <ctype.h>
#include <jansson.h>
#include <string.h>
#include <strings.h>

#include "clients/cli/files/cast_list.h"
#include "clients/cli/files/spreadsheet.h"
#include "proto/forms/yaml.h"

#define MINUS_SIGN "\u2212"

typedef struct {
    af_arena *arena;
    const af_column *columns;
    af_node *characters;
    json_t *lines; /* Of each name so far. */
    af_mistake *mistake;
} reader;

bool af_cast_is_list(const char *path)
{
    /* Workbooks too, so that they get advice that fits. */
    static const char *const extensions[] = {".csv", ".tsv",  ".tab", ".txt",
                                             ".xls", ".xlsx", ".ods"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < AF_COUNT(extensions); i++)
        if (strcasecmp(dot, extensions[i]) == 0)
            return true;
    return false;
}

static af_node *placed(af_node *node, af_place place)
{
    node->place = place;
    node->verbatim = false;
    node->places = NULL;
    for (size_t i = 0; i < node->count; i++) {
        placed(node->items[i], place);
        if (node->keys)
            placed(node->keys[i], place);
    }
    return node;
}

/* An amount is too small to have a comma between thousands; a duration such as 1,500s is not. */
static const char *plain_number(af_arena *arena, af_field *leaf, const char *text)
{
    bool minus = strncmp(text, MINUS_SIGN, strlen(MINUS_SIGN)) == 0;
    char *number =
        af_arena_printf(arena, "%s%s", minus ? "-" : "", text + (minus ? strlen(MINUS_SIGN) : 0));
    char *comma = strchr(number, ',');
    if (comma && !strpbrk(comma + 1, ",.") && !strchr(number, '.') &&
        (leaf->type == PROTOBUF_C_TYPE_FLOAT ||
         (af_field_is_time(leaf) && strspn(comma + 1, "0123456789") != 3)))
        *comma = '.';
    return number;
}

static af_node *read_names(reader *in, const af_node *cell)
{
    const char *text = af_cell_unescape(in->arena, cell->text);
    af_node *names = af_node_list(in->arena);
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        const char *name = af_cell_trim(in->arena, text, length = strcspn(text, ",;\n"));
        if (*cell->text != '"' && !af_cell_check_name(name, cell->place, in->mistake))
            return NULL;
        if (*name)
            af_node_add(in->arena, names, af_node_text(in->arena, name));
    }
    return names;
}

static af_node *read_nested(reader *in, const af_node *cell)
{
    const af_node *documents = af_yaml_read(in->arena, cell->text, strlen(cell->text), in->mistake);
    if (documents && documents->count == 1)
        return documents->items[0];
    af_mistake_set(in->mistake, cell->place, "this cell takes one value as in a world file: %s",
                   documents ? "[...] or {...}" : in->mistake->text);
    return NULL;
}

static af_node *read_text(reader *in, const af_node *cell)
{
    if (!af_cell_check_name(cell->text, cell->place, in->mistake))
        return NULL;
    if (!strpbrk(cell->text, "\r\n"))
        return af_node_text(in->arena, af_cell_unescape(in->arena, cell->text));
    af_mistake_set(in->mistake, cell->place,
                   "this cell runs over several lines; close its quote, or remove the line break");
    return NULL;
}

static af_node *read_value(reader *in, af_field *leaf, const af_node *cell)
{
    bool listed = leaf->label == PROTOBUF_C_LABEL_REPEATED;
    if (leaf->type == PROTOBUF_C_TYPE_MESSAGE || (listed && *cell->text == '['))
        return read_nested(in, cell);
    if (listed)
        return read_names(in, cell);
    if (leaf->type == PROTOBUF_C_TYPE_STRING)
        return read_text(in, cell);
    const char *text = af_cell_unescape(in->arena, cell->text);
    return af_node_text(in->arena, plain_number(in->arena, leaf, text));
}

static af_node *put_at(reader *in, af_node *map, const char *key, af_node *value, af_place place)
{
    af_node_pair(in->arena, map, placed(af_node_text(in->arena, key), place), placed(value, place));
    return value;
}

static bool read_cell(reader *in, af_node *profile, const af_column *column, const af_node *cell)
{
    af_node *value = read_value(in, column->leaf, cell);
    if (!value)
        return false;
    const char *key = column->field->name;
    af_node *within = column->inner ? (af_node *)af_node_get(profile, key) : profile;
    if (!within)
        within = put_at(in, profile, key, af_node_map(in->arena), cell->place);
    put_at(in, within, column->inner ? column->inner : key, value, cell->place);
    return true;
}

static bool add_character(reader *in, const af_node *cell, af_node *profile)
{
    af_node *name = read_text(in, cell);
    if (!name)
        return false;
    json_int_t earlier = json_integer_value(json_object_get(in->lines, name->text));
    if (earlier)
        return af_mistaken(in->mistake, cell->place,
                           "\"%.100s\" is given twice, first on line %d; keep one", name->text,
                           (int)earlier);
    json_object_set_new(in->lines, name->text, json_integer(cell->place.line));
    profile->place = cell->place;
    af_node_pair(in->arena, in->characters, placed(name, cell->place), profile);
    return true;
}

/* The label of a row that has only that and figures. A character's archetype or group is a word. */
static const af_node *label_of_sums(const reader *in, const af_node *row)
{
    const af_node *label = NULL;
    for (size_t i = 0; i < row->count; i++) {
        const af_node *cell = row->items[i];
        const af_column *column = &in->columns[cell->place.column];
        bool is_name = column->heading && !column->skipped && !column->field;
        if (!label && (!i || is_name) && af_cell_labels_sums(cell->text))
            label = cell;
        else if (!column->skipped && isalpha((unsigned char)*cell->text))
            return NULL;
    }
    return label;
}

static bool read_row(reader *in, const af_node *row)
{
    if (row->items[0]->place.column == 1 && af_is_fence(row->items[0]->text))
        return af_mistaken(in->mistake, row->place, AF_FENCE_ADVICE);
    const af_node *label = label_of_sums(in, row);
    if (label)
        return af_mistaken(
            in->mistake, label->place,
            "\"%.100s\" starts a row of sums, which is no character; delete the row, "
            "or write the name as a JSON string if it is meant",
            label->text);
    af_node *profile = af_node_map(in->arena);
    const af_node *name = NULL;
    for (size_t i = 0; i < row->count; i++) {
        const af_node *cell = row->items[i];
        const af_column *column = &in->columns[cell->place.column];
        if (column->skipped)
            continue;
        if (!column->heading)
            return af_mistaken(in->mistake, cell->place,
                               "\"%.100s\" is in a column with no heading; give it one, or quote "
                               "a cell that holds the separator",
                               cell->text);
        if (!column->field)
            name = cell;
        else if (!read_cell(in, profile, column, cell))
            return false;
    }
    if (!name && !profile->count)
        return true;
    return name ? add_character(in, name, profile)
                : af_mistaken(in->mistake, row->place,
                              "this row has no name; give one, or empty it");
}

bool af_cast_read(af_arena *arena, const char *path, const AfDefinition *into,
                  af_written_world *cast, af_fault *fault)
{
    const af_node *rows = af_source_parse(arena, path, af_spreadsheet_read, fault);
    const af_column *columns = rows ? af_columns_read(arena, rows, into, &fault->mistake) : NULL;
    if (!columns)
        return false;
    reader in = {arena, columns, af_node_map(arena), json_object(), &fault->mistake};
    af_node *world = af_node_map(arena);
    put_at(&in, world, "characters", in.characters, rows->items[0]->place);
    bool sound = true;
    for (size_t i = 1; sound && i < rows->count; i++)
        sound = read_row(&in, rows->items[i]);
    json_decref(in.lines);
    return sound && af_world_from_node(arena, path, world, cast, fault);
}
