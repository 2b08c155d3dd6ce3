/* For each name, the characters that have a bond with it. A bond that ends is only counted, and
 * leaves the list later, so the list takes four bytes for each and is never searched. */
#pragma once

#include "core/world/types/state.h"

typedef struct {
    af_name *listed; /* All of them, and perhaps others, and some twice. */
    uint32_t listed_count, capacity;
    uint32_t count;
} af_acquainted;

extern const af_table_type af_acquaintances_type;

/* NULL if there is none. */
static inline af_acquainted *af_acquainted_with(const af_world *world, af_name name)
{
    return af_table_find(&world->derived.acquaintances, name, sizeof(af_acquainted),
                         AF_PAGE_SHIFT_MAX);
}

/* 0 for no name, whoever remembers a hidden deed. */
static inline size_t af_acquaintance_count(const af_world *world, af_name name)
{
    const af_acquainted *acquainted = af_acquainted_with(world, name);
    return acquainted ? acquainted->count : 0;
}

/* In no particular order. Free its items. */
af_ids af_acquaintances_of(const af_world *world, af_name name);

/* Call each once the bond store has changed. */
void af_acquaintance_add(af_world *world, af_name name, af_name who);
void af_acquaintance_remove(af_world *world, af_name name);
