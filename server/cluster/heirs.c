#include "server/cluster/heirs.h"

#include <utlist.h>

#include "server/call/inquiry.h"

enum { LEFT_MS_MAX = 400, TRIES_MAX = 12 };

static void find_heir(af_heirs *heirs);
static void ask_heir(af_heirs *heirs);

static void end(af_heirs *heirs, bool has_moved)
{
    af_call *call = heirs->moves;
    DL_DELETE(heirs->moves, call);
    af_pacing_let_leave(heirs->pacing, NULL);
    heirs->attempt = NULL;
    if (heirs->moves)
        find_heir(heirs);
    call->context = heirs->context;
    (has_moved ? af_call_answer : heirs->otherwise)(call);
}

static af_call *make_move(af_heirs *heirs)
{
    AfMoveWorld move = AF_MOVE_WORLD__INIT;
    AfRequest request = AF_REQUEST__INIT;
    move.to = heirs->address;
    request.world = (char *)heirs->moves->origin;
    request.kind_case = AF_REQUEST__KIND_MOVE_WORLD;
    request.move_world = &move;
    return af_inquiry(heirs->moves, &request, 0, af_inquiry_keep_reply);
}

bool af_heir_has_caught_up(af_heirs *heirs, const af_host *host, af_call *attempt)
{
    /* An erase's snapshot must be stored from here, and makes the heir load the world again. */
    const af_saving *saving = &host->saving;
    bool owes_erase = saving->purge_position || saving->has_erased || saving->takes_erase;
    if (!owes_erase && saving->tail.spent_ns >= heirs->spent_ns &&
        saving->tail.spent_ns - heirs->spent_ns <= LEFT_MS_MAX * AF_NS_PER_MS)
        return true;
    if (!owes_erase)
        af_call_frame_done(attempt);
    af_call_finish(attempt);
    return false;
}

static void on_attempted(af_call *call)
{
    af_heirs *heirs = call->context;
    heirs->attempt = NULL;
    if (call->job.reply.kind_case == AF_REPLY__KIND_DONE && heirs->tries < TRIES_MAX)
        ask_heir(heirs);
    else
        end(heirs, call->job.reply.kind_case == AF_REPLY__KIND_PLACE);
}

static void on_preloaded(af_call *call)
{
    af_heirs *heirs = call->context;
    if (call->job.reply.kind_case != AF_REPLY__KIND_DONE) {
        end(heirs, false);
        return;
    }
    af_call *attempt = make_move(heirs);
    attempt->stays = true;
    heirs->attempt = attempt;
    af_host_enqueue(af_host_ensure(heirs->hosts, call->origin), attempt);
    af_inquiries_then(call, on_attempted, heirs);
}

static void ask_heir(af_heirs *heirs)
{
    const af_host *host = af_host_find(heirs->hosts, heirs->moves->origin);
    if (!host || !host->id || heirs->node->loop->stopping) {
        end(heirs, false);
        return;
    }
    af_pacing_let_leave(heirs->pacing, host);
    heirs->tries++;
    heirs->spent_ns = host->saving.tail.spent_ns;
    af_message_to_node(heirs->messages, make_move(heirs), heirs->heir);
    af_inquiries_then(heirs->moves, on_preloaded, heirs);
}

static void on_found(void *subject, const PGresult *rows)
{
    af_heirs *heirs = subject;
    if (!PQntuples(rows)) {
        end(heirs, false);
        return;
    }
    heirs->heir = af_cell_int(rows, 0, 0);
    heirs->address = af_arena_text(&heirs->moves->arena, PQgetvalue(rows, 0, 1));
    heirs->tries = 0;
    ask_heir(heirs);
}

/* Another release may not come to the same state by a replay. */
static void find_heir(af_heirs *heirs)
{
    AF_CLUSTER_QUERY(heirs->queries, on_found, heirs,
                     "SELECT id, address FROM prompt_nodes "
                     "WHERE (address = $2 OR $2 = '' AND id = (SELECT least_loaded($1))) "
                     "AND daemon = (SELECT daemon FROM nodes WHERE id = $1)",
                     AF_THIS_NODE(heirs->node), AF_TEXT(heirs->moves->request->move_world->to));
}

void af_heirs_serve(af_heirs *heirs, int64_t wall_ms)
{
    af_host *host = heirs->attempt ? af_host_find(heirs->hosts, heirs->moves->origin) : NULL;
    af_call *call = host && af_host_is_long_away(host, wall_ms) ? host->calls : NULL;
    while (call && call != heirs->attempt)
        call = call->next;
    if (call) {
        DL_DELETE(host->calls, call);
        af_call_finish(call);
    }
}

void af_heirs_ready(af_heirs *heirs, af_call *call)
{
    DL_APPEND(heirs->moves, call);
    if (call == heirs->moves)
        find_heir(heirs);
}
