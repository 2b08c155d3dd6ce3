/* After an erase: a checkpoint takes the name out of the records, then both files are rewritten
 * where an old copy of it could linger. Erases that come together share the work. */
#pragma once

#include "server/os/writer.h"

typedef struct af_server af_server;
typedef struct af_call af_call;

typedef struct {
    af_call *waiting;
    bool owed;        /* An earlier purge was cut short, or could not finish. */
    bool has_dropped; /* A saved world, since the last purge began. Its bytes may linger. */
    bool running;
    af_task task;
    bool state_clean, journal_clean;
} af_purges;

/* Finishes the call with its job's reply, once the files are clean or cannot be yet. */
void af_purge_await(af_call *call);
/* The same for another node's erase, which cannot know what was in the worlds dropped here. */
void af_purge_dropped(af_call *call);
/* After the checkpoint that a purge asked for; nothing can be done if it was not `committed`. */
void af_purge_start(af_server *server, bool committed);
