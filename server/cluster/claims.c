#include "server/cluster/claims.h"

#include <inttypes.h>
#include <utlist.h>

#include "server/call/access.h"
#include "server/cluster/cluster.h"
#include "server/cluster/directory.h"
#include "server/cluster/handover.h"
#include "server/cluster/pulse.h"
#include "server/cluster/requests.h"
#include "server/os/log.h"
#include "server/worlds/downtime.h"
#include "server/worlds/peers.h"
#include "server/worlds/turn.h"
#include "storage/upgrade/report.h"

typedef struct {
    af_task task;
    af_host *host;
    uint64_t epoch, started_ns;
    af_replay replay;
    af_world *world; /* NULL if it does not load. */
    af_error error;
} loading;

AfPlace af_place_of(const PGresult *rows)
{
    AfPlace place = AF_PLACE__INIT;
    place.address = PQgetvalue(rows, 0, 0);
    place.http = PQgetvalue(rows, 0, 1);
    return place;
}

const char *af_moved_text(af_arena *arena, const char *world, const AfPlace *place)
{
    return *place->address
               ? af_arena_printf(arena, "the world \"%s\" lives at %s", world, place->address)
               : af_arena_printf(arena, "the world \"%s\" is changing nodes; try again", world);
}

static void load(af_task *task)
{
    loading *job = (loading *)task;
    af_stored_world contents = {0};
    PGresult *rows = af_postgres_fetch(&job->host->server->cluster->loader_postgres, &job->error,
                                       AF_STORED_WORLD_SQL, AF_VALUES(AF_TEXT(job->host->name)));
    if (rows && af_stored_world_read(&contents, rows, &job->error))
        job->world = af_stored_world_rebuild(&job->replay, job->host->name, &contents, &job->error);
    af_stored_world_free(&contents);
}

static void begin_claim(af_host *host, uint64_t epoch)
{
    host->claim = (af_claim){.epoch = epoch};
    host->incarnation = epoch;
    host->cut_was_lost = true; /* Neither this folder nor this epoch has any of it. */
}

static void refuse_all_but_a_drop(const loading *job)
{
    af_host *host = job->host;
    for (af_call *call; (call = host->calls);) {
        DL_DELETE(host->calls, call);
        af_error_set(&call->error, AF_CODE_UNAVAILABLE, "cannot load the world \"%s\": %s",
                     host->name, job->error.text);
        if (call->request->kind_case == AF_REQUEST__KIND_DROP_WORLD &&
            !af_request_is_resend(call->request) &&
            af_access_allows_drop(call, &(af_summary){.saved = true})) {
            af_host_log_drop(host, call);
            host->claim.epoch = job->epoch;
            af_commit_drop(host);
            af_call_frame_done(call);
            af_commit_await(call);
            return;
        }
        af_call_refuse(call);
    }
}

static void on_loaded(af_task *task)
{
    loading *job = (loading *)task;
    af_host *host = job->host;
    af_host_come_back(host, job->world);
    if (job->world) {
        begin_claim(host, job->epoch);
        host->claim.loaded_ns = uv_hrtime();
        host->id = ++host->server->hosts.last_id;
        af_log("took the world \"%s\" and replayed %" PRIu64 " command%s in %" PRIu64 " ms",
               host->name, job->replay.count, job->replay.count == 1 ? "" : "s",
               (uv_hrtime() - job->started_ns) / AF_NS_PER_MS);
        af_buffer lines = {0};
        af_replay_report(&job->replay, &lines);
        af_report_flush(&lines, af_log);
        af_downtime_end(host);
    } else {
        af_log("cannot load the world \"%s\": %s", host->name, job->error.text);
        refuse_all_but_a_drop(job);
    }
    af_replay_free(&job->replay);
    free(job);
}

static void send_on(af_host *host, af_call *call, const AfPlace *place)
{
    DL_DELETE(host->calls, call);
    if (call->connection)
        af_call_turn_away(call, place, af_moved_text(&call->arena, host->name, place));
    else if (call->stays)
        af_call_finish(call);
    else
        af_post_to_world(call, host->name);
}

static bool makes_world(const af_call *call)
{
    return call && call->request->kind_case == AF_REQUEST__KIND_APPLY &&
           !call->request->apply->dry_run && !call->request->apply->merge;
}

static void on_announced(af_call *call)
{
    af_host_come_back(af_host_find(call->server, call->origin), NULL);
}

static void on_sought(void *subject, const PGresult *rows)
{
    af_host *host = subject;
    uint64_t epoch = af_cell_int(rows, 0, 2), head = af_cell_int(rows, 0, 3);
    af_call *call = host->claim.seeker;
    if (head) {
        loading *job = af_alloc(sizeof *job);
        *job = (loading){{.work = load, .done = on_loaded}, host, epoch, .started_ns = uv_hrtime()};
        af_writer_submit(&host->server->cluster->loader, &job->task);
        return;
    }
    if (epoch && makes_world(call) && !af_request_is_fork(call->request)) {
        begin_claim(host, epoch);
        call->origin = af_arena_text(&call->arena, host->name);
        af_directory_announce(call, on_announced);
        return;
    }
    af_host_come_back(host, NULL);
    if (epoch) {
        begin_claim(host, epoch);
    } else if (call && PQntuples(rows)) {
        AfPlace place = af_place_of(rows);
        send_on(host, call, &place);
    } else if (call) {
        call->was_sought = !makes_world(call); /* Else it met a drop, and asks again. */
    }
}

static void seek(af_host *host, af_call *call)
{
    bool makes = makes_world(call);
    const char *beside =
        makes && af_request_is_fork(call->request) ? call->request->apply->from : "";
    host->claim.seeker = call;
    af_host_leave(host);
    AF_CLUSTER_QUERY(host->server, on_sought, host, "SELECT * FROM take($1, $2, $3 > 0, $4)",
                     AF_INT(host->server->cluster->postgres.node), AF_TEXT(host->name),
                     AF_INT(makes), AF_TEXT(beside));
}

void af_claim_gift(af_server *server, const char *name)
{
    af_host *host = af_host_ensure(server, name);
    if (!host->claim.epoch && !host->away && !host->calls)
        seek(host, NULL);
}

bool af_claim_intercepts(af_host *host)
{
    af_call *call = host->calls;
    const char *hindrance = af_cluster_hindrance(host->server);
    if (call->connection && (hindrance || call->connection->turned_away)) {
        DL_DELETE(host->calls, call);
        af_call_turn_away(call, NULL, hindrance);
        return true;
    }
    if (!host->claim.epoch && !call->was_sought) {
        seek(host, call);
        return true;
    }
    AfRequest__KindCase kind = host->summary.defined ? call->request->kind_case : 0;
    if (kind != AF_REQUEST__KIND_MOVE_WORLD && kind != AF_REQUEST__KIND_LOCATE &&
        !(kind && af_request_is_question(call->request)))
        return false;
    DL_DELETE(host->calls, call);
    if (kind == AF_REQUEST__KIND_MOVE_WORLD)
        af_handover_begin(host, call);
    else if (kind == AF_REQUEST__KIND_LOCATE)
        af_call_place(call, &host->server->cluster->place);
    else
        af_peers_answer(host, call);
    return true;
}

/* A snapshot thus stays under twice the size of its world, for at most twice the writing. */
bool af_claim_begin_cut(af_claim *claim, bool must_be_whole)
{
    bool is_whole =
        must_be_whole || claim->changed_bytes + claim->last_cut_bytes > claim->whole_bytes;
    if (is_whole) {
        claim->first_piece = claim->pieces + 1;
        claim->whole_bytes = claim->changed_bytes = 0;
    }
    claim->is_cut_whole = is_whole;
    claim->last_cut_bytes = is_whole ? claim->last_cut_bytes : 0;
    return is_whole;
}

af_piece_label af_claim_label(af_host *host, size_t size, bool is_last)
{
    af_claim *claim = &host->claim;
    if (claim->is_cut_whole) {
        claim->whole_bytes += size;
    } else {
        claim->changed_bytes += size;
        claim->last_cut_bytes += size;
    }
    return (af_piece_label){claim->epoch,       ++claim->pieces,    is_last,
                            claim->first_piece, host->cut_position, host->summary.characters};
}
