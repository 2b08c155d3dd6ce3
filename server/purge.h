/* After an erase: a checkpoint takes the name out of the records, then both files are rewritten
 * where an old copy of it could linger. Erases that come together share the work. */
#pragma once

#include "server/writer.h"

typedef struct af_server af_server;
typedef struct af_call af_call;

typedef struct {
    af_call *requested, *waiting;
    bool owed; /* An earlier purge was cut short, or could not finish. */
    bool running;
    af_task task;
    bool state_clean, journal_clean;
} af_purges;

/* The call's erase is durable. It is finished once the files are clean, or cannot be yet. */
void af_purge_request(af_call *call);
/* A checkpoint begins; true if a purge is to follow it. */
bool af_purge_claim(af_purges *purges);
/* That checkpoint is committed. */
void af_purge_start(af_server *server);
