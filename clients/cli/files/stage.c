#include "clients/cli/files/stage.h"

#define WORLD_NAME "story"

enum { BATCH_EVENTS_MAX = 2048, BATCH_BYTES_MAX = 256 << 10 };

static AfReply *call(af_stage *stage, AfRequest request, af_error *error)
{
    request.world = WORLD_NAME;
    return af_client_call(stage->daemon->client, &request, &stage->arena, error);
}

AfReply *af_stage_call(af_stage *stage, AfRequest request, af_place place, af_mistake *mistake)
{
    af_error error;
    AfReply *reply = call(stage, request, &error);
    if (!reply)
        af_mistake_set(mistake, place, "%s", error.text);
    return reply;
}

bool af_stage_open(af_stage *stage, const af_written_world *world, af_fault *fault)
{
    AfApply apply = AF_APPLY__INIT;
    apply.definition = world->definition;
    af_error error;
    stage->has_world = call(stage, AF_REQUEST_OF(APPLY, apply, &apply), &error);
    if (!stage->has_world)
        af_world_blame(world, &error, fault);
    return stage->has_world;
}

bool af_stage_close(af_stage *stage)
{
    AfDropWorld drop = AF_DROP_WORLD__INIT;
    af_error error;
    bool usable = stage->daemon->client &&
                  (call(stage, AF_REQUEST_OF(DROP_WORLD, drop_world, &drop), &error) ||
                   (!stage->has_world && error.code == AF_CODE_NOT_FOUND));
    af_arena_free(&stage->arena);
    free(stage->events.items);
    free(stage->nodes.items);
    return usable;
}

bool af_stage_send(af_stage *stage, af_mistake *mistake)
{
    if (!stage->events.count)
        return true;
    AfPublish publish = AF_PUBLISH__INIT;
    publish.events = stage->events.items;
    publish.n_events = stage->events.count;
    stage->events.count = stage->nodes.count = stage->event_bytes = 0;
    const AfReply *reply = af_stage_call(stage, AF_REQUEST_OF(PUBLISH, publish, &publish),
                                         stage->nodes.items[0]->place, mistake);
    if (!reply || !reply->published->n_refusals)
        return reply;
    const AfRefusal *refusal = reply->published->refusals[0];
    af_error error;
    af_error_from_message(&error, refusal->error);
    af_blame_step(stage->nodes.items[refusal->event], &error, mistake);
    return false;
}

bool af_stage_flush(af_stage *stage, af_mistake *mistake)
{
    bool sent = af_stage_send(stage, mistake);
    af_arena_reset(&stage->arena);
    return sent;
}

bool af_stage_add(af_stage *stage, const af_step *step, af_mistake *mistake)
{
    AF_PUSH(&stage->events) = step->event;
    AF_PUSH(&stage->nodes) = step->node;
    stage->event_bytes += af_event__get_packed_size(step->event);
    return (stage->events.count < BATCH_EVENTS_MAX && stage->event_bytes < BATCH_BYTES_MAX) ||
           af_stage_flush(stage, mistake);
}
