#include "server/durable/projection.h"

#include <utlist.h>

enum {
    SLICE_MS = 100,
    /* Rows that lie far apart in an index share its pages only within one transaction, and only
     * while the cache holds them. So a backlog is worked off in long slices. */
    LONG_SLICE_MS = 1500,
    SPARE_MEMORY_BYTES = 512 << 20,
    LAST_SLICE_MS = 3000,
    REST_MS = 100,
    FULL_REST_MS = 1500,

    QUIET_MS = 2000,
    BUDGET_BYTES_PER_MS = 1000,
    CREDIT_MS = 8000, /* So that a small game's bursts are shown at once. */
    SLICE_BYTES = 2 << 20,
    ROWS_MIN = 16,
    NO_WORLD = AF_WORLD_ID_MAX - 1, /* Ids are counted from 1, so this has no marks. */
};

void af_projection_note(af_projection *projection, int64_t started_wall_ms)
{
    projection->behind_wall_ms = AF_LESSER(projection->behind_wall_ms, started_wall_ms);
    projection->next_wall_ms = 0;
    projection->has_news = true;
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
    call->origin = *call->request->sync->only ? call->request->sync->only : NULL;
    af_checkpoints_await(projection->checkpoints, call, on_checkpointed, projection);
}

static int64_t rows_written(const af_projection *projection)
{
    return sqlite3_total_changes64(projection->checkpoints->folder->state->database.sqlite) -
           projection->rows_before;
}

static bool slice_is_over(void *context)
{
    const af_projection *projection = context;
    int64_t until_wall_ms =
        projection->must_yield ? projection->until_wall_ms : projection->longest_wall_ms;
    return af_wall_ms(projection->checkpoints->loop) >= until_wall_ms ||
           (projection->is_charged && rows_written(projection) >= projection->rows_max);
}

static void advance(af_task *task)
{
    af_projection *projection = AF_OWNER(task, af_projection, task);
    af_views_slice *slice = &projection->slice;
    af_error error;
    projection->rows_before += rows_written(projection);
    slice->enough = slice_is_over;
    slice->context = projection;
    af_state *state = projection->checkpoints->folder->state;
    af_state_size_cache(state, projection->borrows_memory);
    int64_t wall_ms = af_wall_ms(projection->checkpoints->loop);
    projection->was_full =
        af_was_full(af_views_advance(&state->database, wall_ms, slice, &error), &error);
    af_state_size_cache(state, false);
    AF_EACH (mark, &projection->marks)
        mark->oldest_wall_ms = mark->world ? af_views_oldest_mark(&state->database, mark->world)
                                           : slice->oldest_wall_ms;
    projection->was_full |= af_was_full(af_database_ok(&state->database, &error), &error);
    /* What a row costs depends on how far apart the rows lie, so it is learnt from each slice. */
    int64_t rows = rows_written(projection);
    if (slice->bytes && (rows >= projection->rows_max || slice->bytes > SLICE_BYTES))
        projection->rows_max =
            AF_LESSER(2 * projection->rows_max, rows * SLICE_BYTES / (int64_t)slice->bytes);
}

static void on_advanced(af_task *task)
{
    af_projection *projection = AF_OWNER(task, af_projection, task);
    int64_t wall_ms = af_wall_ms(projection->checkpoints->loop);
    if (!projection->was_full)
        projection->behind_wall_ms = projection->slice.oldest_wall_ms;
    if (projection->is_charged)
        projection->repaid_wall_ms = AF_GREATER(projection->repaid_wall_ms, wall_ms - CREDIT_MS) +
                                     (int64_t)(projection->slice.bytes / BUDGET_BYTES_PER_MS);
    projection->next_wall_ms = wall_ms + (projection->was_full ? FULL_REST_MS : REST_MS);
    af_upkeep_note(&projection->checkpoints->upkeep);
    af_call *next = projection->syncs;
    AF_EACH (mark, &projection->marks) {
        af_call *call = next;
        next = call->next;
        if (!projection->was_full && (int64_t)call->awaited >= mark->oldest_wall_ms)
            continue;
        DL_DELETE(projection->syncs, call);
        if (projection->was_full) {
            af_refuse_for_full_disk(call);
        } else {
            af_call_frame_done(call);
            af_call_finish(call);
        }
    }
}

/* True if a sync waits for one world only. */
static bool list_marks(af_projection *projection)
{
    bool any = false;
    projection->marks.count = 0;
    for (const af_call *call = projection->syncs; call; call = call->next) {
        const af_host *host =
            call->origin ? af_host_find(projection->checkpoints->hosts, call->origin) : NULL;
        uint64_t world = host && host->id ? host->id : call->origin ? NO_WORLD : 0;
        AF_PUSH(&projection->marks) = (af_world_mark){.world = world};
        any |= world;
    }
    return any;
}

void af_projection_serve(af_projection *projection, bool is_last)
{
    af_checkpoints *checkpoints = projection->checkpoints;
    int64_t wall_ms = af_wall_ms(checkpoints->loop);
    bool is_charged = !is_last && !projection->syncs &&
                      wall_ms - checkpoints->commits->command_wall_ms < QUIET_MS;
    /* Its rows must not take the disk space that is kept for checkpoints. */
    bool has_room = !checkpoints->capacity->disk_low && !checkpoints->capacity->log_is_held;
    bool is_due = projection->behind_wall_ms != AF_NEVER && wall_ms >= projection->next_wall_ms &&
                  checkpoints->upkeep.state.result != AF_TIDY_MORE &&
                  (!is_charged || wall_ms >= projection->repaid_wall_ms);
    projection->has_news = false;
    if (!projection->syncs && !(has_room && (is_last || is_due)))
        return;
    projection->is_charged = is_charged;
    projection->rows_max = AF_GREATER(projection->rows_max, ROWS_MIN);
    projection->until_wall_ms = wall_ms + (is_last ? LAST_SLICE_MS : SLICE_MS);
    bool is_brief = list_marks(projection) || is_charged || is_last || !has_room;
    projection->longest_wall_ms = is_brief ? projection->until_wall_ms : wall_ms + LONG_SLICE_MS;
    projection->borrows_memory =
        !is_charged && af_capacity_memory_left(checkpoints->capacity) > SPARE_MEMORY_BYTES;
    projection->task = (af_task){.work = advance, .done = on_advanced};
    af_writer_submit(&checkpoints->writer, &projection->task);
}
