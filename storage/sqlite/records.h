/* Says where a world's records lie in state.db, whose tables are in records.sql. Each record is
 * one row. Its key holds the world's id, the record's kind and its page, in that order, so one
 * world's records are one range of keys and are read in the order in which they must be loaded. */
#pragma once

#include "core/base/record.h"

_Static_assert(AF_RECORD_KINDS <= 16, "a key has 4 bits for the kind");

#define AF_WORLD_ID_MAX ((UINT64_C(1) << 29) - 1)

/* A key has 29 bits for the world, 4 for the kind and 30 for the page. */
static inline int64_t af_record_key(uint64_t world_id, uint32_t kind, uint32_t page)
{
    return (int64_t)(world_id << 34 | (uint64_t)kind << 30 | page);
}

/* The values for `key BETWEEN ? AND ?`. */
#define AF_KEYS_OF(world)                                                                          \
    AF_INT(af_record_key(world, 0, 0)), AF_INT(af_record_key((world) + 1, 0, 0) - 1)

static inline uint64_t af_key_world(int64_t key)
{
    return (uint64_t)key >> 34;
}

static inline af_record af_key_record(int64_t key, af_reader content)
{
    return (af_record){(uint64_t)key >> 30 & 15, key & ((1 << 30) - 1), content};
}

/* Records that hold text have a table of their own, so that a purge need not rewrite the rest.
 * This gives SQL with the name of that kind's table between `before` and `after`. */
#define AF_FOR_RECORDS(kind, before, after)                                                        \
    (af_record_holds_text(kind) ? before "stored_texts" after : before "stored_records" after)
