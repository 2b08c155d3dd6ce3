#include "clients/cli/load/workloads.h"

#include <assert.h>
#include <string.h>

#include "clients/cli/load/passing.h"
#include "clients/cli/load/town.h"

enum { PLAIN_TAGS = AF_TAG_NASTY_THING, KINDS_MAX = 64 };

AfRequest af_load_publish(af_crowd *crowd, uint32_t count)
{
    AfPublish *publish = AF_NEW(&crowd->arena, publish);
    AF_NEW_ARRAY(&crowd->arena, publish->events, count + 1);
    return AF_REQUEST_OF(PUBLISH, publish, publish);
}

/* Packing visits every field of a message, and an Event has dozens. With a descriptor of just the
 * one that is set, the same bytes come sooner. */
static const ProtobufCMessageDescriptor *event_type(AfEvent__KindCase kind)
{
    static ProtobufCMessageDescriptor types[KINDS_MAX];
    assert((int)kind < KINDS_MAX);
    ProtobufCMessageDescriptor *type = &types[kind];
    if (!type->fields) {
        *type = af_event__descriptor;
        type->fields = protobuf_c_message_descriptor_get_field(&af_event__descriptor, kind);
        type->n_fields = 1;
    }
    return type;
}

const ProtobufCMessageDescriptor *
af_load_type_up_to(af_crowd *crowd, const ProtobufCMessageDescriptor *whole, const char *last)
{
    ProtobufCMessageDescriptor *type = af_arena_copy(&crowd->arena, whole, sizeof *whole);
    type->n_fields =
        protobuf_c_message_descriptor_get_field_by_name(whole, last) - whole->fields + 1;
    return type;
}

AfEvent *af_load_event(af_crowd *crowd, AfEvent__KindCase kind)
{
    const ProtobufCMessageDescriptor *type = event_type(kind);
    AfEvent *event = af_arena_alloc(&crowd->arena, sizeof *event);
    event->base.descriptor = type;
    event->kind_case = kind;
    if (type->fields->type == PROTOBUF_C_TYPE_MESSAGE) /* All kinds lie in one union. */
        event->tag = af_arena_message(&crowd->arena, type->fields->descriptor);
    return event;
}

char **af_load_only(af_crowd *crowd, char *name)
{
    char **names = af_arena_alloc(&crowd->arena, sizeof *names);
    *names = name;
    return names;
}

AfEvent *af_load_deed(af_crowd *crowd, uint32_t index, uint32_t which_regular)
{
    AfEvent *event = af_load_event(crowd, AF_EVENT__KIND_ACT);
    AfDeed *deed = event->act;
    deed->act = crowd->acts.items[af_crowd_below(crowd, crowd->acts.count)];
    deed->by = af_crowd_regular(crowd, index, which_regular);
    deed->n_to = 1;
    deed->to = af_load_only(crowd, af_crowd_character(crowd, index));
    return event;
}

AfRequest af_load_query(af_crowd *crowd, uint32_t count, uint32_t (*pick)(af_crowd *crowd))
{
    AfQuery *query = AF_NEW(&crowd->arena, query);
    query->detail = AF_DETAIL_BRIEF;
    AF_NEW_ARRAY(&crowd->arena, query->questions, query->n_questions = count);
    for (uint32_t i = 0; i < count; i++) {
        AfQuestion *question = query->questions[i] = AF_NEW(&crowd->arena, question);
        question->kind_case = AF_QUESTION__KIND_WHO;
        uint32_t index = pick(crowd);
        question->who = af_crowd_character(crowd, index);
        question->toward = af_crowd_regular(crowd, index, af_crowd_below(crowd, AF_REGULARS));
    }
    return AF_REQUEST_OF(QUERY, query, query);
}

static uint32_t anyone(af_crowd *crowd)
{
    return af_crowd_below(crowd, crowd->characters);
}

static AfEvent *any_tag(af_crowd *crowd)
{
    AfEvent *event = af_load_event(crowd, AF_EVENT__KIND_TAG);
    AfTagged *tagged = event->tag;
    tagged->n_to = tagged->n_tags = 1;
    tagged->to = af_load_only(crowd, af_crowd_character(crowd, anyone(crowd)));
    *AF_NEW_ARRAY(&crowd->arena, tagged->tags, 1) = (AfTag)(af_crowd_below(crowd, PLAIN_TAGS) + 1);
    tagged->has_intensity_case = AF_TAGGED__HAS_INTENSITY_INTENSITY;
    tagged->intensity = (float)(af_crowd_below(crowd, 1000) + 1) / 1000;
    return event;
}

static AfRequest next_tags(af_crowd *crowd, uint32_t count)
{
    AfRequest request = af_load_publish(crowd, count);
    const ProtobufCMessageDescriptor *type =
        af_load_type_up_to(crowd, &af_tagged__descriptor, "intensity");
    for (AfPublish *batch = request.publish; batch->n_events < count;) {
        AfEvent *event = batch->events[batch->n_events++] = any_tag(crowd);
        event->tag->base.descriptor = type;
    }
    return request;
}

static AfRequest next_deeds(af_crowd *crowd, uint32_t count)
{
    AfRequest request = af_load_publish(crowd, count);
    const ProtobufCMessageDescriptor *type = af_load_type_up_to(crowd, &af_deed__descriptor, "to");
    for (AfPublish *batch = request.publish; batch->n_events < count;) {
        uint32_t index = anyone(crowd);
        AfEvent *event = batch->events[batch->n_events++] =
            af_load_deed(crowd, index, af_crowd_below(crowd, AF_REGULARS));
        event->act->base.descriptor = type;
    }
    return request;
}

static AfRequest meet_regulars(af_crowd *crowd, uint32_t first, uint32_t count)
{
    AfRequest request = af_load_publish(crowd, count * AF_REGULARS);
    AfPublish *batch = request.publish;
    for (uint32_t i = 0; crowd->acts.count && i < count * AF_REGULARS; i++)
        batch->events[batch->n_events++] =
            af_load_deed(crowd, first + i / AF_REGULARS, i % AF_REGULARS);
    return request;
}

static AfRequest next_queries(af_crowd *crowd, uint32_t count)
{
    return af_load_query(crowd, count, anyone);
}

const af_workload af_workloads[] = {
    {"tags", "events", .next = next_tags},
    {"deeds", "events", .needs_acts = true, .next = next_deeds},
    {"queries", "answers", .stir = meet_regulars, .next = next_queries},
    {"town", "events", .needs_acts = true, .is_town = true, .stir = af_town_stir,
     .next = af_town_next},
    {"crowd", "deeds", .needs_acts = true, .matures = true, .next = af_passing_next},
    {0},
};
