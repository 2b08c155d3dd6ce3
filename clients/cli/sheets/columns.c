/* What each heading of a list stands for. */
#include <string.h>

#include "clients/cli/sheets/sheet.h"
#include "proto/wire/reflect.h"

typedef struct {
    af_sheet *sheet;
    af_type *type;   /* Of a row. */
    json_t *taken;   /* The number of each column so far, by its path. */
    af_node *others; /* The headings that resemble no key. */
} reader;

bool af_field_has_columns(af_field *field)
{
    return field->type == PROTOBUF_C_TYPE_MESSAGE && af_field_shape(field) != AF_SHAPE_LIST;
}

/* "Half life" is half_life. */
static const char *keyword(reader *in, const char *text, size_t size)
{
    char *word = af_cell_trim(in->sheet->arena, text, size);
    for (char *gap = word; (gap = strpbrk(gap, " -\r\n"));)
        *gap = '_';
    return word;
}

static bool refuse(reader *in, const af_column *column, const char *cause)
{
    return af_sheet_wrong(in->sheet, column->heading->place, "%s%s", cause,
                          column->mapped ? ""
                                         : " (To skip a column, put # before its heading, or map "
                                           "it to `skip` under `columns` in the world file.)");
}

static bool unknown_key(reader *in, const af_column *column, const char *word, const af_keys *keys)
{
    af_mistake mistake;
    af_mistake_set(&mistake, column->heading->place,
                   column->mapped ? "`columns` maps \"%.100s\" to an unknown key"
                                  : "unknown column \"%.100s\"",
                   column->heading->text);
    af_mistake_suggest(&mistake, word, keys->names);
    return refuse(in, column, mistake.text);
}

static bool read_inner_name(reader *in, af_column *column, const char *written)
{
    af_sheet *sheet = in->sheet;
    const ProtobufCEnumDescriptor *words = af_field_key_words(column->field);
    column->leaf = &((af_type *)column->field->descriptor)->fields[1];
    if (!words) {
        af_mistake mistake;
        column->inner = af_sheet_spell(sheet, column->field->name, written);
        return af_cell_check_name(written, column->heading->place, &mistake) ||
               af_sheet_wrong(sheet, mistake.place, "%s", mistake.text);
    }
    af_error error;
    int number = af_word_parse(words, keyword(in, written, strlen(written)), &error);
    column->inner = af_arena_text(sheet->arena, af_word_of(words, number).text);
    return number || af_sheet_wrong(sheet, column->heading->place, "%s", error.text);
}

static bool read_inner_key(reader *in, af_column *column, const char *written)
{
    const char *word = keyword(in, written, strlen(written));
    column->leaf = af_field_by_key(column->field->descriptor, word);
    if (column->leaf) {
        column->inner = af_arena_text(in->sheet->arena, af_field_key(column->leaf).text);
        return true;
    }
    af_keys keys;
    af_keys_clear(&keys);
    af_keys_add_fields(&keys, column->field->descriptor, NULL, NULL);
    return unknown_key(in, column, word, &keys);
}

/* A column of the designer's own is skipped. One that is nearly a key is more likely a slip. */
static bool read_other(reader *in, af_column *column, const char *word)
{
    af_field *traits = af_field_by_key(in->type, "personality");
    af_keys keys;
    af_keys_clear(&keys);
    if (column->mapped) {
        af_keys_add(&keys, AF_NAME_HEADING);
        af_keys_add(&keys, AF_SKIP);
    }
    if (traits)
        af_keys_add_fields(&keys, traits->descriptor, NULL, NULL);
    af_keys_add_fields(&keys, in->type, NULL, af_field_by_key(in->type, "extends"));
    af_speller speller = {.word = word};
    for (size_t i = 0; i < keys.count; i++)
        af_speller_offer(&speller, keys.names[i]);
    if (column->mapped || column->field || speller.nearest)
        return unknown_key(in, column, word, &keys);
    if (af_same_keyword(word, "within") || af_same_keyword(word, "members"))
        return refuse(in, column,
                      "this is a key of groups, but each row is read as a character; "
                      "name the sheet under `cast` in a world file, with `holds: groups`.");
    af_node_add(in->sheet->arena, in->others, (af_node *)column->heading);
    return false;
}

/* False if the column is left out. */
static bool read_key(reader *in, af_column *column, const char *text)
{
    const char *dot = text + strcspn(text, "."), *word = keyword(in, text, (size_t)(dot - text));
    af_field *traits = af_field_by_key(in->type, "personality");
    if (traits && af_field_by_key(traits->descriptor, word)) {
        column->field = traits;
        return read_inner_key(in, column, text);
    }
    if (in->sheet->plan.of_groups &&
        (af_same_keyword(word, "parent") || af_same_keyword(word, "parents")))
        word = "within";
    column->leaf = column->field = af_field_by_key(in->type, word);
    if (!column->field || af_same_keyword(word, "extends") ||
        (*dot && !af_field_has_columns(column->field)))
        return read_other(in, column, word);
    if (!af_field_has_columns(column->field))
        return true;
    const char *inner = *dot ? af_cell_trim(in->sheet->arena, dot + 1, strlen(dot + 1)) : "";
    bool named = af_field_is_map(column->field);
    if (!*inner)
        return refuse(in, column,
                      af_arena_printf(in->sheet->arena,
                                      "%s takes a column for each of its keys; head them %s.%s.",
                                      column->field->name, column->field->name,
                                      named ? "NAME" : "KEY"));
    return named ? read_inner_name(in, column, inner) : read_inner_key(in, column, inner);
}

/* Columns that are mapped to a list add up. */
static bool check_new(reader *in, const af_column *column)
{
    if (column->mapped && column->field && af_field_shape(column->field) == AF_SHAPE_LIST)
        return true;
    const char *path =
        af_arena_printf(in->sheet->arena, "%s.%s", column->field ? column->field->name : "",
                        column->inner ? column->inner : "");
    json_int_t earlier = json_integer_value(json_object_get(in->taken, path));
    json_object_set_new(in->taken, path, json_integer(column->heading->place.column));
    return !earlier || af_sheet_wrong(in->sheet, column->heading->place,
                                      "\"%.100s\" is given twice, first as column %d; keep one",
                                      column->heading->text, (int)earlier);
}

static bool read_heading(reader *in, af_column *column)
{
    const char *text = column->heading->text, *key = af_sheet_plan_key(&in->sheet->plan, text);
    column->mapped = key;
    if (key ? af_same_keyword(key, AF_SKIP) : *text == '#')
        return false;
    key = key ? key : text;
    return (af_same_heading(key, AF_NAME_HEADING) || read_key(in, column, key)) &&
           check_new(in, column);
}

/* How many of the headings, or of the names in them, are also the names of rows. */
static size_t count_rows_named(reader *in, const af_column *columns, uint32_t names)
{
    af_sheet own = *in->sheet;
    const af_node *header = own.rows->items[0];
    own.spellings = json_object();
    af_letter_case_add_column(&own, names);
    size_t count = 0;
    for (size_t i = 0; i < header->count; i++) {
        const af_column *column = &columns[header->items[i]->place.column];
        const char *name =
            column->inner && !column->skipped ? column->inner : column->heading->text;
        count += af_letter_case_know(own.spellings, name);
    }
    json_decref(own.spellings);
    return count;
}

static void remark_on_header(reader *in, const af_column *columns, uint32_t names)
{
    af_sheet *sheet = in->sheet;
    const af_node *header = sheet->rows->items[0];
    size_t crossed = header->count > 2 ? count_rows_named(in, columns, names) : 0;
    if (crossed > 1 && 2 * crossed >= header->count && in->others->count >= crossed)
        af_sheet_wrong(sheet, header->place,
                       "this looks like a matrix, since its headings name its rows; name it under "
                       "`cast` in a world file, with `layout: matrix`, and `holds: groups` if they "
                       "are factions");
    else if (in->others->count)
        af_sheet_note(sheet, in->others->items[0]->place,
                      "read each row as a %s, and skipped the column%s %s; to change that, give "
                      "`columns`, `holds` or `layout` under `cast` in a world file",
                      sheet->plan.of_groups ? "group" : "character",
                      in->others->count > 1 ? "s" : "", af_some_names(sheet->arena, in->others));
    else if (crossed > 1 && crossed + 1 == header->count && !sheet->plan.holds)
        af_sheet_note(sheet, header->place,
                      "read each row as a character, which nobody can join; if they are factions, "
                      "give `holds: groups` under `cast` in a world file");
}

af_column *af_columns_read(af_sheet *sheet)
{
    reader in = {sheet, sheet->plan.of_groups ? &af_group__descriptor : &af_profile__descriptor,
                 json_object(), af_node_list(sheet->arena)};
    uint32_t names = af_sheet_column(sheet, af_sheet_plan_heading(&sheet->plan, AF_NAME_HEADING));
    af_letter_case_add_column(sheet, names);
    const af_node *header = sheet->rows->items[0];
    af_column *columns;
    AF_NEW_ARRAY(sheet->arena, columns, (AF_SHEET_COLUMNS_MAX + 1));
    for (size_t i = 0; i < header->count; i++) {
        af_column *column = &columns[header->items[i]->place.column];
        column->heading = header->items[i];
        column->skipped = !read_heading(&in, column);
    }
    remark_on_header(&in, columns, names);
    for (size_t i = 0; i < header->count; i++) { /* For the sheets after this one. */
        const af_column *column = &columns[header->items[i]->place.column];
        if (column->inner && !column->skipped)
            af_letter_case_add(sheet->spellings, column->field->name, column->inner);
    }
    json_decref(in.taken);
    return columns;
}
