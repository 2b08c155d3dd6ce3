/* The named things of one kind in a definition, such as its acts or its groups. A name has at
 * most one item, and entries keep the order in which they were added. A catalog does not own
 * its items or hold their names. */
#pragma once

#include "core/base/names.h"
#include "proto/wire/words.h"

typedef struct {
    af_name name;
    void *item;
} af_entry;

typedef struct {
    const char *noun;
    af_map places;
    AF_ARRAY(af_entry) entries; /* In the order of adding. */
} af_catalog;

/* Replaces an item of the same name. */
void af_catalog_put(af_catalog *catalog, af_name name, void *item);
void *af_catalog_get(const af_catalog *catalog, af_name name);
/* NULL comes with an error that gives the nearest spelling. */
void *af_catalog_require(af_names *names, const af_catalog *catalog, const char *text,
                         af_error *error);
/* Offers its names as spellings, as far as `names->spelling_left` allows. */
void af_catalog_offer(af_names *names, const af_catalog *catalog, af_speller *speller);
void af_catalog_free(af_catalog *catalog);
