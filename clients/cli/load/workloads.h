/* What `affect load` sends: the requests of each workload. */
#pragma once

#include "clients/cli/load/crowd.h"

typedef struct {
    const char *name;
    const char *unit; /* What it counts. */
    bool needs_acts;
    bool is_town; /* It has groups, facts and subscribers. */
    bool matures; /* Its world has varied traits, and a long past before the clock starts. */
    /* Before the clock starts: a Publish for `count` characters, from the one at index `first`.
     * May be NULL. */
    AfRequest (*stir)(af_crowd *crowd, uint32_t first, uint32_t count);
    /* A Publish or a Query of `count` items. A Publish has room for one event more. */
    AfRequest (*next)(af_crowd *crowd, uint32_t count);
} af_workload;

/* Ended by a NULL name. */
extern const af_workload af_workloads[];

/* The parts that they share. All lives in the crowd's arena. */

/* An empty one, with room for `count` events and one more. */
AfRequest af_load_publish(af_crowd *crowd, uint32_t count);
/* An event of that kind, with an empty message for the caller to fill. */
AfEvent *af_load_event(af_crowd *crowd, AfEvent__KindCase kind);
/* A type that packs sooner, for a message in which no field after `last` is ever set. */
const ProtobufCMessageDescriptor *
af_load_type_up_to(af_crowd *crowd, const ProtobufCMessageDescriptor *whole, const char *last);
/* A list of one name. */
char **af_load_only(af_crowd *crowd, char *name);
/* Any act, to the character at `index`. */
AfEvent *af_load_deed(af_crowd *crowd, uint32_t index, uint32_t which_regular);
/* Questions about the characters that `pick` draws. */
AfRequest af_load_query(af_crowd *crowd, uint32_t count, uint32_t (*pick)(af_crowd *crowd));
