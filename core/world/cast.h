/* Looks up the characters and groups that a request names, and says what was meant when a
 * name is wrong. Nothing here changes stored state, so a look-up may pause and be run again. */
#pragma once

#include "core/world/types/state.h"

/* Fails, within `field`, unless the text could be one person's name. It need be no character's. */
bool af_check_person(const af_world *world, const char *field, const char *text, bool is_required,
                     af_error *error);

/* As af_name_find, but first tries the name that prefetch.h expects. */
af_name af_cast_look_up(const af_world *world, const char *text, bool as_other);
/* The id to look for when a read names anyone at all; 0 for no name. */
af_name af_name_or_stranger(const af_world *world, const char *text);
/* Offers the names that are a table's ids. False to pause: see af_afford. */
bool af_offer_names(af_world *world, const af_table *table, af_speller *speller);

enum {
    AF_CHARACTER = 1,
    AF_GROUP = 2,
    AF_MEMBER = 4,
    AF_NOBODY = 8,
    AF_DEAD_TOO = 16,
    AF_STRANGERS = 32
};

/* The id of a name that is one of the `accepted`; else 0, and an error with the nearest spelling.
 * May pause: see af_afford. */
af_name af_cast_find(af_world *world, const char *text, unsigned accepted, af_error *error);

/* The characters among these names and their groups, each once. The work on them is paid for. A
 * name that is not accepted is skipped with a notice. If all are, that fails within `field`, unless
 * AF_NOBODY is accepted. With AF_STRANGERS, only what looks like a slip gets a notice. The dead are
 * left out, with no notice, unless AF_DEAD_TOO is. */
bool af_cast_gather(af_world *world, const char *field, char *const *texts, size_t count,
                    unsigned accepted, af_ids *characters, af_error *error);
/* The same for `to`, which must be given, into world->job.targets. */
bool af_cast_gather_to(af_world *world, char *const *to, size_t count, af_error *error);
