#include "server/durable/projection.h"

#include <utlist.h>

#include "storage/views/views.h"

enum {
    SLICE_MS = 100,
    LAST_SLICE_MS = 3000,
    REST_MS = 100,
    /* Under load the views could not keep up anyway, and the game needs the processor. */
    BUSY_REST_MS = 1500,
};

void af_projection_note(af_projection *projection, int64_t started_wall_ms)
{
    projection->behind_wall_ms = AF_LESSER(projection->behind_wall_ms, started_wall_ms);
    projection->next_wall_ms = 0;
}

static void on_checkpointed(af_call *call)
{
    af_projection *projection = call->context;
    const af_checkpoints *round = projection->checkpoints;
    call->awaited = round->started_wall_ms;
    if (round->was_full)
        af_refuse_for_full_disk(call);
    else
        DL_APPEND(projection->syncs, call);
}

void af_sync(af_projection *projection, af_call *call)
{
    af_checkpoints_await(projection->checkpoints, call, on_checkpointed, projection);
}

static bool slice_is_over(void *context)
{
    const af_projection *projection = context;
    return af_wall_ms(projection->checkpoints->loop) >= projection->until_wall_ms;
}

static void advance(af_task *task)
{
    af_projection *projection = AF_OWNER(task, af_projection, task);
    af_error error;
    projection->was_full =
        af_was_full(af_views_advance(&projection->checkpoints->folder->state->database,
                                     af_wall_ms(projection->checkpoints->loop), slice_is_over,
                                     projection, &projection->result_wall_ms, &error),
                    &error);
}

static void on_advanced(af_task *task)
{
    af_projection *projection = AF_OWNER(task, af_projection, task);
    if (!projection->was_full)
        projection->behind_wall_ms = projection->result_wall_ms;
    projection->next_wall_ms =
        af_wall_ms(projection->checkpoints->loop) +
        (projection->was_full || af_checkpoints_are_pressed(projection->checkpoints) ? BUSY_REST_MS
                                                                                     : REST_MS);
    for (af_call *call;
         (call = projection->syncs) &&
         (projection->was_full || (int64_t)call->awaited < projection->behind_wall_ms);) {
        DL_DELETE(projection->syncs, call);
        if (projection->was_full) {
            af_refuse_for_full_disk(call);
        } else {
            af_call_frame_done(call);
            af_call_finish(call);
        }
    }
}

void af_projection_serve(af_projection *projection, bool is_last)
{
    int64_t wall_ms = af_wall_ms(projection->checkpoints->loop);
    /* Its rows must not take the disk space that is kept for checkpoints. */
    if (projection->checkpoints->capacity->disk_low && !projection->syncs)
        projection->next_wall_ms = wall_ms;
    else if (is_last || projection->syncs ||
             (projection->behind_wall_ms != AF_NEVER && wall_ms >= projection->next_wall_ms)) {
        projection->until_wall_ms = wall_ms + (is_last ? LAST_SLICE_MS : SLICE_MS);
        projection->task = (af_task){.work = advance, .done = on_advanced};
        af_writer_submit(&projection->checkpoints->writer, &projection->task);
    }
}
