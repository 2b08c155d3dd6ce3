#include "server/turns/courier.h"

#include <assert.h>
#include <inttypes.h>
#include <utlist.h>

#include "server/os/log.h"

enum {
    /* Well under the answers that a world keeps for one client. */
    WAVE_MAX = AF_UNANSWERED_MAX / 4,

    /* A departure's mark; any other is the incarnation of the unsaved world that it visits. */
    WAITING = 0,
    UNDER_WAY = 1,
};

static_assert((int)UNDER_WAY < (int)AF_INCARNATION_MIN, "a mark must not look like an incarnation");

static af_host *origin_of(af_hosts *hosts, const af_call *call)
{
    af_host *host = af_host_find(hosts, call->origin);
    return host && host->incarnation == call->incarnation ? host : NULL;
}

static void end_move(af_host *host)
{
    assert(host->moves_under_way);
    if (--host->moves_under_way)
        return;
    host->moves_settled = host->wave_end;
    host->moves_due |= host->moves_settled < host->summary.header.moves;
    af_host_wake(host);
    af_host_release_movers(host);
}

/* Makes the call for one stage of a move. Without `to`, it is for the origin itself. */
static af_call *make_stage(af_host *origin, const char *to, AfTransfer *stage, uint64_t number,
                           af_then *done)
{
    AfTicket ticket = AF_TICKET__INIT;
    AfRequest request = af_transfer_request(stage);
    ticket.number = number;
    request.ticket = to ? &ticket : NULL;
    af_call *call = af_call_make(origin->hosts->calls, &request, done, origin->hosts);
    call->origin = af_arena_text(&call->arena, origin->name);
    call->incarnation = origin->incarnation;
    call->client =
        af_arena_printf(&call->arena, AF_COURIER_PREFIX "%" PRIx64,
                        af_sender_id(origin->name, origin->summary.header.created_wall_ms));
    call->stays = !to;
    return call;
}

static void on_settled(af_call *call)
{
    af_host *host = origin_of(call->maker, call);
    if (host)
        end_move(host);
}

/* Releases the traveller after that `arrival` or, with NULL, takes it back. */
static void settle(af_host *host, uint64_t number, const AfReply *arrival)
{
    AfTransfer stage = AF_TRANSFER__INIT;
    stage.stage_case = arrival ? AF_TRANSFER__STAGE_RELEASE : AF_TRANSFER__STAGE_RESTORE;
    stage.is_visit = arrival && arrival->is_visit;
    stage.birth = arrival ? arrival->birth : 0;
    stage.release = number;
    af_host_enqueue(host, make_stage(host, NULL, &stage, number, on_settled));
}

void af_courier_evacuate(af_host *host)
{
    AfTransfer stage = AF_TRANSFER__INIT;
    stage.stage_case = AF_TRANSFER__STAGE_EVACUATE;
    stage.evacuate = true;
    stage.discard = host->discards;
    host->moves_under_way++;
    af_host_enqueue(host, make_stage(host, NULL, &stage, 0, on_settled));
}

/* The visitor has come back by now, unless the other world no longer had it. */
static void on_recalled(af_call *call)
{
    /* The call's origin is now the world that answered, so the sender is found by its name. It is
     * still here, as a closing world stays where it is. */
    af_host *host = af_host_find(call->maker, call->request->transfer->from_world);
    if (af_reply_code(af_call_reply(call)) == AF_CODE_MOVED)
        end_move(host);
    else
        settle(host, call->index, NULL);
}

static void recall(af_host *host, const af_departure *departure, const char *who)
{
    AfTransfer stage = AF_TRANSFER__INIT;
    stage.stage_case = AF_TRANSFER__STAGE_RECALL;
    stage.recall = (char *)who;
    stage.from_world = host->name;
    af_call *call = make_stage(host, NULL, &stage, 0, on_recalled);
    call->stays = false;
    call->index = departure->number;
    af_hosts_send(host->hosts, call, departure->to_world);
}

static void log_outcome(const af_host *host, const AfTransfer *stage, const AfReply *reply)
{
    AfCode code = af_reply_code(reply);
    if (reply->kind_case == AF_REPLY__KIND_PUBLISHED && reply->published->n_notices)
        af_log("a visitor has gone home from \"%s\"; %s", host->name,
               reply->published->notices[0]->message);
    else if (code && stage->copy && stage->homeward)
        af_log("a copy has no home left to report to, and ends with the world \"%s\"", host->name);
    else if (code && stage->copy)
        af_log("a copy from \"%s\" is lost, since its world has just refused it", host->name);
    else if (code && stage->homeward && !stage->n_homes)
        af_log("a visitor has no home left to go to, and ends with the world \"%s\"", host->name);
    else if (code && code != AF_CODE_NOT_FOUND)
        af_log(
            "a character returns to \"%s\", since the world that it moved to has just refused it",
            host->name);
}

static void on_arrived(af_call *call)
{
    af_host *host = origin_of(call->maker, call);
    if (!host)
        return;
    af_placement *placement = host->hosts->placement;
    uint64_t number = call->request->ticket->number;
    const AfReply *reply = af_call_reply(call);
    AfCode code = af_reply_code(reply);
    bool is_visit = call->visited && call->request->transfer->frozen;
    if (code == AF_CODE_MOVED) { /* The world's next owner goes on with it. */
        end_move(host);
    } else if (code == AF_CODE_UNAVAILABLE && placement->retry_moves(placement)) {
        AF_PUSH(&host->landings) = (af_landing){number, WAITING};
        end_move(host);
    } else if (is_visit && (!code || code == AF_CODE_OUTCOME_UNKNOWN)) {
        /* The outcome is unknown if it arrived so long ago that its ticket is forgotten. */
        AF_PUSH(&host->landings) = (af_landing){number, call->visited};
        host->moves_due = true;
        end_move(host);
    } else {
        log_outcome(host, call->request->transfer, reply);
        settle(host, number, code ? NULL : reply);
    }
}

static bool can_arrive_or_stay(af_hosts *hosts, const af_departure *departure)
{
    const af_host *to = af_host_find(hosts, departure->to_world);
    uint64_t mark = *departure->mark;
    if (to && to->summary.defined && (mark == WAITING || mark == to->incarnation))
        return true;
    return hosts->placement->may_be_elsewhere(hosts->placement, mark);
}

/* Departures that are to be copied into their calls, for which their world must stand still. */
typedef struct {
    af_call *call;
    af_departure departure;
} sending;

typedef struct {
    uv_work_t work;
    af_host *host;
    AF_ARRAY(sending) all;
    size_t bytes;
} shipment;

static void pack(uv_work_t *work)
{
    AF_EACH (one, &((shipment *)work)->all) {
        af_reader parcel = one->departure.parcel;
        one->call->request->transfer->arrive =
            (ProtobufCBinaryData){parcel.size, (uint8_t *)parcel.bytes};
        af_call_copy_request(one->call, one->call->request);
    }
}

static void on_packed(uv_work_t *work, int status)
{
    (void)status;
    shipment *load = (shipment *)work;
    if (load->host->away)
        af_host_come_back(load->host, NULL);
    AF_EACH (one, &load->all)
        af_hosts_send(load->host->hosts, one->call, one->departure.to_world);
    free(load->all.items);
    free(load);
}

static void ship(shipment *load)
{
    if (load->bytes > AF_LARGE_BYTES) {
        af_host_leave(load->host);
        uv_queue_work(&load->host->hosts->loop->uv, &load->work, pack, on_packed);
    } else {
        pack(&load->work);
        on_packed(&load->work, 0);
    }
}

static void dispatch(af_host *host, const af_departure *departure, shipment *load)
{
    bool is_there = can_arrive_or_stay(host->hosts, departure);
    bool is_visiting = is_there && *departure->mark != WAITING;
    const char *recalled =
        is_visiting && host->closing ? af_departure_of_visitor(host->world, departure) : NULL;
    if (*departure->mark == UNDER_WAY || (is_visiting && !recalled))
        return;
    host->moves_under_way++;
    *departure->mark = UNDER_WAY;
    if (recalled) {
        recall(host, departure, recalled);
        return;
    }
    af_arena arena = {0};
    AfTransfer stage = AF_TRANSFER__INIT;
    af_departure_describe(host->world, departure, &stage, &arena);
    if (!is_there && !stage.homeward) {
        settle(host, departure->number, NULL);
        af_arena_free(&arena);
        return;
    }
    AF_PUSH(&load->all) = (sending){
        make_stage(host, departure->to_world, &stage, departure->number, on_arrived), *departure};
    load->bytes += departure->parcel.size;
    af_arena_free(&arena);
}

static int compare_landings(const void *a, const void *b)
{
    return AF_ORDER(((const af_landing *)a)->number, ((const af_landing *)b)->number);
}

static void mark_landing(const af_host *host, const af_departure *departure)
{
    const af_landing *landing =
        host->landings.count
            ? bsearch(&(af_landing){.number = departure->number}, host->landings.items,
                      host->landings.count, sizeof *landing, compare_landings)
            : NULL;
    if (landing)
        *departure->mark = landing->visited;
}

void af_courier_serve(af_host *host)
{
    if (host->moves_under_way ||
        (!host->moves_due && host->moves_settled == host->summary.header.moves))
        return;
    host->moves_due = false;
    host->wave_end = host->summary.header.moves;
    AF_SORT(&host->landings, compare_landings);
    for (af_departure departure = {0}; af_world_next_departure(host->world, &departure);) {
        mark_landing(host, &departure);
        if (*departure.mark == WAITING && departure.number > host->moves_settled)
            host->wave_end = AF_LESSER(host->wave_end, departure.number + WAVE_MAX);
    }
    host->landings.count = 0;
    host->moves_under_way = 1; /* Keeps the wave open until all of it has been sent. */
    shipment *load = af_alloc(sizeof *load);
    load->host = host;
    for (af_departure departure = {0}; af_world_next_departure(host->world, &departure);)
        if (departure.number <= host->wave_end || *departure.mark != WAITING)
            dispatch(host, &departure, load);
    ship(load);
    end_move(host);
}

bool af_courier_is_idle(af_host *host)
{
    if (host->moves_under_way || host->moves_due ||
        host->moves_settled < host->summary.header.moves)
        return false;
    for (af_departure departure = {0}; af_world_next_departure(host->world, &departure);)
        if (*departure.mark <= UNDER_WAY || af_departure_of_visitor(host->world, &departure))
            return false;
    return true;
}

bool af_courier_await(af_hosts *hosts, af_call *call, af_then *then, void *context)
{
    af_host *host = origin_of(hosts, call);
    if (!host || host->moves_settled >= call->last_move)
        return false;
    af_call_set_then(call, then, context);
    DL_APPEND(host->awaiting_moves, call);
    return true;
}
