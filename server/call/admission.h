/* Refuses what there is no memory or disk for, before it is applied. Reads always go on. */
#pragma once

#include "proto/wire/error.h"

typedef struct af_server af_server;
typedef struct af_call af_call;
typedef struct af_world af_world;

typedef struct {
    int64_t measured_wall_ms;
    uint64_t memory_max, memory;
    bool disk_low;     /* Too little is left for a checkpoint. */
    bool journal_full; /* A batch waits to be written again. */
    bool state_full;   /* So does a checkpoint. */
    const char *cause; /* Why commands are refused; NULL while they are not. */
} af_room;

void af_room_start(af_server *server, uint64_t memory_max);
/* Measures again, now and then or at once. */
void af_room_review(af_server *server, bool at_once);
/* Fills call->error. */
bool af_room_admits(af_call *call);
/* A resend may be of a command that is applied and not yet safe, so it cannot be refused. */
bool af_room_holds_up(const af_call *call);
/* For a call that has met a full disk on its way. */
void af_room_refuse(af_call *call);
/* Whether the disk could take that much, and a checkpoint still. */
bool af_room_on_disk(const af_server *server, uint64_t bytes);
/* What may yet be allocated, as of the last measurement. */
size_t af_room_left(const af_server *server);
/* Lets a world measure that for itself, within the job or the pump that is to follow. */
void af_room_meter(const af_server *server, af_world *world);

/* True if the disk was full, and the write may be tried again. Stops the daemon at any other
 * failure. */
bool af_was_full(bool ok, const af_error *error);
