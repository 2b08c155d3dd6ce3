/* Adds to the history. It takes only commands that the journal holds, and a base is begun before
 * any later command of its world is added. A world's commands have no gaps: at one, its history
 * is dropped, to start again from its next base. */
#pragma once

#include "storage/history/history.h"

/* Passes over the commands that it has, and those of worlds that have no history. */
void af_history_add_batch(af_history *history, af_reader batch);
/* Stores the commands that it has gathered, and commits. */
void af_history_flush(af_history *history);

/* For a world without a history, the base is its start. */
void af_history_begin_base(af_history *history, uint64_t world, af_base base);
/* A piece of a whole snapshot. It is passed over if an erase has come since the base began. */
void af_history_add_piece(af_history *history, uint64_t world, af_reader records, bool is_last);

/* A world as it has been recovered. */
typedef struct {
    int64_t birth_ms;
    uint64_t position; /* 0 if there is no such world. */
} af_recovered_point;

/* Right after opening: reads the logbooks, and deletes what a crash has made untrue. */
void af_history_reconcile(af_history *history,
                          af_recovered_point (*find)(void *context, uint64_t world), void *context);
