/* Follows a world through a replay of its history, and notes what a History asks for. It changes no
 * outcome, and a world without one pays nothing for it. This is part of engine.h. */
#pragma once

#include <stdbool.h>

#include "affect/v1/past.pb-c.h"
#include "core/world/types/handle.h"
#include "proto/wire/arena.h"

typedef struct af_chronicler af_chronicler;

typedef struct {
    const char *who, *of; /* As in History. */
    bool is_feed;         /* The same. */
    int64_t since_ms;     /* Nothing earlier is noted. */
    size_t limit;         /* Of entries; the latest are kept. */
    /* Samples are taken at `first_sample_ms` and each `every_ms` after it, or with 0 not at all. */
    int64_t first_sample_ms, every_ms;
    /* Aliases and names that have been erased since. They are "someone", and never `who` or `of`.
     */
    char *const *erased;
    size_t n_erased;
} af_chronicle_plan;

/* From now on it sees each job and pump of the world, none of which pauses. */
af_chronicler *af_chronicler_open(af_world *world, const af_chronicle_plan *plan);
/* Lets go of the world, and gives `entries`, `entries_omitted`, `samples` and `known`. A sample
 * that is due at the world's present time is taken only if this `is_last` of the span. */
AfChronicle *af_chronicler_close(af_chronicler *chronicler, bool is_last, af_arena *arena);
