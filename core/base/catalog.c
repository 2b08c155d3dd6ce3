#include "core/base/catalog.h"

#include <assert.h>

void af_catalog_put(af_catalog *catalog, af_name name, void *item)
{
    assert(item);
    if (!af_map_get(&catalog->places, name)) {
        AF_PUSH(&catalog->entries) = (af_entry){.name = name};
        af_map_add(&catalog->places, name, catalog->entries.count);
    }
    catalog->entries.items[af_map_get(&catalog->places, name) - 1].item = item;
}

void *af_catalog_get(const af_catalog *catalog, af_name name)
{
    uint32_t place = af_map_get(&catalog->places, name);
    return place ? catalog->entries.items[place - 1].item : NULL;
}

void af_catalog_offer(af_names *names, const af_catalog *catalog, af_speller *speller)
{
    for (size_t i = 0; i < catalog->entries.count && names->spelling_left;
         i++, names->spelling_left--)
        af_speller_offer(speller, af_name_text(names, catalog->entries.items[i].name));
}

void *af_catalog_require(af_names *names, const af_catalog *catalog, const char *text,
                         af_error *error)
{
    void *item = af_catalog_get(catalog, af_name_find(names, text));
    if (item)
        return item;
    af_speller speller = {.word = text};
    af_catalog_offer(names, catalog, &speller);
    if (*speller.hint)
        af_error_set(error, AF_CODE_NOT_FOUND, "unknown %s \"%s\"%s", catalog->noun, text,
                     speller.hint);
    else
        af_error_set(error, AF_CODE_NOT_FOUND, "unknown %s \"%s\"; declare it in the world's %ss",
                     catalog->noun, text, catalog->noun);
    return NULL;
}

void af_catalog_free(af_catalog *catalog)
{
    af_map_free(&catalog->places);
    free(catalog->entries.items);
}
