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
    char *name; /* NULL drops the world. */
    af_buffer records;
    af_snapshots *snapshots; /* A cluster's database, where it also goes; or NULL. */
    af_piece_label label;
} chunk;

bool af_checkpoints_are_congested(const af_checkpoints *round)
{
    return !round->capacity->shortage &&
           (round->commits->open.bytes.size > OPEN_BATCH_BYTES_MAX ||
            (round->stage && round->capacity->memory > round->capacity->memory_max));
}

static void write_chunk(af_task *task)
{
    chunk *piece = (chunk *)task;
    if (piece->name && piece->state)
        af_state_write(piece->state, piece->since_wall_ms, piece->world, piece->name,
                       (af_reader){piece->records.bytes, piece->records.size});
    else if (!piece->name)
        af_state_drop(piece->state, piece->world);
    if (piece->snapshots)
        af_snapshots_add(piece->snapshots, &piece->label,
                         (af_reader){piece->records.bytes, piece->records.size});
    af_buffer_free(&piece->records);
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
                     .since_wall_ms = round->started_wall_ms,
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

/* True if the snapshot is to hold every page, which lets the cluster's database shed the older
 * pieces. What it keeps thus stays under twice the size of the world, for at most twice the
 * writing. A world that is halted for a move writes as little as it can. */
static bool begin_claimed_snapshot(af_host *host)
{
    af_claim *claim = &host->claim;
    uint64_t changes =
        (host->halted ? 0 : claim->changed_bytes) + af_snapshot_estimate(host->world, false);
    bool is_whole = host->needs_whole_snapshot || changes > claim->whole_bytes;
    if (is_whole) {
        claim->first_piece = claim->pieces + 1;
        claim->whole_bytes = claim->changed_bytes = 0;
    }
    claim->is_whole = is_whole;
    return is_whole;
}

static af_piece_label label_piece(af_host *host, size_t size, bool is_last)
{
    af_claim *claim = &host->claim;
    if (claim->is_whole)
        claim->whole_bytes += size;
    else
        claim->changed_bytes += size;
    return (af_piece_label){claim->epoch,       ++claim->pieces,       is_last,
                            claim->first_piece, host->saving.position, host->summary.characters};
}

static bool may_begin(const af_host *host)
{
    const af_saving *saving = &host->saving;
    return (saving->asked || saving->is_due) && !saving->is_open && !host->away &&
           !host->is_being_forked;
}

static void begin_snapshot(af_checkpoints *round, af_host *host)
{
    af_saving *saving = &host->saving;
    bool skips_state = round->placement->snapshots && !saving->must_reach_state &&
                       (round->loop->stopping || saving->asked || saving->is_pressed ||
                        round->capacity->log_is_held);
    host->needs_whole_snapshot |= saving->skips_state && !skips_state;
    if (host->claim.epoch ? begin_claimed_snapshot(host) : host->needs_whole_snapshot)
        af_snapshot_again(host->world);
    af_snapshot_begin(host->world, false);
    host->is_in_snapshot = saving->is_open = true;
    host->needs_whole_snapshot = host->summary.changed = false;
    saving->skips_state = skips_state;
    saving->position = host->summary.header.position;
    if (host->summary.guests) /* Only a later snapshot can be free of what they brought. */
        saving->carried_position = saving->position + 1;
    saving->taken = saving->tail;
    saving->tail = (af_tail){.since_wall_ms = skips_state ? saving->taken.since_wall_ms : 0};
    saving->is_due = saving->is_pressed = saving->must_reach_state = false;
    saving->asked = saving->estimate = 0;
    saving->changed_wall_ms = 0;
}

static void take_piece(af_checkpoints *round, af_host *host)
{
    chunk *piece = new_chunk(round, host->id);
    piece->name = af_copy_text(host->name);
    piece->state = host->saving.skips_state ? NULL : piece->state;
    if (host->saving.taken.since_wall_ms)
        piece->since_wall_ms = AF_LESSER(piece->since_wall_ms, host->saving.taken.since_wall_ms);
    if (af_snapshot_take(host->world, CHUNK_BYTES, &piece->records))
        leave_round(round, host);
    if (host->claim.epoch) {
        piece->snapshots = round->placement->snapshots;
        piece->label = label_piece(host, piece->records.size, !host->is_in_snapshot);
    }
    af_writer_submit(&round->writer, &piece->task);
}

void af_checkpoints_visit(af_checkpoints *round, af_host *host)
{
    if (host->prev_in_round) {
        take_piece(round, host);
    } else if (may_begin(host) && !round->stage && !round->commits->read_only) {
        /* Begun during a round, it would keep its world's long jobs waiting for other worlds. */
        begin_snapshot(round, host);
        round->look_wall_ms = 0;
    } else {
        af_pacing_measure(host, af_wall_ms(round->loop));
    }
}

void af_checkpoints_forget(af_checkpoints *round, af_host *host)
{
    if (host->id) {
        leave_round(round, host);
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

static const af_host *origin_of(const af_checkpoints *round, const af_call *call)
{
    return call->origin ? af_host_find(round->hosts, call->origin) : NULL;
}

/* A name leaves a world only with a traveller, or by an erase that reaches the other world too.
 * With no origin here, as on another node of a cluster, that cannot be ruled out. */
static bool may_have_carried(const af_host *origin, const af_host *host)
{
    return (!origin || origin->summary.header.moves || origin->summary.guests) &&
           host->saving.carried_position;
}

/* Up to which position the call needs that world's snapshot; 0 if it needs none. */
static uint64_t position_needed(const af_call *call, const af_host *origin, const af_host *host)
{
    AfRequest__KindCase kind = call->request->kind_case;
    bool is_needed = host == origin || kind == AF_REQUEST__KIND_SYNC ||
                     kind == AF_REQUEST__KIND_BACKUP ||
                     (call->erases && may_have_carried(origin, host));
    return is_needed ? host->summary.header.position : 0;
}

static bool must_wait(const af_checkpoints *round, const af_call *call, int64_t wall_ms)
{
    const af_host *origin = origin_of(round, call);
    bool is_backup = call->request->kind_case == AF_REQUEST__KIND_BACKUP;
    for (const af_host *host = round->hosts->by_name; host; host = host->hh.next)
        if (host->saving.asked && host->saving.asked <= call->awaited &&
            position_needed(call, origin, host) &&
            !(is_backup && af_host_is_long_away(host, wall_ms))) /* It has the journal too. */
            return true;
    return false;
}

void af_checkpoints_await(af_checkpoints *round, af_call *call, af_then *then, void *context)
{
    const af_host *origin = origin_of(round, call);
    bool is_sync = call->request->kind_case == AF_REQUEST__KIND_SYNC;
    /* Only a sync has any use for a snapshot that stays in the log. */
    bool spares_state = round->capacity->log_is_held && !is_sync;
    if (spares_state && call->erases && call->job.reply.kind_case == AF_REPLY__KIND_PUBLISHED)
        call->job.reply.published->erase_pending = true;
    call->awaited = ++round->asks;
    for (af_host *host = round->hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        uint64_t position = host->id ? position_needed(call, origin, host) : 0;
        if (call->erases)
            saving->purge_position = AF_GREATER(saving->purge_position, position);
        /* A cluster's database sheds the older pieces only after a whole snapshot. */
        host->needs_whole_snapshot |=
            call->erases && position && host != origin && host->claim.epoch;
        if (position && af_host_has_changed(host) &&
            (!spares_state || round->placement->snapshots)) {
            saving->asked = saving->asked ? saving->asked : call->awaited;
            saving->must_reach_state |= (is_sync || call->erases) && !spares_state;
        }
    }
    af_call_set_then(call, then, context);
    DL_APPEND(round->requested, call);
    round->look_wall_ms = 0;
}

/* Begins the snapshots that can begin. True if one is open that cannot wait for the rest to end. */
static bool begin_snapshots(af_checkpoints *round, bool is_rested)
{
    bool any = false;
    for (af_host *host = round->hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        if (round->is_last && af_host_has_changed(host) &&
            (!saving->skips_state || saving->tail.batch))
            saving->is_due = true;
        if (may_begin(host) && (is_rested || saving->asked || saving->is_pressed))
            begin_snapshot(round, host);
        any |= saving->is_open;
    }
    return any;
}

static void claim_calls(af_checkpoints *round, int64_t wall_ms)
{
    af_call *call, *next;
    round->for_sync = false;
    DL_FOREACH_SAFE (round->requested, call, next) {
        if (must_wait(round, call, wall_ms))
            continue;
        DL_DELETE(round->requested, call);
        DL_APPEND(round->claimed, call);
        round->for_sync |= call->request->kind_case == AF_REQUEST__KIND_SYNC;
        round->purges->owed |= call->erases;
    }
}

/* Puts the open snapshots in the round, and works out what the state will then lack. */
static void plan_round(af_checkpoints *round)
{
    round->covered_batch = round->last_batch = round->commits->last;
    round->lags.count = 0;
    round->owes_purge = false;
    for (af_host *host = round->hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        if ((saving->is_in_round = saving->is_open))
            DL_APPEND2(round->remaining, host, prev_in_round, next_in_round);
        if (saving->tail.batch)
            round->covered_batch = AF_LESSER(round->covered_batch, saving->tail.batch - 1);
        if (saving->is_open || saving->tail.since_wall_ms != saving->noted_lag_ms)
            AF_PUSH(&round->lags) = (af_lag){host->id, saving->tail.since_wall_ms};
        saving->noted_lag_ms = saving->tail.since_wall_ms;
        round->owes_purge |= saving->purge_position > 0;
        round->purges->owed |= saving->purge_position && saving->is_open && !saving->skips_state;
    }
}

static void begin_round(af_checkpoints *round, int64_t wall_ms)
{
    assert(round->stage == AF_ROUND_NONE && !round->remaining && !round->claimed);
    round->look_wall_ms = wall_ms + LOOK_MS;
    bool is_rested = round->is_last || wall_ms >= round->next_wall_ms;
    if (round->was_full && !is_rested)
        return;
    bool is_pressed = begin_snapshots(round, is_rested);
    claim_calls(round, wall_ms);
    if (!is_pressed && !round->claimed && !is_rested)
        return;
    plan_round(round);
    round->for_purge = round->purges->owed && (round->claimed || !round->capacity->log_is_held);
    round->owes_purge |= round->purges->owed;
    round->with_tokens = round->tokens->changed;
    if (!round->lags.count && !round->dropped.count && !round->claimed && !round->with_tokens &&
        !round->was_full && round->covered_batch == round->commits->covered &&
        !(round->for_purge && round->next_wall_ms != AF_NEVER))
        return;
    round->purges->has_dropped &= !round->for_purge;
    round->stage = AF_ROUND_SNAPSHOTTING;
    round->capacity->is_checkpointing = true;
    round->started_wall_ms = AF_GREATER(wall_ms, round->started_wall_ms + 1);
    round->tokens->changed = false;
    if (round->with_tokens)
        af_tokens_encode(round->tokens, &round->encoded_tokens);
}

/* True if there is more to take at once. */
static bool take_snapshots(af_checkpoints *round)
{
    af_host *host = round->remaining;
    while (host && host->away && !host->is_paused)
        host = host->next_in_round;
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
    AF_EACH (lag, &round->lags)
        af_state_write_lag(state, lag->world, lag->since_wall_ms);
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

/* Nothing is lost, as the journal is not trimmed. */
static void undo_snapshot(af_host *host)
{
    af_saving *saving = &host->saving;
    af_tail both = saving->taken.batch ? saving->taken : saving->tail;
    both.bytes = saving->taken.bytes + saving->tail.bytes;
    both.spent_ns = saving->taken.spent_ns + saving->tail.spent_ns;
    if (saving->taken.since_wall_ms)
        both.since_wall_ms = saving->taken.since_wall_ms;
    saving->tail = both;
    saving->asked = 1; /* Any call that waits may have counted on it. */
    saving->must_reach_state |= !saving->skips_state;
    host->needs_whole_snapshot = true;
}

static void end_snapshots(af_checkpoints *round)
{
    for (af_host *host = round->hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        if (round->was_full && host->id)
            saving->noted_lag_ms = -1;
        if (!saving->is_in_round)
            continue;
        if (round->was_full) {
            undo_snapshot(host);
        } else {
            round->capacity->journal_bytes -= saving->taken.bytes;
            saving->stored_position =
                saving->skips_state ? saving->stored_position : saving->position;
            saving->lead_ms = (int64_t)(saving->tail.spent_ns / AF_NS_PER_MS);
        }
        saving->taken = (af_tail){0};
        saving->is_open = saving->is_in_round = false;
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
    round->capacity->is_checkpointing = false;
    /* A stop tries a purge only once. */
    round->next_wall_ms = round->is_last ? AF_NEVER : wall_ms + REST_MS;
    round->look_wall_ms = round->pacing.next_wall_ms = 0;
    end_snapshots(round);
    (round->was_full ? undo_round : complete_round)(round);
    round->capacity->state_full = round->was_full;
    af_capacity_review(round->capacity, true);
    af_upkeep_note(&round->upkeep);
    af_call *claimed = round->claimed, *call, *next;
    round->claimed = NULL;
    DL_FOREACH_SAFE (claimed, call, next)
        call->then(call);
    if (round->for_purge)
        af_purge_start(round->purges, !round->was_full);
}

/* A job that is given up was never journalled or answered, so its client sends it again. */
static bool may_stop(af_checkpoints *round, int64_t wall_ms)
{
    const af_hosts *hosts = round->hosts;
    if (!round->loop->stopping || round->commits->durable != af_commits_head(round->commits))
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
    if (round->stage != AF_ROUND_NONE)
        return;
    /* A node that stops wipes its folder, so its views need no last slice. */
    if (!round->is_last || !round->placement->snapshots)
        af_projection_serve(round->projection, round->is_last);
    round->finished = round->is_last;
}

bool af_checkpoints_serve(af_checkpoints *round)
{
    int64_t wall_ms = af_wall_ms(round->loop);
    if (round->commits->read_only) {
        round->finished = round->finished || may_stop(round, wall_ms);
        return false;
    }
    af_pacing_review(&round->pacing, wall_ms);
    round->projection->must_yield =
        round->requested || !round->look_wall_ms || round->pacing.held || round->loop->stopping;
    af_upkeep_serve_journal(&round->upkeep, wall_ms);
    if (round->stage == AF_ROUND_SNAPSHOTTING)
        return take_snapshots(round);
    if (round->stage == AF_ROUND_AWAITING_JOURNAL &&
        round->commits->durable >= round->awaited_batch) {
        round->stage = AF_ROUND_COMMITTING;
        round->task = (af_task){.work = commit, .done = on_committed};
        af_writer_submit(&round->writer, &round->task);
    }
    if (round->stage != AF_ROUND_NONE || round->writer.pending || round->purges->running ||
        round->finished)
        return false;
    serve_between_rounds(round, wall_ms);
    return round->stage != AF_ROUND_NONE || (!round->writer.pending && !round->look_wall_ms);
}

void af_checkpoints_free(af_checkpoints *round)
{
    free(round->dropped.items);
    free(round->lags.items);
    free(round->purges->worlds.items);
}
