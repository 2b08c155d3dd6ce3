/* Loads a world that another node is about to hand over, and keeps up with its journal, so that
 * taking it costs only the last few commands. Such a copy serves nobody, and is freed unless it is
 * taken soon. heirs.h is the other node's side. */
#pragma once

#include "server/call/call.h"
#include "server/os/loop.h"
#include "server/os/writer.h"
#include "storage/postgres/worlds.h"

typedef struct {
    const af_loop *loop;
    af_writer loader; /* Its own, so that no world that is waiting for its owner waits for this. */
    af_postgres postgres;
    struct af_preload *idle;
} af_preloads;

/* Answers the owner's MoveWorld once the copy has all that the database had. */
void af_preload(af_preloads *preloads, af_call *call);
/* All zeroes if there is no copy of that world. */
af_world_copy af_preloads_take(af_preloads *preloads, const char *name);
/* Frees the copies that have not been brought up to date for a while. */
void af_preloads_expire(af_preloads *preloads, int64_t wall_ms);
/* Once the loader has stopped. */
void af_preloads_free(af_preloads *preloads);
