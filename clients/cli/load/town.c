#include "clients/cli/load/town.h"

#include "clients/cli/load/workloads.h"

enum {
    QUERY_PERCENT = 30, /* Of requests. The next three are of the events in the others. */
    FACT_PERCENT = 10,
    TALK_PERCENT = 5,
    TELL_PERCENT = 5,
    WITNESSES_MAX = 12,
    SCENE = 10, /* Neighbours whom one connection follows. */
    STEPS = 1 << 30,
};

static double fraction(af_crowd *crowd)
{
    return (double)af_crowd_below(crowd, STEPS) / STEPS;
}

/* The lowest hundredth gets a tenth of the draws, and the lowest quarter gets half. */
static uint32_t skewed_below(af_crowd *crowd, uint32_t bound)
{
    double even = fraction(crowd);
    return (uint32_t)(even * even * bound);
}

static uint32_t someone(af_crowd *crowd)
{
    return skewed_below(crowd, crowd->characters);
}

/* Up to `wanted` others of its street, who live side by side. Returns how many. */
static size_t neighbours(af_crowd *crowd, uint32_t index, uint32_t wanted, char ***names)
{
    uint32_t place = index % AF_STREET, first = index - place;
    uint32_t others = AF_LESSER(crowd->characters - first, AF_STREET) - 1;
    uint32_t count = AF_LESSER(wanted, others), start = af_crowd_below(crowd, others);
    AF_NEW_ARRAY(&crowd->arena, *names, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = (start + i) % others;
        (*names)[i] = af_crowd_character(crowd, first + other + (other >= place));
    }
    return count;
}

/* A character without neighbours is its own listener. */
static char **listener(af_crowd *crowd, uint32_t index)
{
    char **names;
    return neighbours(crowd, index, 1, &names)
               ? names
               : af_load_only(crowd, af_crowd_character(crowd, index));
}

static AfEvent *witnessed_deed(af_crowd *crowd, uint32_t index)
{
    AfEvent *event = af_load_deed(crowd, index, af_crowd_below(crowd, AF_REGULARS));
    event->act->n_seen_by =
        neighbours(crowd, index, skewed_below(crowd, WITNESSES_MAX + 1), &event->act->seen_by);
    return event;
}

static AfEvent *talk(af_crowd *crowd, uint32_t index)
{
    AfEvent *event = af_load_event(crowd, AF_EVENT__KIND_TALK);
    event->talk->by = af_crowd_character(crowd, index);
    event->talk->n_to = 1;
    event->talk->to = listener(crowd, index);
    return event;
}

/* Gives an id to the deed that was done to the character at `index`, who then tells of it. */
static AfEvent *tell(af_crowd *crowd, uint32_t index, AfDeed *deed)
{
    AfEvent *event = af_load_event(crowd, AF_EVENT__KIND_TELL);
    event->tell->id = deed->id = af_crowd_numbered(crowd, "deed", ++crowd->deed_ids);
    event->tell->by = deed->to[0];
    event->tell->n_to = 1;
    event->tell->to = listener(crowd, index);
    return event;
}

static char *safety_of(af_crowd *crowd, uint32_t index)
{
    return af_arena_printf(&crowd->arena, "street%u.safe", index / AF_STREET + 1);
}

static AfEvent *change_of_fact(af_crowd *crowd, uint32_t index)
{
    af_crowd_fact fact = crowd->facts.items[af_crowd_below(crowd, crowd->facts.count)];
    if (crowd->streets && !af_crowd_below(crowd, 10))
        fact = (af_crowd_fact){safety_of(crowd, index), .is_truth = true};
    AfSetFacts__FactsEntry *entry = AF_NEW(&crowd->arena, set_facts__facts_entry);
    entry->key = fact.per_name ? af_arena_printf(&crowd->arena, "%s%s",
                                                 af_crowd_character(crowd, index), fact.name)
                               : (char *)fact.name;
    AfValue *value = entry->value = AF_NEW(&crowd->arena, value);
    value->kind_case = fact.is_truth ? AF_VALUE__KIND_TRUTH : AF_VALUE__KIND_NUMBER;
    if (fact.is_truth)
        value->truth = af_crowd_below(crowd, 2) == 1;
    else
        value->number = fact.low + fraction(crowd) * (fact.high - fact.low);
    AfEvent *event = af_load_event(crowd, AF_EVENT__KIND_SET);
    AF_APPEND(&crowd->arena, event->set, facts) = entry;
    return event;
}

AfRequest af_town_next(af_crowd *crowd, uint32_t count)
{
    if (af_crowd_below(crowd, 100) < QUERY_PERCENT)
        return af_load_query(crowd, count, someone);
    AfRequest request = af_load_publish(crowd, count);
    for (AfPublish *batch = request.publish; batch->n_events < count;) {
        /* A tell comes with its deed, and so takes no draw of its own. */
        uint32_t index = someone(crowd), draw = af_crowd_below(crowd, 100 - TELL_PERCENT);
        AfEvent **event = &batch->events[batch->n_events++];
        if (draw < FACT_PERCENT && crowd->facts.count)
            *event = change_of_fact(crowd, index);
        else if (draw >= FACT_PERCENT && draw < FACT_PERCENT + TALK_PERCENT)
            *event = talk(crowd, index);
        else
            *event = witnessed_deed(crowd, index);
        if (draw >= 100 - 2 * TELL_PERCENT && batch->n_events < count)
            batch->events[batch->n_events++] = tell(crowd, index, (*event)->act);
    }
    return request;
}

static AfEvent *wish_for_safety(af_crowd *crowd, uint32_t index)
{
    AfEvent *event = af_load_event(crowd, AF_EVENT__KIND_GOAL);
    event->goal->name = "live_in_peace";
    event->goal->want = safety_of(crowd, index);
    event->goal->n_to = 1;
    event->goal->to =
        af_load_only(crowd, af_crowd_numbered(crowd, "street", index / AF_STREET + 1));
    return event;
}

/* Everyone gets news, spread over one period of gossip, so that it goes round from the first
 * second of the run and not all at once. */
AfRequest af_town_stir(af_crowd *crowd, uint32_t first, uint32_t count)
{
    AfRequest request = af_load_publish(crowd, 3 * count);
    AfPublish *batch = request.publish;
    for (uint32_t index = first; index < first + count; index++) {
        if (crowd->streets && index % AF_STREET == 0)
            batch->events[batch->n_events++] = wish_for_safety(crowd, index);
        batch->events[batch->n_events++] = witnessed_deed(crowd, index);
        AfEvent *wait = af_load_event(crowd, AF_EVENT__KIND_WAIT_MS);
        wait->wait_ms = crowd->gossip_ms * (index + 1) / crowd->characters -
                        crowd->gossip_ms * index / crowd->characters;
        if (wait->wait_ms)
            batch->events[batch->n_events++] = wait;
    }
    return request;
}

AfRequest af_town_subscribe(af_crowd *crowd, uint32_t connection, uint32_t connections)
{
    AfSubscribe *subscribe = AF_NEW(&crowd->arena, subscribe);
    for (uint32_t first = connection * 10 * SCENE; first < crowd->characters;
         first += connections * 10 * SCENE)
        for (uint32_t i = first; i < AF_LESSER(first + SCENE, crowd->characters); i++)
            AF_APPEND(&crowd->arena, subscribe, who) = af_crowd_character(crowd, i);
    return AF_REQUEST_OF(SUBSCRIBE, subscribe, subscribe);
}
