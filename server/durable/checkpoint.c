#include "server/durable/checkpoint.h"

#include <assert.h>
#include <utlist.h>

#include "server/durable/projection.h"
#include "server/durable/purge.h"
#include "server/os/log.h"
#include "storage/views/views.h"

enum {
    CHUNK_BYTES = 1 << 20,
    CHUNKS_IN_FLIGHT = 4,

    /* Between rounds, unless the daemon is pressed: the SQL views are to be under 10 s behind. */
    REST_MS_MIN = 2000,
    REST_PER_WORK = 4,
    REST_MS_MAX = 4000,

    OPEN_BATCH_BYTES_MAX = 32 << 20,
    UNCOVERED_BYTES_MAX = 1 << 30,
};

typedef struct {
    af_task task;
    af_state *state;
    int64_t started_wall_ms;
    uint64_t world;
    char *name; /* NULL drops the world. */
    af_buffer records;
    af_snapshots *snapshots; /* A cluster's database, where it also goes; or NULL. */
    af_piece_label label;
} chunk;

static int64_t replay_ms(const af_checkpoints *round)
{
    return (int64_t)((round->commits->spent_ns - round->commits->covered.spent_ns) / AF_NS_PER_MS);
}

bool af_checkpoints_are_pressed(const af_checkpoints *round)
{
    return 4 * replay_ms(round) > af_wall_ms(round->loop) - round->commits->covered.wall_ms;
}

bool af_checkpoints_are_congested(const af_checkpoints *round)
{
    return !round->capacity->shortage &&
           (round->commits->open.bytes.size > OPEN_BATCH_BYTES_MAX ||
            replay_ms(round) > round->placement->replay_ms_max ||
            round->capacity->journal_bytes > UNCOVERED_BYTES_MAX ||
            (round->stage && round->capacity->memory > round->capacity->memory_max));
}

static void write_chunk(af_task *task)
{
    chunk *piece = (chunk *)task;
    if (piece->name && piece->state)
        af_state_write(piece->state, piece->started_wall_ms, piece->world, piece->name,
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
                     .started_wall_ms = round->started_wall_ms,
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
 * writing. */
static bool begin_claimed_snapshot(af_claim *claim, bool must_be_whole)
{
    bool is_whole = must_be_whole || claim->changed_bytes + claim->last_bytes > claim->whole_bytes;
    if (is_whole) {
        claim->first_piece = claim->pieces + 1;
        claim->whole_bytes = claim->changed_bytes = 0;
    }
    claim->is_whole = is_whole;
    claim->last_bytes = is_whole ? claim->last_bytes : 0;
    return is_whole;
}

static af_piece_label label_piece(af_host *host, size_t size, bool is_last)
{
    af_claim *claim = &host->claim;
    if (claim->is_whole) {
        claim->whole_bytes += size;
    } else {
        claim->changed_bytes += size;
        claim->last_bytes += size;
    }
    return (af_piece_label){claim->epoch,       ++claim->pieces,         is_last,
                            claim->first_piece, host->snapshot_position, host->summary.characters};
}

void af_checkpoints_visit(af_checkpoints *round, af_host *host)
{
    if (!host->prev_in_round || host->is_being_forked)
        return;
    bool skips_state = round->skips_state;
    if (!host->is_in_snapshot) {
        host->needs_whole_snapshot |= host->state_was_skipped && !skips_state;
        host->state_was_skipped = skips_state;
        if (host->claim.epoch ? begin_claimed_snapshot(&host->claim, host->needs_whole_snapshot)
                              : host->needs_whole_snapshot)
            af_snapshot_again(host->world);
        host->needs_whole_snapshot = false;
        af_snapshot_begin(host->world, false);
        host->is_in_snapshot = true;
        host->snapshot_round_ms = round->started_wall_ms;
        host->snapshot_position = host->summary.header.position;
        host->summary.changed = false;
    }
    chunk *piece = new_chunk(round, host->id);
    piece->name = af_copy_text(host->name);
    piece->state = skips_state ? NULL : piece->state;
    if (af_snapshot_take(host->world, CHUNK_BYTES, &piece->records))
        leave_round(round, host);
    if (host->claim.epoch) {
        piece->snapshots = round->placement->snapshots;
        piece->label = label_piece(host, piece->records.size, !host->is_in_snapshot);
    }
    af_writer_submit(&round->writer, &piece->task);
}

void af_checkpoints_forget(af_checkpoints *round, af_host *host)
{
    if (host->id) {
        leave_round(round, host);
        host->snapshot_position = 0;
        round->purges->has_dropped = true;
        AF_PUSH(&round->dropped) = host->id;
    }
    host->id = host->claim.epoch = 0;
}

void af_checkpoints_drop(af_checkpoints *round, af_host *host)
{
    af_commit_drop(round->commits, host);
    af_checkpoints_forget(round, host);
}

static bool has_changed(const af_checkpoints *round, const af_host *host)
{
    return host->id && (host->away || host->needs_whole_snapshot || host->summary.changed ||
                        (host->state_was_skipped && !round->skips_state) ||
                        host->summary.header.position != host->snapshot_position);
}

static void begin_round(af_checkpoints *round, int64_t wall_ms)
{
    const af_commits *commits = round->commits;
    assert(round->stage == AF_ROUND_NONE && !round->remaining && !round->claimed);
    round->next_wall_ms = wall_ms + REST_MS_MIN;
    round->claimed = round->requested;
    round->requested = NULL;
    round->for_sync = false;
    for (const af_call *call = round->claimed; call; call = call->next) {
        round->for_sync |= call->request->kind_case == AF_REQUEST__KIND_SYNC;
        round->purges->owed |= call->erases;
    }
    round->for_purge = round->purges->owed;
    round->purges->has_dropped &= !round->for_purge;
    round->with_tokens = round->tokens->changed;
    round->skips_state = round->placement->snapshots && !round->for_sync && !round->for_purge &&
                         (round->loop->stopping || af_checkpoints_are_pressed(round) ||
                          af_checkpoints_are_congested(round));
    for (af_host *host = round->hosts->by_name; host; host = host->hh.next)
        if (has_changed(round, host))
            DL_APPEND2(round->remaining, host, prev_in_round, next_in_round);
    round->mark = (af_journal_mark){commits->last, commits->bytes, commits->spent_ns, wall_ms};
    if (!round->remaining && !round->dropped.count && !round->claimed && !round->for_purge &&
        !round->with_tokens && !round->was_full && commits->covered.batch == commits->last) {
        af_commits_cover(round->commits, round->mark);
        return;
    }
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
    while (host && (host->away || host->is_being_forked))
        host = host->next_in_round;
    if (host && round->writer.pending < CHUNKS_IN_FLIGHT) {
        af_checkpoints_visit(round, host);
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
    if (round->for_sync)
        af_views_mark_inexact(&state->database, round->started_wall_ms);
    round->was_full =
        af_was_full(af_state_commit(state, round->mark.batch, round->for_purge, &error), &error);
    /* A change of tokens goes into state.db itself at once. It is not journalled, so if the
     * write-ahead log were lost nothing would show that a revocation had gone with it. */
    if (round->with_tokens && !round->was_full) {
        af_database_empty_log(&state->database);
        af_was_full(af_database_ok(&state->database, &error), &error);
    }
    af_buffer_free(&round->encoded_tokens);
}

/* Nothing is lost, as the journal is not trimmed. */
static void undo_round(af_checkpoints *round)
{
    if (round->loop->stopping)
        af_die("the disk is full, so the last checkpoint could not be written");
    for (af_host *host = round->hosts->by_name; host; host = host->hh.next)
        host->needs_whole_snapshot |= host->snapshot_round_ms == round->started_wall_ms;
    round->tokens->changed |= round->with_tokens;
}

static void complete_round(af_checkpoints *round)
{
    af_commits_cover(round->commits, round->mark);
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
    round->last_took_ms = wall_ms - round->started_wall_ms;
    round->next_wall_ms =
        wall_ms +
        AF_GREATER(REST_MS_MIN, AF_LESSER(round->last_took_ms * REST_PER_WORK, REST_MS_MAX));
    (round->was_full ? undo_round : complete_round)(round);
    round->capacity->state_full = round->was_full;
    af_capacity_review(round->capacity, true);
    af_call *call, *next;
    DL_FOREACH_SAFE (round->claimed, call, next)
        call->then(call);
    round->claimed = NULL;
    if (round->for_purge)
        af_purge_start(round->purges, !round->was_full);
}

static bool round_is_due(af_checkpoints *round, int64_t wall_ms)
{
    const af_commits *commits = round->commits;
    round->is_last = round->loop->stopping && !round->hosts->calls->open && !round->hosts->away &&
                     commits->durable == af_commits_head(commits);
    if (round->is_last || round->was_full)
        return round->is_last || wall_ms >= round->next_wall_ms;
    /* The views get a slice between rounds, however busy the daemon is. */
    return round->projection->next_wall_ms &&
           (round->requested || af_checkpoints_are_congested(round) ||
            replay_ms(round) + round->last_took_ms > round->placement->replay_ms ||
            (wall_ms >= round->next_wall_ms && !af_checkpoints_are_pressed(round))) &&
           (replay_ms(round) || round->requested || wall_ms >= round->next_wall_ms);
}

bool af_checkpoints_serve(af_checkpoints *round)
{
    if (round->commits->read_only) {
        round->finished =
            round->loop->stopping && !round->hosts->calls->open && !round->hosts->away;
        return false;
    }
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
    int64_t wall_ms = af_wall_ms(round->loop);
    if (!round->is_last && round_is_due(round, wall_ms))
        begin_round(round, wall_ms);
    if (round->stage != AF_ROUND_NONE)
        return true;
    /* A node that stops wipes its folder, so its views need no last slice. */
    if (!round->is_last || !round->placement->snapshots)
        af_projection_serve(round->projection, round->is_last);
    round->finished = round->is_last;
    return false;
}

void af_checkpoints_await(af_checkpoints *round, af_call *call, af_then *then, void *context)
{
    af_call_set_then(call, then, context);
    DL_APPEND(round->requested, call);
}
