/* Turns a world into records. A snapshot is the world as it was at one moment, read out over
 * time while jobs go on changing it. A world has one snapshot open at a time, and begins it
 * between jobs. commands/load.h reads the records back. */
#pragma once

#include "core/model/model.h"
#include "core/world/clock.h"
#include "proto/wire/buffer.h"

/* The content of AF_RECORD_HEADER. The model is there so that characters can be read alone. */
typedef struct {
    af_header header;
    af_model model;
    uint32_t counts[16]; /* Of each kind's items, so that a lost record is noticed. */
} af_stored_header;

_Static_assert(sizeof(af_stored_header) == sizeof(af_header) + sizeof(af_model) + 64, "stored");

/* It will have what has changed since the last snapshot or, if `whole`, everything. */
void af_snapshot_begin(af_world *world, bool whole);
/* Hands over about `size` bytes of records, for the caller to free. True if they are the last. */
bool af_snapshot_take(af_world *world, size_t size, af_buffer *records);

/* For a world that is about to go to another thread. Unless it has a loan, it may lend up to so
 * many bonds; true if it has lent all those. While it has one, af_snapshot_take reads only that, so
 * the lender's thread may call it and af_snapshot_has_loan whoever has the world. */
bool af_snapshot_lend(af_world *world, size_t bonds);
bool af_snapshot_has_loan(const af_world *world);
/* A loan keeps memory from being used again, so end one soon after it has been read. Taking more,
 * or lending, does this too. */
void af_snapshot_end_loan(af_world *world);

/* The last snapshot was lost, so the next is to hold every page. */
void af_snapshot_again(af_world *world);
