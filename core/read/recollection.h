/* Turns a character's memories and backstory into the messages that clients see. It changes
 * nothing: reading a memory is no use of it. The messages' names point into the world. */
#pragma once

#include "core/world/bonds.h"
#include "core/world/world.h"
#include "proto/wire/words.h"

/* A fainter feeling is left out of sentences. */
#define AF_NOTICEABLE 0.05f

typedef struct {
    af_name about, act; /* 0 for any. */
    int64_t since_ms, until_ms;
} af_memory_filter;

AfMemories *af_recollect(const af_world *world, af_name who, const af_memory_filter *filter,
                         af_arena *arena);
AfMemory *af_memory_of_trace(const af_world *world, af_name who, af_name subject,
                             const af_trace *trace, af_arena *arena);
AfMemory *af_memory_of_backstory(const af_world *world, af_name who, const af_backstory *story,
                                 af_arena *arena);
