#pragma once

#include "core/base/record.h"

/* Of both files, and of the records and commands in them. state.db's is the folder's. */
#define AF_FORMAT_VERSION 2
#define AF_WORLD_ID_MAX ((UINT64_C(1) << 29) - 1)

/* Binds stored bytes to the key of their row. */
int64_t af_checksum(int64_t key, af_reader bytes);

/* A record's row: 29 bits of world, 4 of kind and 30 of page. */
static inline int64_t af_record_key(uint64_t world_id, uint32_t kind, uint32_t page)
{
    return (int64_t)(world_id << 34 | (uint64_t)kind << 30 | page);
}

static inline uint64_t af_key_world(int64_t key)
{
    return (uint64_t)key >> 34;
}

static inline af_record af_key_record(int64_t key, af_reader content)
{
    return (af_record){(uint64_t)key >> 30 & 15, key & ((1 << 30) - 1), content};
}

/* Records that hold text have a table of their own, so that a purge need not rewrite the rest. */
#define AF_FOR_RECORDS(kind, before, after)                                                        \
    (af_record_holds_text(kind) ? before "stored_texts" after : before "stored_records" after)
