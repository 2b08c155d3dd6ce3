#include "core/local/travel.h"

#include <utlist.h>

#include "core/commands/moves/arrival.h"
#include "core/commands/moves/departures.h"
#include "core/commands/remote_amends.h"
#include "core/commands/sweeping.h"
#include "proto/wire/limits.h"
#include "proto/wire/requests.h"

static bool could_arrive(const af_realm *realm, const char *world, const AfEvent *event,
                         af_error *error)
{
    AfTransfer question;
    if (!af_admission_question(event, world, &question, error))
        return false;
    const af_resident *to =
        af_realm_require(realm, "to_world", *af_event_destination(event), error);
    return to && af_world_admits(to->world, question.admit, &question, error);
}

AfPublished *af_travel_vetoes(const af_realm *realm, const char *world, const AfPublish *batch,
                              af_arena *arena)
{
    AfPublished *vetoes = AF_NEW(arena, published);
    af_error error;
    /* A longer batch is refused as a whole. */
    for (size_t i = 0; batch->n_events <= AF_BATCH_MAX && i < batch->n_events; i++) {
        if (!af_event_destination(batch->events[i]) ||
            could_arrive(realm, world, batch->events[i], &error))
            continue;
        AfRefusal *refusal = AF_APPEND(arena, vetoes, refusals) = AF_NEW(arena, refusal);
        refusal->event = i;
        refusal->error = af_error_to_message(&error, arena);
    }
    return vetoes;
}

static void conclude(af_realm *realm, af_resident *from, uint64_t number, const AfReply *arrival,
                     af_arena *arena)
{
    AfTransfer stage = AF_TRANSFER__INIT;
    stage.stage_case = arrival ? AF_TRANSFER__STAGE_RELEASE : AF_TRANSFER__STAGE_RESTORE;
    stage.release = number;
    stage.is_visit = arrival && arrival->is_visit;
    stage.birth = arrival ? arrival->birth : 0;
    af_realm_transfer(realm, from, &stage, arena);
}

/* A departure's mark is the incarnation of the unsaved world that it visits, or 0. */
static af_resident *destination_of(const af_realm *realm, const af_departure *departure)
{
    af_resident *to = af_realm_find(realm, departure->to_world);
    return to && (!*departure->mark || *departure->mark == to->incarnation) ? to : NULL;
}

static void carry(af_realm *realm, af_resident *from, const af_departure *departure,
                  af_resident *to)
{
    af_arena arena = {0};
    AfTransfer stage = AF_TRANSFER__INIT;
    af_departure_describe(from->world, departure, &stage, &arena);
    stage.arrive =
        (ProtobufCBinaryData){departure->parcel.size, (uint8_t *)departure->parcel.bytes};
    AfReply reply = to ? af_realm_transfer(realm, to, &stage, &arena) : (AfReply)AF_REPLY__INIT;
    bool has_arrived = to && !af_reply_code(&reply);
    if (has_arrived && stage.frozen && !to->summary.saved)
        *departure->mark = to->incarnation;
    else
        conclude(realm, from, departure->number, has_arrived ? &reply : NULL, &arena);
    af_arena_free(&arena);
}

bool af_travel_carry_one(af_realm *realm)
{
    af_resident *from = realm->unsettled;
    if (!from)
        return false;
    for (af_departure next = {.cursor = from->departure_cursor};
         af_world_next_departure(from->world, &next);) {
        af_resident *to = destination_of(realm, &next);
        if (to && *next.mark)
            continue;
        from->departure_cursor = next.cursor;
        carry(realm, from, &next, to == from ? NULL : to);
        return true;
    }
    DL_DELETE2(realm->unsettled, from, prev_unsettled, next_unsettled);
    from->prev_unsettled = NULL;
    return true;
}

void af_travel_settle(af_realm *realm)
{
    while (af_travel_carry_one(realm))
        continue;
}

/* The ending world has the only saved copy of such a visitor. */
static void recall_visitors(af_realm *realm, af_resident *ending, af_arena *arena)
{
    for (af_departure away = {0}; af_world_next_departure(ending->world, &away);) {
        const char *who = af_departure_of_visitor(ending->world, &away);
        af_resident *host = destination_of(realm, &away);
        if (!who || !host)
            continue;
        AfTransfer stage = AF_TRANSFER__INIT;
        stage.stage_case = AF_TRANSFER__STAGE_RECALL;
        stage.recall = af_arena_text(arena, who);
        stage.from_world = ending->name;
        af_realm_transfer(realm, host, &stage, arena);
        af_travel_settle(realm);
        conclude(realm, ending, away.number, NULL, arena); /* If the other no longer had it. */
    }
}

void af_travel_evacuate(af_realm *realm, af_resident *ending, bool discard)
{
    af_arena arena = {0};
    AfTransfer stage = AF_TRANSFER__INIT;
    stage.stage_case = AF_TRANSFER__STAGE_EVACUATE;
    stage.evacuate = true;
    stage.discard = discard;
    af_travel_settle(realm);
    recall_visitors(realm, ending, &arena);
    while (af_world_has_visitors(ending->world)) {
        af_realm_transfer(realm, ending, &stage, &arena);
        af_travel_settle(realm);
    }
    af_arena_free(&arena);
}

typedef struct {
    af_realm *realm;
    const af_resident *origin;
    AfTransfer stage;
    AfPublished *result; /* NULL unless it erases. */
    af_arena *arena;
} sweep;

static AfReply visit(sweep *s, af_resident *resident)
{
    AfReply reply = AF_REPLY__INIT;
    if (af_remote_amends_matter(resident->world, &s->stage, &reply, s->arena))
        reply = af_realm_transfer(s->realm, resident, &s->stage, s->arena);
    if (!s->result || reply.kind_case != AF_REPLY__KIND_PUBLISHED)
        return reply;
    s->result->erased = s->result->erased ? s->result->erased : AF_NEW(s->arena, erased);
    af_erased_add(s->result->erased, reply.published->erased, resident != s->origin);
    return reply;
}

/* False if a traveller may be in some other world. */
static bool visit_destinations(sweep *s)
{
    af_destination **destinations;
    size_t count = af_world_destinations(s->origin->world, s->arena, &destinations);
    bool is_enough = true;
    for (size_t i = 0; i < count; i++) {
        af_resident *found = af_realm_find(s->realm, destinations[i]->world);
        if (!found) {
            is_enough &= !destinations[i]->has_characters;
        } else if (found != s->origin) {
            AfReply reply = visit(s, found);
            is_enough &= !reply.unsettled && !af_destination_is_not_enough(destinations[i], &reply);
        }
    }
    return is_enough;
}

void af_travel_sweep(af_realm *realm, af_resident *origin, AfAmends *amends, AfPublished *result,
                     af_arena *arena)
{
    bool erases = af_events_have(amends->events, amends->n_events, AF_EVENT__KIND_ERASE);
    sweep s = {realm, origin, .result = erases ? result : NULL, .arena = arena};
    af_transfer__init(&s.stage);
    s.stage.stage_case = AF_TRANSFER__STAGE_AMENDS;
    s.stage.amends = amends;
    s.stage.from_world = origin ? origin->name : "";
    amends->permitted = true;
    if (origin && af_amends_revise_copies(amends))
        visit(&s, origin);
    if (origin && !erases && visit_destinations(&s))
        return;
    for (af_resident *each = realm->by_name; each; each = each->hh.next)
        if (each != origin)
            visit(&s, each);
}
