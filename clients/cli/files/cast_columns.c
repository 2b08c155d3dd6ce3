/* What each heading of a cast list stands for. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>

#include "clients/cli/files/cast_list.h"
#include "clients/cli/files/spreadsheet.h"
#include "proto/wire/reflect.h"

/* jansson's objects serve as hash tables here. */
typedef struct {
    af_arena *arena;
    json_t *spellings; /* Of known names, by folded(); null for one that has several. */
    json_t *taken;     /* The number of each column so far, by its path. */
    af_mistake *mistake;
} reader;

bool af_field_has_columns(af_field *field)
{
    return field->type == PROTOBUF_C_TYPE_MESSAGE && af_field_shape(field) != AF_SHAPE_LIST;
}

/* The caller frees it. */
static char *folded(const char *key, const char *name)
{
    af_buffer path = {0};
    size_t size;
    af_buffer_printf(&path, "%s.%s", key, name);
    char *text = (char *)u8_casefold(path.bytes, path.size + 1, NULL, UNINORM_NFC, NULL, &size);
    af_buffer_free(&path);
    if (!text)
        abort();
    return text;
}

static void know(reader *in, const char *key, const char *name)
{
    char *path = folded(key, name);
    const json_t *known = json_object_get(in->spellings, path);
    if (!known)
        json_object_set_new(in->spellings, path, json_string(name));
    else if (json_is_string(known) && strcmp(json_string_value(known), name) != 0)
        json_object_set_new(in->spellings, path, json_null());
    free(path);
}

static void know_profile(reader *in, const AfProfile *profile)
{
    for (size_t i = 0; profile && i < profile->n_opinions; i++)
        know(in, "opinions", profile->opinions[i]->key);
    for (size_t i = 0; profile && i < profile->n_ties; i++)
        know(in, "opinions", profile->ties[i]->key);
    for (size_t i = 0; profile && i < profile->n_values; i++)
        know(in, "values", profile->values[i]->key);
}

static void know_world(reader *in, const AfDefinition *world)
{
    for (size_t i = 0; i < world->n_archetypes; i++)
        know_profile(in, world->archetypes[i]->value);
    for (size_t i = 0; i < world->n_characters; i++) {
        know(in, "opinions", world->characters[i]->key);
        know_profile(in, world->characters[i]->value);
    }
    for (size_t i = 0; i < world->n_groups; i++) {
        const AfGroup *group = world->groups[i]->value;
        know(in, "opinions", world->groups[i]->key);
        for (size_t k = 0; group && k < group->n_members; k++)
            know(in, "opinions", group->members[k]);
    }
    for (size_t i = 0; i < world->n_acts; i++) {
        const AfAct *act = world->acts[i]->value;
        know(in, "reactions", world->acts[i]->key);
        if (act)
            know(in, "values", *act->breaks ? act->breaks : act->upholds);
    }
}

static void know_rows(reader *in, const af_node *rows)
{
    af_node **heading = rows->items[0]->items;
    while (!af_same_keyword((*heading)->text, AF_NAME_HEADING))
        heading++;
    for (size_t i = 1; i < rows->count; i++)
        for (size_t k = 0; k < rows->items[i]->count; k++)
            if (rows->items[i]->items[k]->place.column == (*heading)->place.column)
                know(in, "opinions", af_cell_unescape(in->arena, rows->items[i]->items[k]->text));
}

/* A name in quotes is meant exactly. */
static const char *spell_name(reader *in, const char *key, const char *written)
{
    const char *name = af_cell_unescape(in->arena, written);
    char *path = folded(strcmp(key, "ties") ? key : "opinions", name); /* Both name persons. */
    const char *known = json_string_value(json_object_get(in->spellings, path));
    free(path);
    return known && *written != '"' ? af_arena_text(in->arena, known) : name;
}

/* "Half life" is half_life. */
static const char *keyword(reader *in, const char *text, size_t size)
{
    char *word = af_cell_trim(in->arena, text, size);
    for (char *gap = word; (gap = strpbrk(gap, " -\r\n"));)
        *gap = '_';
    return word;
}

static bool unknown_column(reader *in, const af_column *column, const char *word,
                           const af_keys *keys)
{
    af_mistake_set(in->mistake, column->heading->place, "unknown column \"%.100s\"",
                   column->heading->text);
    af_mistake_suggest(in->mistake, word, keys->names);
    bool hinted = in->mistake->text[strlen(in->mistake->text) - 1] == '?';
    return af_mistaken(in->mistake, in->mistake->place, "%s%s", in->mistake->text,
                       hinted ? "" : "; or put # before a heading to skip its column");
}

static bool read_inner_name(reader *in, af_column *column, const char *written)
{
    const ProtobufCEnumDescriptor *words = af_field_key_words(column->field);
    column->leaf = &((af_type *)column->field->descriptor)->fields[1];
    if (!words) {
        column->inner = spell_name(in, column->field->name, written);
        return af_cell_check_name(written, column->heading->place, in->mistake);
    }
    af_error error;
    int number = af_word_parse(words, keyword(in, written, strlen(written)), &error);
    column->inner = af_arena_text(in->arena, af_word_of(words, number).text);
    return number || af_mistaken(in->mistake, column->heading->place, "%s", error.text);
}

static bool read_inner_key(reader *in, af_column *column, const char *written)
{
    const char *word = keyword(in, written, strlen(written));
    column->leaf = af_field_by_key(column->field->descriptor, word);
    if (column->leaf) {
        column->inner = af_arena_text(in->arena, af_field_key(column->leaf).text);
        return true;
    }
    af_keys keys;
    af_keys_clear(&keys);
    af_keys_add_fields(&keys, column->field->descriptor, NULL, NULL);
    return unknown_column(in, column, word, &keys);
}

static bool read_heading(reader *in, af_column *column)
{
    const char *text = column->heading->text, *dot = text + strcspn(text, ".");
    const char *word = keyword(in, text, (size_t)(dot - text));
    af_field *traits = af_field_by_key(&af_profile__descriptor, "personality"),
             *extends = af_field_by_key(&af_profile__descriptor, "extends");
    if (af_same_keyword(text, AF_NAME_HEADING))
        return true;
    if (af_field_by_key(traits->descriptor, word)) {
        column->field = traits;
        return read_inner_key(in, column, text);
    }
    column->leaf = column->field = af_field_by_key(&af_profile__descriptor, word);
    if (!column->field || column->field == extends ||
        (*dot && !af_field_has_columns(column->field))) {
        af_keys keys;
        af_keys_clear(&keys);
        af_keys_add(&keys, AF_NAME_HEADING);
        af_keys_add_fields(&keys, traits->descriptor, NULL, NULL);
        af_keys_add_fields(&keys, &af_profile__descriptor, traits, extends);
        return unknown_column(in, column, word, &keys);
    }
    if (!af_field_has_columns(column->field))
        return true;
    const char *inner = *dot ? af_cell_trim(in->arena, dot + 1, strlen(dot + 1)) : "";
    bool named = af_field_is_map(column->field);
    if (!*inner)
        return af_mistaken(in->mistake, column->heading->place,
                           "%s takes a column for each of its keys; head them %s.%s",
                           column->field->name, column->field->name, named ? "NAME" : "KEY");
    return named ? read_inner_name(in, column, inner) : read_inner_key(in, column, inner);
}

static bool check_new(reader *in, const af_column *column)
{
    const char *path = af_arena_printf(in->arena, "%s.%s", column->field ? column->field->name : "",
                                       column->inner ? column->inner : "");
    json_int_t earlier = json_integer_value(json_object_get(in->taken, path));
    json_object_set_new(in->taken, path, json_integer(column->heading->place.column));
    return !earlier || af_mistaken(in->mistake, column->heading->place,
                                   "\"%.100s\" is given twice, first as column %d; keep one",
                                   column->heading->text, (int)earlier);
}

af_column *af_columns_read(af_arena *arena, const af_node *rows, const AfDefinition *into,
                           af_mistake *mistake)
{
    reader in = {arena, json_object(), json_object(), mistake};
    know_world(&in, into);
    know_rows(&in, rows);
    const af_node *header = rows->items[0];
    af_column *columns;
    AF_NEW_ARRAY(arena, columns, (AF_SHEET_COLUMNS_MAX + 1));
    bool sound = true;
    for (size_t i = 0; sound && i < header->count; i++) {
        af_column *column = &columns[header->items[i]->place.column];
        column->heading = header->items[i];
        column->skipped = *column->heading->text == '#';
        sound = column->skipped || (read_heading(&in, column) && check_new(&in, column));
    }
    json_decref(in.spellings);
    json_decref(in.taken);
    return sound ? columns : NULL;
}
