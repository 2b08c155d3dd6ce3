/* The worlds of an engine that runs in the game's own process. */
#pragma once

#include <uthash.h>

#include "core/base/heap.h"
#include "core/commands/compile/lifecycle.h"
#include "core/commands/job.h"
#include "core/past/shipping.h"

typedef struct af_resident {
    char *name;
    af_world *world;
    af_summary summary;
    uint32_t slot;
    uint64_t incarnation; /* Above 0, and differs for each world that has had this name. */
    int64_t course;       /* As in WorldInfo. */
    /* A fork is dropped once it has gone this long without a request. 0 for other worlds. */
    int64_t fork_idle_ms, asked_wall_ms;

    uint64_t moves_seen;
    uint32_t departure_cursor;
    struct af_resident *next_unsettled, *prev_unsettled;
    UT_hash_handle hh;
} af_resident;

typedef struct {
    int64_t wall_ms;
    af_randomise *randomise;
    af_resident *by_name;        /* The oldest first. */
    AF_ARRAY(af_resident *) all; /* By slot, less 1. */
    af_heap alarms;              /* Slots, by wall time. */
    af_resident *unsettled;      /* Those whose departures are yet to be looked at. */
    uint64_t incarnations, alarms_set;
    int64_t last_ended_birth_ms;
} af_realm;

af_resident *af_realm_find(const af_realm *realm, const char *name);
/* The same, with an error within `field` if there is none. */
af_resident *af_realm_require(const af_realm *realm, const char *field, const char *name,
                              af_error *error);
af_world *af_realm_empty_world(const af_realm *realm, const char *name);
/* The stamp for making a world. Its name and that time are its identity, so it is later than that
 * of any world that has gone. */
int64_t af_realm_birth_ms(const af_realm *realm);

/* Takes over a world that is defined, and whose name is free. */
af_resident *af_realm_add(af_realm *realm, af_world *world);
/* Destroys its world. */
void af_realm_remove(af_realm *realm, af_resident *resident);
/* Looks at its world again after a change. */
void af_realm_review(af_realm *realm, af_resident *resident);
/* Has its departures looked at, from the first. */
void af_realm_unsettle(af_realm *realm, af_resident *resident);
bool af_resident_has_expired(const af_realm *realm, const af_resident *resident);

/* Runs the whole of it. The reply is valid until that world is next used. */
AfReply af_realm_transfer(af_realm *realm, af_resident *resident, AfTransfer *stage,
                          af_arena *arena);
AfWorlds *af_realm_list(const af_realm *realm, af_arena *arena);
void af_realm_free(af_realm *realm);
