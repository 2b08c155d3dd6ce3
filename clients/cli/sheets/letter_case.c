/* The letter case of known names, since spreadsheets and their users capitalise headings. The table
 * has each name by folded(), and null for one that has several spellings. */
#include <stdlib.h>
#include <string.h>
#include <unicase.h>

#include "clients/cli/sheets/sheet.h"

/* Ties and opinions both name persons. The caller frees it. */
static char *folded(const char *key, const char *name)
{
    af_buffer path = {0};
    size_t size;
    af_buffer_printf(&path, "%s.%s", strcmp(key, "ties") ? key : "opinions", name);
    char *text = (char *)u8_casefold(path.bytes, path.size + 1, NULL, UNINORM_NFC, NULL, &size);
    af_buffer_free(&path);
    if (!text)
        abort();
    return text;
}

void af_letter_case_add(json_t *spellings, const char *key, const char *name)
{
    char *path = folded(key, name);
    const json_t *known = json_object_get(spellings, path);
    if (!known)
        json_object_set_new(spellings, path, json_string(name));
    else if (json_is_string(known) && strcmp(json_string_value(known), name) != 0)
        json_object_set_new(spellings, path, json_null());
    free(path);
}

static void add_profile(json_t *spellings, const AfProfile *profile)
{
    for (size_t i = 0; profile && i < profile->n_opinions; i++)
        af_letter_case_add(spellings, "opinions", profile->opinions[i]->key);
    for (size_t i = 0; profile && i < profile->n_ties; i++)
        af_letter_case_add(spellings, "opinions", profile->ties[i]->key);
    for (size_t i = 0; profile && i < profile->n_values; i++)
        af_letter_case_add(spellings, "values", profile->values[i]->key);
}

void af_letter_case_add_world(json_t *spellings, const AfDefinition *world)
{
    for (size_t i = 0; i < world->n_archetypes; i++)
        add_profile(spellings, world->archetypes[i]->value);
    for (size_t i = 0; i < world->n_characters; i++) {
        af_letter_case_add(spellings, "opinions", world->characters[i]->key);
        add_profile(spellings, world->characters[i]->value);
    }
    for (size_t i = 0; i < world->n_groups; i++) {
        const AfGroup *group = world->groups[i]->value;
        af_letter_case_add(spellings, "opinions", world->groups[i]->key);
        for (size_t k = 0; group && k < group->n_members; k++)
            af_letter_case_add(spellings, "opinions", group->members[k]);
    }
    for (size_t i = 0; i < world->n_acts; i++) {
        const AfAct *act = world->acts[i]->value;
        af_letter_case_add(spellings, "reactions", world->acts[i]->key);
        if (act)
            af_letter_case_add(spellings, "values", *act->breaks ? act->breaks : act->upholds);
    }
}

void af_letter_case_add_column(af_sheet *sheet, uint32_t column)
{
    for (size_t i = 1; i < sheet->rows->count; i++) {
        const af_node *cell = af_row_cell(sheet->rows->items[i], column);
        if (cell)
            af_letter_case_add(sheet->spellings, "opinions",
                               af_cell_unescape(sheet->arena, cell->text));
    }
}

bool af_letter_case_know(const json_t *spellings, const char *name)
{
    char *path = folded("opinions", name);
    bool known = json_object_get(spellings, path);
    free(path);
    return known;
}

const char *af_sheet_spell(af_sheet *sheet, const char *key, const char *written)
{
    const char *name = af_cell_unescape(sheet->arena, written);
    char *path = folded(key, name);
    const char *known = json_string_value(json_object_get(sheet->spellings, path));
    free(path);
    return known && *written != '"' ? af_arena_text(sheet->arena, known) : name;
}
