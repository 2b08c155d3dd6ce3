/* The bonds that are unpacked for the work in hand. Each is unpacked once, so all who ask for it
 * share one copy. It lasts until the end of the scope in which it was first asked for, and at most
 * until the end of the event, the timer or the job. */
#pragma once

#include "core/world/store/packing.h"
#include "core/world/types/state.h"

typedef struct af_unpacked {
    af_bond bond;
    af_name who;
    bool exists; /* That there is no such bond is worth keeping too. */
    bool is_open, is_new;
    uint32_t likely_place; /* Among the near bonds. */
    /* While it is open: how many of its first traces have not changed, and how many of its memories
     * have not. */
    uint32_t unchanged, still_remembered;
    af_bond_room room;
    struct af_unpacked *next_in_bucket;
} af_unpacked;

struct af_workspace {
    AF_ARRAY(af_unpacked *) pool; /* Those in use come first, oldest first. */
    size_t used;
    af_unpacked **buckets;
    size_t mask;
    af_table accounts; /* Of their traces that were heard. */
    af_buffer room;    /* For packing. */
};

af_workspace *af_workspace_create(void);
void af_workspace_destroy(af_workspace *space);

static inline af_unpacked **af_workspace_bucket(const af_workspace *space, af_name who,
                                                af_name subject)
{
    uint64_t key = (uint64_t)who << 32 | subject;
    return &space->buckets[key * UINT64_C(0x9E3779B97F4A7C15) >> 40 & space->mask];
}

static inline af_unpacked *af_workspace_find(const af_workspace *space, af_name who,
                                             af_name subject)
{
    af_unpacked *found = *af_workspace_bucket(space, who, subject);
    while (found && (found->who != who || found->bond.subject != subject))
        found = found->next_in_bucket;
    return found;
}

/* `packed` is NULL if there is no such bond. */
af_unpacked *af_workspace_add(af_workspace *space, af_name who, af_name subject,
                              const af_packed *packed);

static inline af_unpacked *af_workspace_get(af_workspace *space, af_name who, af_name subject,
                                            const af_packed *packed)
{
    af_unpacked *found = af_workspace_find(space, who, subject);
    return found ? found : af_workspace_add(space, who, subject, packed);
}

typedef struct {
    af_workspace *space;
    size_t used;
} af_bond_scope;

void af_bond_scope_end(const af_bond_scope *scope);

/* Bonds that are unpacked from here on go at the end of the block. Whatever goes through many
 * characters needs one for each, or all their bonds would be unpacked at once. */
#define AF_BOND_SCOPE(world)                                                                       \
    __attribute__((cleanup(af_bond_scope_end), unused))                                            \
    const af_bond_scope bond_scope_ = {(world)->workspace, (world)->workspace->used}

/* Between events: no bond stays unpacked. */
static inline void af_workspace_clear(af_workspace *space)
{
    if (space->used)
        af_bond_scope_end(&(af_bond_scope){space, 0});
}

/* Between jobs: also frees most of its memory. */
void af_workspace_rest(af_workspace *space);
