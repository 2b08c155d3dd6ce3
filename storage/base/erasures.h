/* Remembers which names have been erased, and when, so that an older save or backup cannot bring
 * one back. It keeps only a hash of each name. That has no key, so any two ledgers can be merged.
 */
#pragma once

#include "core/engine.h"

enum { AF_ERASURE_HASH_BYTES = 16 };

typedef struct {
    uint8_t hash[AF_ERASURE_HASH_BYTES];
    int64_t wall_ms;
    char *worlds; /* A name, or a pattern as in a token. "*" is all. */
} af_erasure;

/* In no order. Of two entries for the same name and worlds, the later makes the other needless. */
typedef AF_ARRAY(af_erasure) af_erasures;

/* Both copy what they add. */
void af_erasures_add(af_erasures *erasures, af_erasure entry);
void af_erasures_add_since(af_erasures *erasures, const af_erasures *more, int64_t since_wall_ms);
/* Adds an entry for each of those events that is an erase, and that `answer` does not refuse. */
void af_erasures_add_events(af_erasures *erasures, AfEvent *const *events, size_t count,
                            const AfPublished *answer, const char *worlds, int64_t wall_ms);
/* The same for a world's command: a Publish, or its part in an EraseEverywhere. */
void af_erasures_add_command(af_erasures *erasures, const AfRequest *request, const AfReply *answer,
                             const char *world, int64_t wall_ms);
/* For its stored row. */
int64_t af_erasure_checksum(const af_erasure *entry);
/* Adds a stored row. False if that is damaged. */
bool af_erasures_add_row(af_erasures *erasures, af_reader hash, af_reader worlds, int64_t wall_ms,
                         int64_t checksum);

/* Erases from a world that has just been loaded the names that were erased at or after
 * `taken_wall_ms`: in a world of its name, of the `former_name` that it had then, or of any that it
 * was made from. An erase in another world reaches that one's travellers, as it did at the time.
 * Returns how many it had. Any thread may call it. */
size_t af_erasures_apply(const af_erasures *erasures, af_world *world, const char *former_name,
                         int64_t taken_wall_ms);
void af_erasures_free(af_erasures *erasures);
