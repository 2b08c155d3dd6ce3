/* Picks from a character's memories those that are worth telling, and puts them in the order of a
 * story. It has no words, and changes nothing. */
#pragma once

#include "core/model/trace.h"
#include "core/world/world.h"

enum { AF_AMENDS_TOLD = 3 };

/* A memory, with what puts it in its place. */
typedef struct {
    af_name actor;
    const af_trace *trace;
    int64_t happened_ms;
    size_t place;  /* Among all of the character's memories. */
    double weight; /* How much it matters now, 0 to 1. */
    bool is_apology;
} af_recalled;

typedef struct {
    af_recalled deed;
    uint32_t count; /* Routine is summed over its things and places. */
    bool is_routine;
    bool is_told; /* For the teller to set. */
    af_recalled amends[AF_AMENDS_TOLD];
    size_t amends_count;
} af_episode;

typedef AF_ARRAY(af_episode) af_history;

/* All that it remembers, oldest first. The caller frees the items. */
af_history af_history_of(const af_world *world, af_name who);
/* Whether `of` did it, or it was done to him. */
bool af_episode_concerns(const af_episode *episode, af_name of);
/* Whether they are one deed, as remembered of two who did it together. */
bool af_episodes_are_one(const af_episode *a, const af_episode *b);

/* Each of these returns NULL if there is none. */

/* The deed of `of` that does most for an opinion of that sign. */
const af_episode *af_history_reason(const af_history *history, const af_world *world, af_name who,
                                    af_name of, int sign);
/* Of those that concern `of`. */
const af_episode *af_history_weightiest(const af_history *history, af_name of);
const af_episode *af_history_latest_wrong(const af_history *history, af_name of);
const af_episode *af_history_death(const af_history *history, const af_world *world, af_name dead);
/* The deed that a feeling arose from. */
const af_episode *af_history_cause(const af_history *history, const af_feeling *feeling);
