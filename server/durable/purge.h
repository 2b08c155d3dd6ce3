/* Removes erased names from the data folder. A snapshot takes a name out of its world's records.
 * Then that world's commands are taken out of the journal, and what deleted rows have left in both
 * files is overwritten. Erases that come together share the work. No checkpoint begins while a
 * purge runs. */
#pragma once

#include "server/durable/checkpoint.h"

typedef struct af_purges {
    af_checkpoints *checkpoints;
    af_call *waiting;
    bool owed;        /* An earlier purge was cut short, or could not finish. */
    bool has_dropped; /* A saved world, since the last purge began. Its bytes may linger. */
    af_stored_positions
        worlds; /* Those that are being purged, or that the last purge failed for. */
    bool running;
    af_task task;
    bool state_clean, journal_clean;
} af_purges;

/* Finishes the call with its job's reply, once the files are clean or cannot be yet. */
void af_purge_await(af_purges *purges, af_call *call);
/* The same for another node's erase, which cannot know what was in the worlds dropped here, nor
 * what travellers have brought. */
void af_purge_dropped(af_purges *purges, af_call *call);
/* After the checkpoint that a purge asked for; nothing can be done if it was not `committed`. */
void af_purge_start(af_purges *purges, bool committed);
