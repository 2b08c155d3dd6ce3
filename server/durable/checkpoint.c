#include "server/durable/checkpoint.h"

#include <assert.h>
#include <utlist.h>

#include "core/engine.h"
#include "server/durable/projection.h"
#include "server/durable/purge.h"
#include "server/os/log.h"
#include "storage/views/views.h"

enum {
    CHUNK_BYTES = 1 << 20,
    CHUNKS_IN_FLIGHT = 4,
    ROUND_BYTES =
        32 << 20, /* Of snapshots that no call has asked for, since a call waits for it. */

    REST_MS = 2000, /* Between rounds that nothing presses for. */
    LOOK_MS = 100,
    STOP_PATIENCE_MS = 2000,
    OPEN_BATCH_BYTES_MAX = 32 << 20,
};

typedef struct {
    af_task task;
    af_state *state;
    int64_t since_wall_ms;
    uint64_t world;
    char *name;              /* NULL drops the world. */
    af_snapshots *snapshots; /* A cluster's database, where it also goes; or NULL. */
    af_snapshot_piece content;
} chunk;

bool af_checkpoints_are_congested(const af_checkpoints *round)
{
    return !round->capacity->shortage && (round->commits->open.bytes.size > OPEN_BATCH_BYTES_MAX ||
                                          (round->capacity->is_checkpointing &&
                                           round->capacity->memory > round->capacity->memory_max));
}

static void write_chunk(af_task *task)
{
    chunk *piece = (chunk *)task;
    af_reader records = {piece->content.records.bytes, piece->content.records.size};
    if (piece->name && piece->state)
        af_state_write(piece->state, piece->since_wall_ms, piece->world, piece->name, records);
    else if (!piece->name)
        af_state_drop(piece->state, piece->world);
    if (piece->content.label.epoch)
        af_snapshots_add(piece->snapshots, &piece->content.label, records);
    af_buffer_free(&piece->content.records);
}

static void on_chunk_written(af_task *task)
{
    free(((chunk *)task)->name);
    free(task);
}

static chunk *new_chunk(const af_checkpoints *round, uint64_t world)
{
    chunk *piece = af_alloc(sizeof *piece);
    *piece = (chunk){.task = {.work = write_chunk, .done = on_chunk_written},
                     .state = round->folder->state,
                     .snapshots = round->placement->snapshots,
                     .world = world};
    return piece;
}

static void leave_round(af_checkpoints *round, af_host *host)
{
    if (host->prev_in_round)
        DL_DELETE2(round->remaining, host, prev_in_round, next_in_round);
    host->prev_in_round = NULL;
    host->is_in_snapshot = false;
}

/* False if it has to wait for others. */
static bool begin_snapshot(af_checkpoints *round, af_host *host)
{
    const af_saving *saving = &host->saving;
    uint64_t asked = saving->asked;
    bool skips_state =
        round->placement->snapshots && !saving->must_reach_state &&
        (round->loop->stopping || asked || saving->is_pressed || round->capacity->log_is_held);
    if (!asked && round->begun_bytes >= ROUND_BYTES)
        return false;
    af_snapshot_plan plan =
        af_saving_plan(host, skips_state, af_large_snapshots_changes_max(&round->large, host));
    bool is_large = af_snapshot_is_large(&round->large, plan);
    if (is_large && !af_large_snapshots_have_room(&round->large, asked))
        return false;
    af_saving_begin(host, plan);
    if (is_large)
        af_large_snapshot_begin(&round->large, round->commits, host, plan, asked);
    else
        round->begun_bytes += plan.bytes;
    return true;
}

/* The time of the first change that its snapshot in this round holds. */
static int64_t first_change_wall_ms(const af_checkpoints *round, const af_host *host)
{
    int64_t since_wall_ms = host->saving.taken.since_wall_ms;
    return since_wall_ms ? AF_LESSER(since_wall_ms, round->started_wall_ms)
                         : round->started_wall_ms;
}

static void take_piece(af_checkpoints *round, af_host *host)
{
    chunk *piece = new_chunk(round, host->id);
    piece->name = af_copy_text(host->name);
    piece->state = host->saving.skips_state ? NULL : piece->state;
    piece->since_wall_ms = first_change_wall_ms(round, host);
    piece->content = af_saving_take(host, CHUNK_BYTES);
    if (!host->is_in_snapshot)
        leave_round(round, host);
    af_writer_submit(&round->writer, &piece->task);
}

void af_checkpoints_visit(af_checkpoints *round, af_host *host)
{
    af_large_snapshot *large = af_large_snapshot_of(&round->large, host);
    /* Begun during a round, a snapshot would keep its world's long jobs waiting for other worlds.
     */
    bool may_begin = !round->stage && !round->finished && !round->commits->read_only;
    if (large)
        af_large_snapshot_visit(large);
    else if (host->prev_in_round)
        take_piece(round, host);
    else if (may_begin && af_saving_may_begin(host) && begin_snapshot(round, host))
        round->look_wall_ms = 0;
    else
        af_pacing_measure(host, af_wall_ms(round->loop));
}

bool af_checkpoints_keep_up(const af_checkpoints *round, const af_host *host)
{
    const af_large_snapshot *large = af_large_snapshot_of(&round->large, host);
    return large && large->is_busy;
}

void af_checkpoints_forget(af_checkpoints *round, af_host *host)
{
    if (host->id) {
        leave_round(round, host);
        af_large_snapshots_forget(&round->large, host);
        af_archive_drop(round->archive, host);
        round->capacity->journal_bytes -= host->saving.tail.bytes + host->saving.taken.bytes;
        round->purges->has_dropped = true;
        AF_PUSH(&round->dropped) = host->id;
    }
    host->saving = (af_saving){0};
    host->id = host->claim.epoch = 0;
}

void af_checkpoints_drop(af_checkpoints *round, af_host *host)
{
    af_commit_drop(round->commits, host);
    af_checkpoints_forget(round, host);
}

void af_checkpoints_await(af_checkpoints *round, af_call *call, af_then *then, void *context)
{
    af_call_set_then(call, then, context);
    af_waiters_add(&round->waiters, call, round->commits, round->hosts, &round->large);
    round->look_wall_ms = 0;
}

/* Whether it has a snapshot for the next round to take. */
static bool is_ready(const af_checkpoints *round, const af_host *host)
{
    const af_large_snapshot *large = af_large_snapshot_of(&round->large, host);
    return host->saving.is_open && (!large || large->is_written);
}

/* Begins the snapshots that can begin. True if any is ready for a round. */
static bool begin_snapshots(af_checkpoints *round, bool is_rested)
{
    bool any = false;
    for (af_host *host = round->hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        if (round->is_last && af_host_has_changed(host) &&
            (!saving->skips_state || saving->tail.batch))
            saving->is_due = true;
        if (af_saving_may_begin(host) && (is_rested || saving->asked || saving->is_pressed))
            begin_snapshot(round, host);
        any |= is_ready(round, host);
    }
    return any;
}

/* Puts the ready snapshots in the round, and works out what the state will then lack. */
static void plan_round(af_checkpoints *round)
{
    round->covered_batch = round->last_batch = round->commits->last;
    round->standings.count = round->begun_bytes = 0;
    round->owes_purge = round->for_sync = false;
    for (af_host *host = round->hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        bool is_in = saving->is_in_round = is_ready(round, host);
        uint64_t batch = is_in ? saving->tail.batch : af_saving_first_batch(saving);
        int64_t lag_ms = is_in ? saving->tail.since_wall_ms : af_saving_lag_ms(saving);
        if (is_in)
            DL_APPEND2(round->remaining, host, prev_in_round, next_in_round);
        if (batch)
            round->covered_batch = AF_LESSER(round->covered_batch, batch - 1);
        if (is_in || lag_ms != saving->noted_lag_ms)
            AF_PUSH(&round->standings) = (af_standing){.world = host->id, .since_wall_ms = lag_ms};
        saving->noted_lag_ms = lag_ms;
        round->owes_purge |= saving->purge_position > 0;
        round->purges->owed |= saving->purge_position && is_in && !saving->skips_state;
    }
    for (const af_call *call = round->waiters.claimed; call; call = call->next) {
        round->for_sync |= call->request->kind_case == AF_REQUEST__KIND_SYNC;
        round->purges->owed |= call->erases;
    }
}

static void begin_round(af_checkpoints *round, int64_t wall_ms)
{
    assert(round->stage == AF_ROUND_NONE && !round->remaining && !round->waiters.claimed);
    round->look_wall_ms = wall_ms + LOOK_MS;
    bool is_rested = round->is_last || wall_ms >= round->next_wall_ms;
    if (round->was_full && !is_rested)
        return;
    bool is_pressed = begin_snapshots(round, is_rested);
    af_waiters_claim(&round->waiters, round->hosts, &round->large);
    bool is_awaited = round->waiters.claimed;
    if (!is_pressed && !is_awaited && !is_rested)
        return;
    plan_round(round);
    round->for_purge = round->purges->owed && (is_awaited || !round->capacity->log_is_held);
    round->owes_purge |= round->purges->owed;
    round->with_tokens = round->tokens->changed;
    if (!round->standings.count && !round->dropped.count && !is_awaited && !round->with_tokens &&
        !af_ledger_has_news(&round->ledger) && !round->was_full &&
        round->covered_batch == round->commits->covered &&
        !(round->for_purge && round->next_wall_ms != AF_NEVER))
        return;
    round->purges->has_dropped &= !round->for_purge;
    round->stage = AF_ROUND_SNAPSHOTTING;
    round->started_wall_ms = AF_GREATER(wall_ms, round->started_wall_ms + 1);
    round->tokens->changed = false;
    if (round->with_tokens)
        af_tokens_encode(round->tokens, &round->encoded_tokens);
}

/* True if there is more to take at once. */
static bool take_snapshots(af_checkpoints *round)
{
    af_host *host = round->remaining;
    while (host && host->is_in_snapshot && !af_saving_may_take(host))
        host = host->next_in_round;
    if (host && !host->is_in_snapshot) {
        af_large_snapshot_submit(af_large_snapshot_of(&round->large, host), &round->writer,
                                 first_change_wall_ms(round, host));
        leave_round(round, host);
        return true;
    }
    if (host && round->writer.pending < CHUNKS_IN_FLIGHT) {
        take_piece(round, host);
        /* Worlds take turns, so that a small one is soon free for long jobs again. */
        if (host->is_in_snapshot && host->next_in_round) {
            DL_DELETE2(round->remaining, host, prev_in_round, next_in_round);
            DL_APPEND2(round->remaining, host, prev_in_round, next_in_round);
        }
        return true;
    }
    if (round->remaining)
        return false;
    AF_EACH (world, &round->dropped)
        af_writer_submit(&round->writer, &new_chunk(round, *world)->task);
    round->dropped_written = round->dropped.count;
    /* The state is never ahead of the journal. */
    round->awaited_batch = af_commits_head(round->commits);
    round->stage = AF_ROUND_AWAITING_JOURNAL;
    return true;
}

static void commit(af_task *task)
{
    af_checkpoints *round = AF_OWNER(task, af_checkpoints, task);
    af_state *state = round->folder->state;
    af_error error;
    if (round->placement->snapshots)
        af_snapshots_seal(round->placement->snapshots);
    if (round->with_tokens)
        af_state_write_tokens(state,
                              (af_reader){round->encoded_tokens.bytes, round->encoded_tokens.size});
    af_state_add_erasures(state, &round->ledger.storing);
    AF_EACH (standing, &round->standings) {
        af_state_write_lag(state, standing->world, standing->since_wall_ms);
        standing->files = af_state_measure_files(state, standing->world);
    }
    if (round->for_sync)
        af_views_mark_inexact(&state->database, round->started_wall_ms);
    round->was_full = af_was_full(
        af_state_commit(state, round->covered_batch, round->owes_purge, &error), &error);
    /* A change of tokens goes into state.db itself at once. It is not journalled, so if the
     * write-ahead log were lost nothing would show that a revocation had gone with it. */
    if (round->with_tokens && !round->was_full) {
        af_database_empty_log(&state->database);
        af_was_full(af_database_ok(&state->database, &error), &error);
    }
    af_buffer_free(&round->encoded_tokens);
}

static void end_snapshots(af_checkpoints *round)
{
    /* These are in the hosts' order, and some of their worlds may have gone. */
    const af_standing *standing = round->standings.items;
    for (af_host *host = round->hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        if (round->was_full && host->id)
            saving->noted_lag_ms = -1;
        if (!saving->is_in_round)
            continue;
        while (standing->world != host->id)
            standing++;
        if (!round->was_full) {
            round->capacity->journal_bytes -= saving->taken.bytes;
            if (!saving->skips_state)
                af_large_snapshots_note_files(&round->large, host, standing->files);
        }
        af_saving_end(host, !round->was_full);
    }
}

static void undo_round(af_checkpoints *round)
{
    if (round->loop->stopping)
        af_die("the disk is full, so the last checkpoint could not be written");
    round->tokens->changed |= round->with_tokens;
}

static void complete_round(af_checkpoints *round)
{
    assert(round->commits->covered <= round->covered_batch);
    round->commits->covered = round->covered_batch;
    round->dropped.count -= round->dropped_written;
    if (round->dropped.count)
        memmove(round->dropped.items, round->dropped.items + round->dropped_written,
                round->dropped.count * sizeof(uint64_t));
    af_projection_note(round->projection, round->started_wall_ms);
    af_commits_trim(round->commits);
}

static void on_committed(af_task *task)
{
    af_checkpoints *round = AF_OWNER(task, af_checkpoints, task);
    int64_t wall_ms = af_wall_ms(round->loop);
    assert(round->stage == AF_ROUND_COMMITTING);
    round->stage = AF_ROUND_NONE;
    round->capacity->is_checkpointing = round->large.open;
    /* A stop tries a purge only once. */
    round->next_wall_ms = round->is_last ? AF_NEVER : wall_ms + REST_MS;
    round->look_wall_ms = round->pacing.next_wall_ms = 0;
    end_snapshots(round);
    af_ledger_end_store(&round->ledger, !round->was_full);
    (round->was_full ? undo_round : complete_round)(round);
    round->capacity->state_full = round->was_full;
    af_capacity_review(round->capacity, true);
    af_upkeep_note(&round->upkeep);
    af_waiters_release(&round->waiters);
    if (round->for_purge)
        af_purge_start(round->purges, !round->was_full);
}

/* A job that is given up was never journalled or answered, so its client sends it again. */
static bool may_stop(af_checkpoints *round, int64_t wall_ms)
{
    const af_hosts *hosts = round->hosts;
    if (!round->loop->stopping || round->commits->durable != af_commits_head(round->commits))
        return false;
    for (const af_host *host = hosts->by_name; host; host = host->hh.next)
        if (host->is_captured && !host->away) /* Its last snapshot could not begin yet. */
            return false;
    if (!hosts->calls->open && !hosts->away)
        return true;
    round->stopping_wall_ms = round->stopping_wall_ms ? round->stopping_wall_ms : wall_ms;
    if (!hosts->away || hosts->due || wall_ms - round->stopping_wall_ms < STOP_PATIENCE_MS)
        return false;
    size_t long_away = 0;
    for (const af_host *host = hosts->by_name; host; host = host->hh.next)
        long_away += af_host_is_long_away(host, wall_ms);
    return round->abandons_jobs = long_away == hosts->away;
}

/* While the state's thread is free. */
static void serve_between_rounds(af_checkpoints *round, int64_t wall_ms)
{
    round->is_last = round->is_last || may_stop(round, wall_ms);
    if (!round->is_last && af_upkeep_serve_state(&round->upkeep, &round->writer, wall_ms))
        return;
    /* The views get their chance between two rounds, however busy the daemon is. */
    if (round->is_last || (wall_ms >= round->look_wall_ms && !round->projection->has_news))
        begin_round(round, wall_ms);
    if (round->stage != AF_ROUND_NONE || (round->is_last && round->large.open))
        return;
    /* A node that stops wipes its folder, so its views need no last slice. */
    if (!round->is_last || !round->placement->snapshots)
        af_projection_serve(round->projection, round->is_last);
    if ((round->finished = round->is_last))
        af_large_snapshots_stop(&round->large);
}

/* True if there is more to do at once. */
static bool serve_round(af_checkpoints *round, int64_t wall_ms)
{
    if (round->stage == AF_ROUND_SNAPSHOTTING)
        return take_snapshots(round);
    if (round->stage == AF_ROUND_AWAITING_JOURNAL &&
        round->commits->durable >= round->awaited_batch) {
        round->stage = AF_ROUND_AWAITING_HISTORY;
        round->awaited_flush = af_archive_flush(round->archive);
    }
    if (round->stage == AF_ROUND_AWAITING_HISTORY && round->archive->done >= round->awaited_flush) {
        round->stage = AF_ROUND_COMMITTING;
        af_ledger_begin_store(&round->ledger);
        round->task = (af_task){.work = commit, .done = on_committed};
        af_writer_submit(&round->writer, &round->task);
    }
    if (round->stage != AF_ROUND_NONE || round->writer.pending || round->purges->running ||
        round->finished)
        return false;
    serve_between_rounds(round, wall_ms);
    return round->stage != AF_ROUND_NONE || (!round->writer.pending && !round->look_wall_ms);
}

bool af_checkpoints_serve(af_checkpoints *round)
{
    int64_t wall_ms = af_wall_ms(round->loop);
    if (round->commits->read_only) {
        round->finished = round->finished || may_stop(round, wall_ms);
        return false;
    }
    af_pacing_review(&round->pacing, &round->large, wall_ms);
    if (round->large.has_news)
        round->look_wall_ms = 0;
    round->large.has_news = false;
    round->projection->must_yield = round->waiters.requested || !round->look_wall_ms ||
                                    round->pacing.held || round->loop->stopping;
    af_upkeep_serve_journal(&round->upkeep, round->hosts, wall_ms);
    bool has_more = serve_round(round, wall_ms);
    has_more |= af_large_snapshots_serve(&round->large);
    round->capacity->is_checkpointing = round->stage || round->large.open;
    return has_more;
}

void af_checkpoints_free(af_checkpoints *round)
{
    af_erasures_free(&round->ledger.all);
    af_erasures_free(&round->ledger.storing);
    free(round->dropped.items);
    free(round->standings.items);
    free(round->upkeep.stored.items);
    af_map_free(&round->large.spare_kb);
    free(round->purges->worlds.items);
    free(round->projection->marks.items);
}
