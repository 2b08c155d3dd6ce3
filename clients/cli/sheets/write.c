/* Spreads the short form of each profile over the columns of a cast list. */
#include <stdlib.h>
#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/sheets/cast.h"
#include "clients/cli/sheets/sheet.h"
#include "proto/forms/json.h"
#include "proto/forms/write.h"

/* "traders, watch", where that reads back the same; else NULL. */
static const char *joined_names(af_arena *arena, const af_node *list)
{
    af_buffer names = {0};
    bool plain = true;
    for (size_t i = 0; plain && i < list->count; i++) {
        const char *name = list->items[i]->text;
        plain = *name && !strpbrk(name, ",;[") && af_cell_escape(arena, name) == name;
        af_buffer_printf(&names, "%s%s", i ? ", " : "", name);
    }
    const char *text = plain && names.size ? af_arena_text(arena, (char *)names.bytes) : NULL;
    af_buffer_free(&names);
    return text;
}

static void put_cell(af_arena *arena, json_t *row, const char *heading, af_field *field,
                     const af_node *value)
{
    const char *text = value->text;
    if (value->kind != AF_NODE_SCALAR)
        text = value->kind == AF_NODE_LIST ? joined_names(arena, value) : NULL;
    else if (field->type == PROTOBUF_C_TYPE_STRING)
        text = af_cell_escape(arena, text);
    json_object_set_new(row, heading, json_string(text ? text : af_node_json_text(arena, value)));
}

/* Its cells by heading. */
static json_t *row_of(af_arena *arena, const AfDefinition__CharactersEntry *character)
{
    json_t *row = json_pack("{ss}", AF_NAME_HEADING, af_cell_escape(arena, character->key));
    const af_node *profile =
        character->value ? af_write_message(arena, &character->value->base) : af_node_map(arena);
    for (size_t i = 0; i < profile->count; i++) {
        const char *key = profile->keys[i]->text;
        const af_node *value = profile->items[i];
        af_field *field = af_field_by_key(&af_profile__descriptor, key);
        if (!af_field_has_columns(field)) {
            put_cell(arena, row, key, field, value);
            continue;
        }
        for (size_t k = 0; k < value->count; k++) {
            const char *inner = af_cell_escape(arena, value->keys[k]->text);
            bool trait = field->descriptor == &af_personality__descriptor;
            put_cell(arena, row, trait ? inner : af_arena_printf(arena, "%s.%s", key, inner), field,
                     value->items[k]);
        }
    }
    return row;
}

typedef AF_ARRAY(const char *) headings;

static int by_heading(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

/* The usual ones, then the others that `all` has. They point into it. */
static headings in_order(json_t *all)
{
    static const char *const usual[] = {AF_NAME_HEADING, "archetype", "groups"};
    headings columns = {0};
    for (size_t i = 0; i < AF_COUNT(usual); i++)
        AF_PUSH(&columns) = usual[i];
    for (size_t i = 0; i < af_personality__descriptor.n_fields; i++)
        AF_PUSH(&columns) = af_personality__descriptor.fields[i].name;
    size_t fixed = columns.count;
    AF_EACH (heading, &columns)
        json_object_del(all, *heading);
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at))
        AF_PUSH(&columns) = json_object_iter_key(at);
    qsort(columns.items + fixed, columns.count - fixed, sizeof *columns.items, by_heading);
    return columns;
}

/* The header, if there is no row. */
static void print_row(const headings *columns, const json_t *row)
{
    AF_EACH (heading, columns) {
        const char *cell = row ? json_string_value(json_object_get(row, *heading)) : *heading;
        af_spreadsheet_print(cell ? cell : "");
        putchar(heading + 1 < columns->items + columns->count ? ',' : '\n');
    }
}

bool af_cast_print(const AfDefinition *world)
{
    af_arena arena = {0};
    json_t *rows = json_array(), *all = json_object();
    for (size_t i = 0; i < world->n_characters; i++) {
        json_array_append_new(rows, row_of(&arena, world->characters[i]));
        json_object_update(all, json_array_get(rows, i));
        af_arena_reset(&arena);
    }
    headings columns = in_order(all);
    bool fits = columns.count <= AF_SHEET_COLUMNS_MAX;
    if (fits)
        print_row(&columns, NULL);
    else
        af_cli_fail("this cast needs %zu columns, and the limit is %u; export it without --csv",
                    columns.count, AF_SHEET_COLUMNS_MAX);
    for (size_t i = 0; fits && i < world->n_characters; i++)
        print_row(&columns, json_array_get(rows, i));
    free(columns.items);
    json_decref(rows);
    json_decref(all);
    af_arena_free(&arena);
    return fits;
}
