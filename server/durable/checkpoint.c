#include "server/durable/checkpoint.h"

#include <utlist.h>

#include "server/call/call.h"
#include "server/cluster/claims.h"
#include "server/cluster/cluster.h"
#include "server/os/log.h"
#include "server/server.h"
#include "storage/views/views.h"

enum {
    CHUNK_BYTES = 1 << 20,
    CHUNKS_IN_FLIGHT = 4,

    /* Between rounds, unless the daemon is pressed: the SQL views are to be under 10 s behind. */
    REST_MS_MIN = 2000,
    REST_PER_WORK = 4,
    REST_MS_MAX = 4000,
    /* The time that a replay after a crash would take: rounds are timed to keep it under the first,
     * and clients wait from the second. */
    REPLAY_MS = 8000,
    REPLAY_MS_MAX = 11000,
    /* A failover also waits for a lease and a snapshot, and is to take under 10 s in all. */
    NODE_REPLAY_MS = 4000,
    NODE_REPLAY_MS_MAX = 5500,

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
    af_snapshots *snapshots; /* In a cluster, */
    af_piece_label label;    /* where it also goes. */
} chunk;

static int64_t replay_ms(const af_server *server)
{
    return (int64_t)((server->commits.spent_ns - server->checkpoints.covered.spent_ns) /
                     AF_NS_PER_MS);
}

bool af_checkpoints_are_pressed(const af_server *server)
{
    return 4 * replay_ms(server) > af_wall_ms(server) - server->checkpoints.covered.wall_ms;
}

bool af_store_is_congested(const af_server *server)
{
    return !server->room.cause &&
           (server->commits.open.bytes.size > OPEN_BATCH_BYTES_MAX ||
            replay_ms(server) > (server->cluster ? NODE_REPLAY_MS_MAX : REPLAY_MS_MAX) ||
            server->commits.bytes - server->checkpoints.covered.bytes > UNCOVERED_BYTES_MAX ||
            (server->checkpoints.stage && server->room.memory > server->room.memory_max));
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

static chunk *new_chunk(const af_server *server, uint64_t world)
{
    chunk *piece = af_alloc(sizeof *piece);
    *piece = (chunk){.task = {.work = write_chunk, .done = on_chunk_written},
                     .state = server->folder.state,
                     .started_wall_ms = server->checkpoints.started_wall_ms,
                     .world = world};
    return piece;
}

static void leave_round(af_host *host)
{
    if (host->prev_cut)
        DL_DELETE2(host->server->checkpoints.uncut, host, prev_cut, next_cut);
    host->prev_cut = NULL;
    host->cutting = false;
}

void af_checkpoints_visit(af_host *host)
{
    if (!host->prev_cut || host->lending)
        return;
    bool skips_state = host->server->checkpoints.skips_state;
    if (!host->cutting) {
        host->cut_was_lost |= host->state_was_skipped && !skips_state;
        host->state_was_skipped = skips_state;
        if (host->claim.epoch ? af_claim_begin_cut(&host->claim, host->cut_was_lost)
                              : host->cut_was_lost)
            af_snapshot_again(host->world);
        host->cut_was_lost = false;
        af_snapshot_begin(host->world, false);
        host->cutting = true;
        host->cut_wall_ms = host->server->checkpoints.started_wall_ms;
        host->cut_position = host->summary.header.position;
        host->summary.changed = false;
    }
    chunk *piece = new_chunk(host->server, host->id);
    piece->name = af_copy_text(host->name);
    piece->state = skips_state ? NULL : piece->state;
    if (af_snapshot_take(host->world, CHUNK_BYTES, &piece->records))
        leave_round(host);
    if (host->claim.epoch) {
        piece->snapshots = &host->server->cluster->snapshots;
        piece->label = af_claim_label(host, piece->records.size, !host->cutting);
    }
    af_writer_submit(&host->server->checkpoints.writer, &piece->task);
}

void af_checkpoints_forget(af_host *host)
{
    leave_round(host);
    host->cut_position = 0;
    host->server->purges.has_dropped = true;
    AF_PUSH(&host->server->checkpoints.dropped) = host->id;
}

static bool has_changed(const af_host *host)
{
    return host->id && (host->away || host->cut_was_lost || host->summary.changed ||
                        (host->state_was_skipped && !host->server->checkpoints.skips_state) ||
                        host->summary.header.position != host->cut_position);
}

static void begin_round(af_server *server, int64_t wall_ms)
{
    af_checkpoints *round = &server->checkpoints;
    const af_commits *commits = &server->commits;
    round->next_wall_ms = wall_ms + REST_MS_MIN;
    round->claimed = round->requested;
    round->requested = NULL;
    round->for_sync = false;
    for (const af_call *call = round->claimed; call; call = call->next) {
        round->for_sync |= call->request->kind_case == AF_REQUEST__KIND_SYNC;
        server->purges.owed |= call->erases;
    }
    round->for_purge = server->purges.owed;
    server->purges.has_dropped &= !round->for_purge;
    round->with_tokens = server->tokens.changed;
    round->skips_state =
        server->cluster && !round->for_sync && !round->for_purge &&
        (server->stopping || af_checkpoints_are_pressed(server) || af_store_is_congested(server));
    for (af_host *host = server->hosts.by_name; host; host = host->hh.next)
        if (has_changed(host))
            DL_APPEND2(round->uncut, host, prev_cut, next_cut);
    round->mark = (af_journal_mark){commits->last, commits->bytes, commits->spent_ns, wall_ms};
    if (!round->uncut && !round->dropped.count && !round->claimed && !round->for_purge &&
        !round->with_tokens && !round->was_full && round->covered.batch == commits->last) {
        round->covered = round->mark;
        return;
    }
    round->stage = AF_ROUND_CUTTING;
    round->started_wall_ms = AF_GREATER(wall_ms, round->started_wall_ms + 1);
    server->tokens.changed = false;
    if (round->with_tokens)
        af_tokens_encode(&server->tokens, &round->tokens);
}

/* True if there is more to cut at once. */
static bool cut(af_server *server)
{
    af_checkpoints *round = &server->checkpoints;
    af_host *host = round->uncut;
    while (host && (host->away || host->lending))
        host = host->next_cut;
    if (host && round->writer.pending < CHUNKS_IN_FLIGHT) {
        af_checkpoints_visit(host);
        return true;
    }
    if (round->uncut)
        return false;
    AF_EACH (world, &round->dropped)
        af_writer_submit(&round->writer, &new_chunk(server, *world)->task);
    round->dropped_written = round->dropped.count;
    /* The state is never ahead of the journal. */
    round->awaited_batch = af_commits_head(&server->commits);
    round->stage = AF_ROUND_AWAITING_JOURNAL;
    return true;
}

static void commit(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, checkpoints.task);
    af_checkpoints *round = &server->checkpoints;
    af_state *state = server->folder.state;
    af_error error;
    if (server->cluster)
        af_snapshots_seal(&server->cluster->snapshots);
    if (round->with_tokens)
        af_state_write_tokens(state, (af_reader){round->tokens.bytes, round->tokens.size});
    if (round->for_sync)
        af_views_mark_inexact(&state->database, round->started_wall_ms);
    round->was_full =
        af_was_full(af_state_commit(state, round->mark.batch, round->for_purge, &error), &error);
    /* The journal has no tokens, so it would not show that the log had lost a change of them. */
    if (round->with_tokens && !round->was_full) {
        af_database_empty_log(&state->database);
        af_was_full(af_database_ok(&state->database, &error), &error);
    }
    af_buffer_free(&round->tokens);
}

/* The journal still has it all. */
static void undo_round(af_server *server)
{
    af_checkpoints *round = &server->checkpoints;
    if (server->stopping)
        af_die("the disk is full, so the last checkpoint could not be written");
    for (af_host *host = server->hosts.by_name; host; host = host->hh.next)
        host->cut_was_lost |= host->cut_wall_ms == round->started_wall_ms;
    server->tokens.changed |= round->with_tokens;
}

static void complete_round(af_server *server)
{
    af_checkpoints *round = &server->checkpoints;
    round->covered = round->mark;
    round->dropped.count -= round->dropped_written;
    if (round->dropped.count)
        memmove(round->dropped.items, round->dropped.items + round->dropped_written,
                round->dropped.count * sizeof(uint64_t));
    af_projection_note(&server->projection, round->started_wall_ms);
    af_commits_trim(server, round->covered.batch);
}

static void on_committed(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, checkpoints.task);
    af_checkpoints *round = &server->checkpoints;
    int64_t wall_ms = af_wall_ms(server);
    round->stage = AF_ROUND_NONE;
    round->last_took_ms = wall_ms - round->started_wall_ms;
    round->next_wall_ms =
        wall_ms +
        AF_GREATER(REST_MS_MIN, AF_LESSER(round->last_took_ms * REST_PER_WORK, REST_MS_MAX));
    (round->was_full ? undo_round : complete_round)(server);
    server->room.state_full = round->was_full;
    af_room_review(server, true);
    af_call *call, *next;
    DL_FOREACH_SAFE (round->claimed, call, next)
        call->then(call);
    round->claimed = NULL;
    if (round->for_purge)
        af_purge_start(server, !round->was_full);
}

static bool round_is_due(af_server *server, int64_t wall_ms)
{
    af_checkpoints *round = &server->checkpoints;
    const af_commits *commits = &server->commits;
    round->is_last = server->stopping && !server->calls_open && !server->hosts.away &&
                     commits->durable == af_commits_head(commits);
    if (round->is_last || round->was_full)
        return round->is_last || wall_ms >= round->next_wall_ms;
    /* The views get a slice between rounds, however busy the daemon is. */
    return server->projection.next_wall_ms &&
           (round->requested || af_store_is_congested(server) ||
            replay_ms(server) + round->last_took_ms >
                (server->cluster ? NODE_REPLAY_MS : REPLAY_MS) ||
            (wall_ms >= round->next_wall_ms && !af_checkpoints_are_pressed(server))) &&
           (replay_ms(server) || round->requested || wall_ms >= round->next_wall_ms);
}

bool af_checkpoints_serve(af_server *server)
{
    af_checkpoints *round = &server->checkpoints;
    if (server->settings->read_only) {
        round->finished = server->stopping && !server->calls_open && !server->hosts.away;
        return false;
    }
    if (round->stage == AF_ROUND_CUTTING)
        return cut(server);
    if (round->stage == AF_ROUND_AWAITING_JOURNAL &&
        server->commits.durable >= round->awaited_batch) {
        round->stage = AF_ROUND_COMMITTING;
        round->task = (af_task){.work = commit, .done = on_committed};
        af_writer_submit(&round->writer, &round->task);
    }
    if (round->stage != AF_ROUND_NONE || round->writer.pending || server->purges.running ||
        round->finished)
        return false;
    int64_t wall_ms = af_wall_ms(server);
    if (!round->is_last && round_is_due(server, wall_ms))
        begin_round(server, wall_ms);
    if (round->stage != AF_ROUND_NONE)
        return true;
    if (!round->is_last || !server->cluster) /* A node's views go with it. */
        af_projection_serve(server, round->is_last);
    round->finished = round->is_last;
    return false;
}

void af_checkpoints_await(af_call *call, void (*then)(af_call *))
{
    call->then = then;
    DL_APPEND(call->server->checkpoints.requested, call);
}
