#include "server/turns/sweep.h"

#include <assert.h>
#include <utlist.h>

#include "server/call/access.h"
#include "server/call/inquiry.h"

/* A traveller that was between two worlds is caught by the next pass. The passes are limited, since
 * a game that goes on using the name would cause new ones for ever. */
enum { PASSES_MAX = 4 };

/* In its call's arena. */
typedef struct af_sweep {
    af_hosts *hosts;
    af_purges *purges;
    AfAmends amends;
    const AfToken *grant;
    const char *origin; /* Empty for an erase in all worlds. */
    bool erases;
    bool is_news;        /* It has erased something that an earlier try of the same call had not. */
    bool revises_copies; /* It has events that the origin's frozen copies still lack. */
    uint64_t arrivals;   /* In the origin, when the events were last applied to all of it. */

    /* The pass in hand. All but an erase start with the worlds that the origin's own went to. */
    int pass;
    bool is_wide, again;
    af_destination **worlds;
    size_t n_worlds;
    AfErased gaps;
    af_world_names listed;
} af_sweep;

static af_sweep *make_sweep(af_hosts *hosts, af_purges *purges, af_call *call, const char *origin)
{
    af_sweep *sweep = call->sweep = af_arena_alloc(&call->arena, sizeof *sweep);
    *sweep = (af_sweep){.hosts = hosts,
                        .purges = purges,
                        .amends = AF_AMENDS__INIT,
                        .grant = af_access_keep_grant(call),
                        .origin = origin,
                        .erases = call->erases};
    return sweep;
}

/* An erase enters the ledger before its sweep, for any restore that the sweep cannot reach yet. It
 * does so again afterwards, since a save from in between may still have the name. */
static void note_erasures(const af_sweep *sweep, int64_t stamp_ms)
{
    af_erasures erasures = {0};
    int64_t wall_ms = AF_GREATER(af_wall_ms(sweep->hosts->loop), stamp_ms);
    size_t patterns = *sweep->origin ? 0 : sweep->grant->n_worlds;
    for (size_t i = 0; i < AF_GREATER(patterns, 1); i++) {
        const char *worlds = patterns         ? sweep->grant->worlds[i]
                             : *sweep->origin ? sweep->origin
                                              : "*";
        af_erasures_add_events(&erasures, sweep->amends.events, sweep->amends.n_events, NULL,
                               worlds, wall_ms);
    }
    sweep->hosts->placement->note_erasures(sweep->hosts->placement, &erasures);
    af_erasures_free(&erasures);
}

static void add_world(af_call *call, const char *name)
{
    af_destination *world = af_arena_alloc(&call->arena, sizeof *world);
    world->world = af_arena_text(&call->arena, name);
    AF_APPEND(&call->arena, call->sweep, worlds) = world;
}

void af_sweep_prepare(af_purges *purges, af_host *host, af_call *call)
{
    if (!call->caller || !call->job.amends ||
        !(call->erases || host->summary.absences || host->summary.gone))
        return;
    const AfPublished *result = call->job.reply.published;
    AfAmends amends = af_amends_of(&call->job);
    if (!amends.n_events)
        return;
    af_sweep *sweep =
        make_sweep(host->hosts, purges, call, af_arena_text(&call->arena, host->name));
    sweep->amends = amends;
    sweep->revises_copies = af_amends_revise_copies(&amends);
    call->moves = true; /* Those on the way out must have arrived, to be found. */
    sweep->arrivals = result->repeated ? UINT64_MAX : host->arrivals;
    sweep->is_wide = sweep->erases;
    if ((sweep->is_news = sweep->erases && !result->repeated))
        note_erasures(sweep, call->job.wall_ms);
    if (!sweep->is_wide) {
        af_destination **destinations;
        size_t count = af_world_destinations(host->world, &call->arena, &destinations);
        add_world(call, host->name);
        for (size_t i = 0; i < count; i++)
            if (strcmp(destinations[i]->world, host->name) != 0)
                AF_APPEND(&call->arena, sweep, worlds) = destinations[i];
    }
}

static void on_world_heard(af_call *call, size_t index, const AfReply *reply)
{
    af_sweep *sweep = call->sweep;
    const af_destination *destination = sweep->worlds[index];
    bool is_origin = strcmp(destination->world, sweep->origin) == 0;
    bool widens = !sweep->is_wide && af_destination_is_not_enough(destination, reply);
    sweep->again |= !is_origin && (reply->unsettled || widens);
    if (!sweep->erases || af_reply_code(reply) == AF_CODE_NOT_FOUND)
        return;
    const AfPublished *part =
        reply->kind_case == AF_REPLY__KIND_PUBLISHED ? reply->published : NULL;
    if (part) {
        AfPublished *result = call->job.reply.published;
        result->erased = result->erased ? result->erased : AF_NEW(&call->arena, erased);
        result->erase_pending |= part->erase_pending;
        sweep->is_news |= part->erased->worlds > 0;
        af_erased_add(result->erased, part->erased, sweep->pass == 1 && !is_origin);
    }
    if (!part || part->erased->worlds_unreached) {
        sweep->gaps.worlds_unreached++;
        if (af_token_sees(sweep->grant, destination->world))
            AF_APPEND(&call->arena, &sweep->gaps, unreached) = destination->world;
    }
}

static bool origin_has_newcomers(const af_call *call)
{
    const af_host *origin = af_host_find(call->sweep->hosts, call->sweep->origin);
    return *call->sweep->origin && (!origin || origin->arrivals != call->sweep->arrivals);
}

static void end_sweep(af_call *call)
{
    af_sweep *sweep = call->sweep;
    call->sweep = NULL;
    call->moves = false;
    AfErased *erased = sweep->erases ? call->job.reply.published->erased : NULL;
    if (erased) {
        erased->worlds_unreached = sweep->gaps.worlds_unreached;
        erased->unreached = sweep->gaps.unreached;
        erased->n_unreached = sweep->gaps.n_unreached;
    }
    af_placement *placement = sweep->hosts->placement;
    if (sweep->is_news)
        note_erasures(sweep, call->job.wall_ms);
    if (call->erases)
        af_purge_await(sweep->purges, call);
    else if (sweep->erases) /* In an unsaved world, so there is nothing to purge. */
        placement->answer_noted(placement, call);
    else
        af_call_finish(call);
}

static void on_node_purged(af_call *call, size_t index, const AfReply *reply)
{
    (void)index;
    call->job.reply.published->erase_pending |=
        reply->kind_case != AF_REPLY__KIND_PUBLISHED || reply->published->erase_pending;
}

/* An instance that has ended is on no list, but may have left its bytes on any node. */
static void purge_nodes(af_call *call)
{
    AfEraseEverywhere no_names = AF_ERASE_EVERYWHERE__INIT;
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_ERASE_EVERYWHERE;
    request.erase_everywhere = &no_names;
    af_placement *placement = call->sweep->hosts->placement;
    if (call->sweep->erases)
        placement->ask_nodes(placement, call, &request, on_node_purged);
    af_inquiries_then(call, end_sweep, NULL);
}

static void on_pass_done(af_call *call)
{
    af_sweep *sweep = call->sweep;
    if (sweep->pass == PASSES_MAX || !(sweep->again || origin_has_newcomers(call))) {
        purge_nodes(call);
        return;
    }
    sweep->is_wide |= sweep->again;
    af_sweep_begin(call);
}

static void send_pass(af_call *call)
{
    af_sweep *sweep = call->sweep;
    AfTransfer stage = AF_TRANSFER__INIT;
    stage.stage_case = AF_TRANSFER__STAGE_AMENDS;
    stage.amends = &sweep->amends;
    stage.from_world = (char *)sweep->origin;
    AfRequest request = af_transfer_request(&stage);

    bool has_newcomers = origin_has_newcomers(call);
    const af_host *origin = af_host_find(sweep->hosts, sweep->origin);
    sweep->arrivals = origin ? origin->arrivals : 0;
    /* One who came home without the amends may have left again, for any world. */
    sweep->again |= has_newcomers && origin && origin->summary.header.moves > call->last_move;
    call->last_move = origin ? origin->summary.header.moves : call->last_move;
    for (size_t i = 0; i < sweep->n_worlds; i++) {
        const char *name = sweep->worlds[i]->world;
        sweep->amends.permitted = af_token_sees(sweep->grant, name);
        bool is_done = !has_newcomers && strcmp(name, sweep->origin) == 0 &&
                       (sweep->pass > 1 || !sweep->revises_copies);
        if (!is_done && (sweep->amends.permitted || *sweep->origin))
            af_hosts_send(sweep->hosts, af_inquiry(call, &request, i, on_world_heard), name);
    }
    af_inquiries_then(call, on_pass_done, NULL);
}

static void on_worlds_listed(af_call *call)
{
    const af_world_names *listed = call->context;
    for (size_t i = 0; i < listed->n_names; i++)
        add_world(call, listed->names[i]);
    send_pass(call);
}

void af_sweep_begin(af_call *call)
{
    af_sweep *sweep = call->sweep;
    af_placement *placement = sweep->hosts->placement;
    assert(sweep->pass < PASSES_MAX);
    sweep->pass++;
    sweep->again = false;
    sweep->gaps = (AfErased)AF_ERASED__INIT;
    if (!sweep->is_wide) {
        send_pass(call);
        return;
    }
    sweep->worlds = NULL;
    sweep->n_worlds = 0;
    sweep->listed = (af_world_names){0};
    placement->list_names(placement, call, &sweep->listed, on_worlds_listed);
}

void af_sweep_everywhere(af_hosts *hosts, af_purges *purges, af_call *call)
{
    AfAmends amends;
    if (!af_amends_everywhere(call->request->erase_everywhere, &amends, &call->job.reply,
                              &call->arena, &call->error)) {
        af_call_refuse(call);
        return;
    }
    call->erases = true; /* The folder may hold what is left of a world that was dropped. */
    call->origin = "";
    af_sweep *sweep = make_sweep(hosts, purges, call, "");
    sweep->amends = amends;
    sweep->is_wide = sweep->is_news = true;
    note_erasures(sweep, 0);
    af_sweep_begin(call);
}

static bool may_concern(const af_host *host, const AfTransfer *sweep)
{
    const af_summary *world = &host->summary;
    return !world->defined || world->guests || world->gone || world->absences ||
           host->is_instance || sweep->amends->whole ||
           (sweep->amends->of_old && !world->header.has_lineage) ||
           strcmp(sweep->from_world, host->name) == 0;
}

void af_sweeps_pass_by_busy(af_host *host)
{
    af_call *call, *next;
    host->has_errands = false;
    DL_FOREACH_SAFE (host->calls, call, next) {
        const AfRequest *request = call->request;
        if (request->kind_case != AF_REQUEST__KIND_TRANSFER)
            continue;
        /* Another transfer may bring in someone whom the later sweeps are to find. */
        if (!af_request_is_stage(request, AF_TRANSFER__STAGE_AMENDS) ||
            may_concern(host, request->transfer))
            return;
        DL_DELETE(host->calls, call);
        af_reply__init(&call->job.reply);
        call->job.reply.kind_case = AF_REPLY__KIND_PUBLISHED;
        call->job.reply.published = AF_NEW(&call->arena, published);
        call->job.reply.published->erased = AF_NEW(&call->arena, erased);
        call->job.reply.birth = (uint32_t)host->summary.header.created_wall_ms;
        af_call_answer(call);
    }
}

bool af_sweep_passes_by(af_host *host, bool read_only)
{
    af_call *call = host->calls;
    const AfRequest *request = call->request;
    if (!af_request_is_stage(request, AF_TRANSFER__STAGE_AMENDS))
        return false;
    af_reply__init(&call->job.reply);
    bool heeds =
        af_remote_amends_matter(host->world, request->transfer, &call->job.reply, &call->arena) &&
        !(read_only && host->summary.saved);
    call->erases = heeds && af_request_has_event(request, AF_EVENT__KIND_ERASE);
    call->moves = heeds; /* The next pass is to find those who are on the way out. */
    if (heeds)
        return false;
    DL_DELETE(host->calls, call);
    af_call_answer(call);
    return true;
}
