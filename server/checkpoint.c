#include "server/checkpoint.h"

#include <utlist.h>

#include "server/call.h"
#include "server/log.h"
#include "server/server.h"
#include "storage/views.h"

enum {
    CHUNK_BYTES = 1 << 20,
    CHUNKS_IN_FLIGHT = 4,

    /* Rounds take at most a fifth of the time, unless a replay would then take too long. */
    REST_MS_MIN = 2000,
    REST_PER_WORK = 4,
    REST_MS_MAX = 4000, /* The SQL views are to be under 10 s behind. */
    REPLAY_MS_MAX = 4000,

    VIEWS_SLICE_MS = 100,
    VIEWS_REST_MS = 100,
    VIEWS_AT_STOP_MS = 3000,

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
} chunk;

bool af_store_is_congested(const af_server *server)
{
    return server->commits.open.size > OPEN_BATCH_BYTES_MAX ||
           server->commits.bytes - server->checkpoints.covered.bytes > UNCOVERED_BYTES_MAX;
}

static void write_chunk(af_task *task)
{
    chunk *piece = (chunk *)task;
    if (piece->name)
        af_state_write(piece->state, piece->started_wall_ms, piece->world, piece->name,
                       (af_reader){piece->records.bytes, piece->records.size});
    else
        af_state_drop(piece->state, piece->world);
    af_buffer_free(&piece->records);
}

static void on_chunk_written(af_task *task)
{
    free(((chunk *)task)->name);
    free(task);
}

static void submit_chunk(af_server *server, uint64_t world, const char *name, af_buffer records)
{
    chunk *piece = af_alloc(sizeof *piece);
    *piece = (chunk){{.work = write_chunk, .done = on_chunk_written},
                     server->folder.state,
                     server->checkpoints.started_wall_ms,
                     world,
                     name ? af_copy_text(name) : NULL,
                     records};
    af_writer_submit(&server->checkpoints.writer, &piece->task);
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
    if (!host->prev_cut)
        return;
    if (!host->cutting) {
        af_cut_begin(host->world, false);
        host->cutting = true;
        host->cut_position = host->summary.header.position;
        host->summary.changed = false;
    }
    af_buffer records;
    if (af_cut_take(host->world, CHUNK_BYTES, &records))
        leave_round(host);
    submit_chunk(host->server, host->id, host->name, records);
}

void af_checkpoints_forget(af_host *host)
{
    leave_round(host);
    host->cut_position = 0;
    AF_PUSH(&host->server->checkpoints.dropped) = host->id;
}

static bool has_changed(const af_host *host)
{
    return host->id && (host->away || host->summary.changed ||
                        host->summary.header.position != host->cut_position);
}

static void begin_round(af_server *server, int64_t wall_ms)
{
    af_checkpoints *round = &server->checkpoints;
    const af_commits *commits = &server->commits;
    for (af_host *host = server->hosts.by_name; host; host = host->hh.next)
        if (has_changed(host))
            DL_APPEND2(round->uncut, host, prev_cut, next_cut);
    round->next_wall_ms = wall_ms + REST_MS_MIN;
    round->for_sync = round->sync_requested;
    round->for_purge = af_purge_claim(&server->purges);
    if (!round->uncut && !round->dropped.count && !round->for_sync && !round->for_purge &&
        round->covered.batch == commits->last)
        return;
    round->stage = AF_ROUND_CUTTING;
    round->mark = (af_journal_mark){commits->last, commits->bytes, commits->spent_ns};
    round->started_wall_ms = AF_GREATER(wall_ms, round->started_wall_ms + 1);
    af_call *call;
    DL_FOREACH (round->sync_requested, call)
        call->awaited = round->started_wall_ms;
    DL_CONCAT(round->sync_waiting, round->sync_requested);
    round->sync_requested = NULL;
}

/* True if there is more to cut at once. */
static bool cut(af_server *server)
{
    af_checkpoints *round = &server->checkpoints;
    af_host *host = round->uncut;
    while (host && host->away)
        host = host->next_cut;
    if (host && round->writer.pending < CHUNKS_IN_FLIGHT) {
        af_checkpoints_visit(host);
        return true;
    }
    if (round->uncut)
        return false;
    AF_EACH (world, &round->dropped)
        submit_chunk(server, *world, NULL, (af_buffer){0});
    round->dropped.count = 0;
    /* The state is never ahead of the journal. */
    round->awaited_batch = af_commits_head(&server->commits);
    round->stage = AF_ROUND_AWAITING_JOURNAL;
    return true;
}

static void commit(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, checkpoints.task);
    const af_checkpoints *round = &server->checkpoints;
    af_error error;
    if (round->for_sync)
        af_views_mark_stirred(&server->folder.state->database, round->started_wall_ms);
    if (!af_state_commit(server->folder.state, round->mark.batch, round->for_purge, &error))
        af_die(error.text);
}

static void on_committed(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, checkpoints.task);
    af_checkpoints *round = &server->checkpoints;
    int64_t wall_ms = af_wall_ms(server),
            rest_ms = (wall_ms - round->started_wall_ms) * REST_PER_WORK;
    round->stage = AF_ROUND_NONE;
    round->covered = round->mark;
    round->next_wall_ms = wall_ms + AF_GREATER(REST_MS_MIN, AF_LESSER(rest_ms, REST_MS_MAX));
    round->views_behind_wall_ms = AF_LESSER(round->views_behind_wall_ms, round->started_wall_ms);
    round->views_next_wall_ms = 0;
    af_commits_trim(server, round->covered.batch);
    if (round->for_purge)
        af_purge_start(server);
}

static bool slice_is_over(void *context)
{
    const af_server *server = context;
    return af_wall_ms(server) >= server->checkpoints.views_until_wall_ms;
}

static void advance_views(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, checkpoints.task);
    af_error error;
    if (!af_views_advance(&server->folder.state->database, af_wall_ms(server), slice_is_over,
                          server, &server->checkpoints.views_result_wall_ms, &error))
        af_die(error.text);
}

static void on_views_advanced(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, checkpoints.task);
    af_checkpoints *round = &server->checkpoints;
    round->views_behind_wall_ms = round->views_result_wall_ms;
    round->views_next_wall_ms = af_wall_ms(server) + VIEWS_REST_MS;
    round->finished = round->is_last;
    for (af_call *call;
         (call = round->sync_waiting) && (int64_t)call->awaited < round->views_behind_wall_ms;) {
        DL_DELETE(round->sync_waiting, call);
        af_call_frame_done(call);
        af_call_finish(call);
    }
}

static void submit(af_checkpoints *round, void (*work)(af_task *), void (*done)(af_task *))
{
    round->task = (af_task){.work = work, .done = done};
    af_writer_submit(&round->writer, &round->task);
}

static bool round_is_due(af_server *server, int64_t wall_ms)
{
    af_checkpoints *round = &server->checkpoints;
    const af_commits *commits = &server->commits;
    if (round->is_last)
        return false;
    round->is_last = server->stopping && !server->calls_open && !server->hosts.away &&
                     commits->durable == af_commits_head(commits);
    /* A sync in progress gets a slice between rounds, however busy the daemon is. */
    return round->is_last ||
           (round->views_next_wall_ms &&
            (round->sync_requested || server->purges.requested || wall_ms >= round->next_wall_ms ||
             af_store_is_congested(server) ||
             commits->spent_ns - round->covered.spent_ns > REPLAY_MS_MAX * AF_NS_PER_MS));
}

bool af_checkpoints_serve(af_server *server)
{
    af_checkpoints *round = &server->checkpoints;
    if (round->stage == AF_ROUND_CUTTING)
        return cut(server);
    if (round->stage == AF_ROUND_AWAITING_JOURNAL &&
        server->commits.durable >= round->awaited_batch) {
        round->stage = AF_ROUND_COMMITTING;
        submit(round, commit, on_committed);
    }
    if (round->stage != AF_ROUND_NONE || round->writer.pending || server->purges.running ||
        round->finished)
        return false;
    int64_t wall_ms = af_wall_ms(server);
    if (round_is_due(server, wall_ms))
        begin_round(server, wall_ms);
    if (round->stage != AF_ROUND_NONE)
        return true;
    if (round->is_last || round->sync_waiting ||
        (round->views_behind_wall_ms != AF_NEVER && wall_ms >= round->views_next_wall_ms)) {
        round->views_until_wall_ms = wall_ms + (round->is_last ? VIEWS_AT_STOP_MS : VIEWS_SLICE_MS);
        submit(round, advance_views, on_views_advanced);
    }
    return false;
}

void af_checkpoints_sync(af_call *call)
{
    DL_APPEND(call->server->checkpoints.sync_requested, call);
}
