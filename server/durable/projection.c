#include "server/durable/projection.h"

#include <utlist.h>

#include "server/call/call.h"
#include "server/server.h"
#include "storage/views/views.h"

enum {
    SLICE_MS = 100,
    LAST_SLICE_MS = 3000,
    REST_MS = 100,
    BUSY_REST_MS = 1500, /* They could not keep up anyway, and the game needs the processor. */
};

void af_projection_note(af_projection *projection, int64_t started_wall_ms)
{
    projection->behind_wall_ms = AF_LESSER(projection->behind_wall_ms, started_wall_ms);
    projection->next_wall_ms = 0;
}

static void on_checkpointed(af_call *call)
{
    const af_checkpoints *round = &call->server->checkpoints;
    call->awaited = round->started_wall_ms;
    if (round->was_full)
        af_room_refuse(call);
    else
        DL_APPEND(call->server->projection.syncs, call);
}

void af_sync(af_call *call)
{
    af_checkpoints_await(call, on_checkpointed);
}

static bool slice_is_over(void *context)
{
    const af_server *server = context;
    return af_wall_ms(server) >= server->projection.until_wall_ms;
}

static void advance(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, projection.task);
    af_error error;
    server->projection.was_full = af_was_full(
        af_views_advance(&server->folder.state->database, af_wall_ms(server), slice_is_over, server,
                         &server->projection.result_wall_ms, &error),
        &error);
}

static void on_advanced(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, projection.task);
    af_projection *projection = &server->projection;
    if (!projection->was_full)
        projection->behind_wall_ms = projection->result_wall_ms;
    projection->next_wall_ms =
        af_wall_ms(server) +
        (projection->was_full || af_checkpoints_are_pressed(server) ? BUSY_REST_MS : REST_MS);
    for (af_call *call;
         (call = projection->syncs) &&
         (projection->was_full || (int64_t)call->awaited < projection->behind_wall_ms);) {
        DL_DELETE(projection->syncs, call);
        if (projection->was_full) {
            af_room_refuse(call);
        } else {
            af_call_frame_done(call);
            af_call_finish(call);
        }
    }
}

void af_projection_serve(af_server *server, bool is_last)
{
    af_projection *projection = &server->projection;
    int64_t wall_ms = af_wall_ms(server);
    /* Its rows must not take the room that is kept for checkpoints. */
    if (server->room.disk_low && !projection->syncs)
        projection->next_wall_ms = wall_ms;
    else if (is_last || projection->syncs ||
             (projection->behind_wall_ms != AF_NEVER && wall_ms >= projection->next_wall_ms)) {
        projection->until_wall_ms = wall_ms + (is_last ? LAST_SLICE_MS : SLICE_MS);
        projection->task = (af_task){.work = advance, .done = on_advanced};
        af_writer_submit(&server->checkpoints.writer, &projection->task);
    }
}
