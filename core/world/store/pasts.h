/* What an open snapshot has yet to write of the bond stores that have changed since it began. Under
 * load nearly all change at once, and to copy them whole would double the world. So a store keeps
 * only the old bytes of each near bond as it changes, and the place that it had. */
#pragma once

#include "core/world/store/bond_store.h"

enum { AF_PASTS_PER_GROUP = 256 };

/* Of a run of ids. A snapshot passes them together, so they share their memory. */
typedef struct af_past_group {
    struct af_past *of[AF_PASTS_PER_GROUP];
    size_t count;
    AF_ARRAY(uint8_t *) blocks;
    size_t left; /* Of the last block. */
} af_past_group;

/* Where its past is noted, if any of its group has one; or NULL. */
static inline struct af_past **af_past_slot(const af_world *world, af_name who)
{
    size_t number = who / AF_PASTS_PER_GROUP;
    af_past_group *group =
        number < world->records.pasts.count ? world->records.pasts.items[number] : NULL;
    return group ? &group->of[who % AF_PASTS_PER_GROUP] : NULL;
}

/* Call before a store that the snapshot still needs is changed. */
void af_past_begin(af_world *world, af_name who, const af_bond_store *store);

typedef enum { AF_BOND_REPLACED, AF_BOND_REMOVED } af_bond_change;
/* Call before that happens to the near bond in that place. */
void af_past_keep(af_world *world, af_name who, const af_bond_store *store, size_t place,
                  af_bond_change change);

/* Adds its near bonds to the list as the snapshot has them, and lets go of its past. The old bytes
 * last until af_pasts_tidy. */
void af_past_list(af_world *world, af_name who, af_bond_entries *list);
/* Writes a store as it was, and lets go of its past. False if it has none. */
bool af_past_encode(void *owner, af_name who, af_buffer *out);

/* Frees the memory of the pasts that have been let go. */
void af_pasts_tidy(af_world *world);
void af_pasts_free(af_world *world);
