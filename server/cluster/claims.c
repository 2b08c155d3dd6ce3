#include "server/cluster/claims.h"

#include <assert.h>
#include <inttypes.h>
#include <utlist.h>

#include "server/call/access.h"
#include "server/cluster/ledger.h"
#include "server/cluster/redirect.h"
#include "server/os/log.h"
#include "server/turns/downtime.h"
#include "server/turns/turn.h"
#include "storage/upgrade/report.h"

/* From the question to the database until the world is loaded, made or found elsewhere. */
typedef struct {
    af_task task;
    af_claims *claims;
    af_host *host;
    af_call *call; /* NULL for a world that was assigned to the node. */
    uint64_t epoch, started_ns;
    af_world_copy copy; /* It has no world if that does not load. */
    bool was_preloaded;
    af_error error;
} loading;

static void load(af_task *task)
{
    loading *job = (loading *)task;
    af_world_copy_update(&job->copy, &job->claims->postgres, job->host->name, &job->error);
}

static void begin_claim(af_host *host, uint64_t epoch)
{
    assert(!host->claim.epoch);
    host->claim = (af_claim){.epoch = epoch};
    host->incarnation = epoch;
    host->needs_whole_snapshot = true; /* Nothing of it is stored under this epoch yet. */
}

static void refuse_all_but_a_drop(const loading *job)
{
    af_host *host = job->host;
    af_checkpoints *checkpoints = job->claims->checkpoints;
    for (af_call *call; (call = host->calls);) {
        DL_DELETE(host->calls, call);
        af_error_set(&call->error, AF_CODE_UNAVAILABLE, "cannot load the world \"%s\": %s",
                     host->name, job->error.text);
        if (call->request->kind_case == AF_REQUEST__KIND_DROP_WORLD &&
            !af_request_is_resend(call->request) &&
            af_access_allows_drop(call, &(af_summary){.saved = true})) {
            af_host_log_drop(host, call);
            host->claim.epoch = job->epoch;
            af_checkpoints_drop(checkpoints, host);
            af_call_frame_done(call);
            af_commit_await(checkpoints->commits, call, af_call_finish, NULL);
            return;
        }
        af_call_refuse(call);
    }
}

static void on_loaded(af_task *task)
{
    loading *job = (loading *)task;
    af_host *host = job->host;
    af_host_come_back(host, job->copy.world);
    if (job->copy.world) {
        begin_claim(host, job->epoch);
        host->claim.loaded_ns = uv_hrtime();
        host->saving.is_due = job->was_preloaded; /* Its journal has grown long meanwhile. */
        host->id = ++host->hosts->last_id;
        af_log("took the world \"%s\" and replayed %" PRIu64 " command%s in %" PRIu64 " ms",
               host->name, job->copy.replay.count, job->copy.replay.count == 1 ? "" : "s",
               (uv_hrtime() - job->started_ns) / AF_NS_PER_MS);
        af_buffer lines = {0};
        af_replay_report(&job->copy.replay, &lines);
        af_report_flush(&lines, af_log);
        af_cluster_note_erasures(job->claims->queries, &job->copy.replay.erasures);
        af_downtime_end(host);
    } else {
        af_log("cannot load the world \"%s\": %s", host->name, job->error.text);
        refuse_all_but_a_drop(job);
    }
    af_replay_free(&job->copy.replay);
    free(job);
}

static void send_on(af_claims *claims, af_host *host, af_call *call, const AfPlace *place)
{
    DL_DELETE(host->calls, call);
    if (call->caller)
        af_call_turn_away(call, place, af_moved_text(&call->arena, host->name, place));
    else if (call->stays)
        af_call_finish(call);
    else
        af_message_to_world(claims->messages, call, host->name);
}

static bool makes_world(const af_call *call)
{
    return call && af_request_may_make_world(call->request) &&
           (af_request_swaps(call->request) || !call->request->apply->dry_run);
}

static void on_announced(af_call *call)
{
    af_host_come_back(call->context, NULL);
}

static void on_sought(void *subject, const PGresult *rows)
{
    loading *job = subject;
    af_claims *claims = job->claims;
    af_host *host = job->host;
    uint64_t epoch = af_cell_int(rows, 0, 2), head = af_cell_int(rows, 0, 3);
    af_call *call = job->call;
    if (head) {
        job->task = (af_task){.work = load, .done = on_loaded};
        job->epoch = epoch;
        job->copy = af_preloads_take(&claims->preloads, host->name);
        job->was_preloaded = job->copy.world;
        job->started_ns = uv_hrtime();
        af_writer_submit(&claims->loader, &job->task);
        return;
    }
    free(job);
    if (epoch && makes_world(call) && !af_request_is_fork(call->request)) {
        begin_claim(host, epoch);
        af_directory_announce(claims->directory, call, on_announced, host);
        return;
    }
    af_host_come_back(host, NULL);
    if (epoch) {
        begin_claim(host, epoch);
    } else if (call && PQntuples(rows)) {
        AfPlace place = af_place_of(rows);
        send_on(claims, host, call, &place);
    } else if (call) {
        /* An Apply that got no claim has raced with a drop of that name, and is to ask again. */
        call->was_sought = !makes_world(call);
    }
}

static void seek(af_claims *claims, af_host *host, af_call *call)
{
    bool makes = makes_world(call);
    const char *beside =
        makes && af_request_is_fork(call->request) ? call->request->apply->from : "";
    loading *job = af_alloc(sizeof *job);
    *job = (loading){.claims = claims, .host = host, .call = call};
    af_host_leave(host);
    AF_CLUSTER_QUERY(claims->queries, on_sought, job, "SELECT * FROM take($1, $2, $3 > 0, $4)",
                     AF_THIS_NODE(claims->node), AF_TEXT(host->name), AF_INT(makes),
                     AF_TEXT(beside));
}

void af_claim_assigned(af_claims *claims, const char *name)
{
    af_host *host = af_host_ensure(claims->hosts, name);
    if (!host->claim.epoch && !host->away && !host->calls)
        seek(claims, host, NULL);
}

typedef struct {
    const af_cluster_node *node;
    af_call *call;
    af_then *then;
} confirming;

static void on_confirmed(void *subject, const PGresult *rows)
{
    const confirming *job = subject;
    if (!PQntuples(rows))
        af_node_start_over(job->node);
    job->then(job->call);
}

void af_claim_confirm(af_claims *claims, const af_host *host, af_call *call, af_then *then)
{
    confirming *job =
        af_arena_copy(&call->arena, &(confirming){claims->node, call, then}, sizeof *job);
    AF_CLUSTER_QUERY(claims->queries, on_confirmed, job,
                     "SELECT FROM worlds WHERE owner = $1 AND epoch = $2",
                     AF_THIS_NODE(claims->node), AF_INT(host->claim.epoch));
}

bool af_claim_intercepts(af_claims *claims, af_host *host)
{
    af_call *call = host->calls;
    const char *why_not = af_node_why_unavailable(claims->node);
    if (call->caller && (why_not || af_connection_of(call)->turned_away)) {
        DL_DELETE(host->calls, call);
        af_call_turn_away(call, NULL, why_not);
        return true;
    }
    if (!host->claim.epoch && !call->was_sought) {
        seek(claims, host, call);
        return true;
    }
    AfRequest__KindCase kind = host->summary.defined ? call->request->kind_case : 0;
    if (kind != AF_REQUEST__KIND_MOVE_WORLD && kind != AF_REQUEST__KIND_LOCATE)
        return false;
    DL_DELETE(host->calls, call);
    if (kind == AF_REQUEST__KIND_MOVE_WORLD)
        af_handover_begin(claims->handovers, host, call);
    else
        af_call_place(call, &claims->node->place);
    return true;
}
