/* Matches characters against the text of a search, and puts them in the order that people expect.
 */
#pragma once

#include "core/world/types/state.h"

typedef struct {
    af_world *world;
    const char *text, *folded; /* Empty text matches everyone. */
    af_arena *scratch;         /* For the folded texts and the keys. */
} af_name_search;

af_name_search af_name_search_for(af_world *world, const char *text, af_arena *scratch);
/* Whether its name or its label contains the text, in any letter case. Works on credit. */
bool af_name_search_finds(const af_name_search *search, af_name name);

/* Bytes that sort the highest rank first, then exact matches, and then by name, with guard2 before
 * Guard10. No two names have the same key. The name need not be in the world. Works on credit. */
ProtobufCBinaryData af_sort_key(const af_name_search *search, const char *name, const char *label,
                                double rank);
