#include "clients/cli/files/stage.h"

#include "clients/cli/notice.h"
#include "proto/wire/requests.h"

enum { BATCH_EVENTS_MAX = 2048, BATCH_BYTES_MAX = 256 << 10 };

static AfReply *call(af_stage *stage, AfRequest request, af_error *error)
{
    request.world = stage->world->name;
    return af_client_call(stage->venue->client, &request, &stage->arena, error);
}

AfReply *af_stage_call(af_stage *stage, AfRequest request, af_place place, af_mistake *mistake)
{
    af_error error;
    AfReply *reply = call(stage, request, &error);
    if (!reply)
        af_mistake_set(mistake, place, "%s", error.text);
    return reply;
}

AfListing *af_stage_list(af_stage *stage, af_place place, af_mistake *mistake)
{
    AfListing *all = AF_NEW(&stage->arena, listing);
    AfList list = AF_LIST__INIT;
    list.detail = AF_DETAIL_LEVELS;
    do {
        const AfReply *reply =
            af_stage_call(stage, AF_REQUEST_OF(LIST, list, &list), place, mistake);
        if (!reply)
            return NULL;
        for (size_t i = 0; i < reply->listing->n_characters; i++)
            AF_APPEND(&stage->arena, all, characters) = reply->listing->characters[i];
        all->time_ms = reply->listing->time_ms;
        list.cursor = reply->listing->cursor;
    } while (list.cursor);
    return all;
}

bool af_stage_open(af_stage *stage, const af_story *story, af_fault *fault)
{
    stage->story = story;
    for (size_t i = 0; i < story->n_worlds; i++) {
        stage->world = &story->worlds[i];
        AfApply apply = AF_APPLY__INIT;
        apply.definition = stage->world->written.definition;
        apply.allow_expiry = apply.allow_other_world = true;
        af_error error;
        if (!call(stage, AF_REQUEST_OF(APPLY, apply, &apply), &error)) {
            af_world_blame(&stage->world->written, &error, fault);
            return false;
        }
        if (stage->coverage)
            af_coverage_define(stage->coverage, apply.definition);
    }
    stage->world = story->worlds;
    return true;
}

bool af_stage_enter(af_stage *stage, const af_step *in, af_mistake *mistake)
{
    return af_stage_send(stage, mistake) && (stage->world = af_in_read(stage->story, in, mistake));
}

AfEvent *af_stage_adapt(const af_stage *stage, AfEvent *event)
{
    char **destination = af_event_destination(event);
    const af_story_world *named =
        destination ? af_story_find_world(stage->story, *destination) : NULL;
    if (named)
        *destination = named->name;
    return event;
}

/* It may have been refused, have expired, or have been unsaved in a crash. */
static bool drop_if_there(af_stage *stage, const af_story_world *world)
{
    AfDropWorld drop = AF_DROP_WORLD__INIT;
    af_error error;
    stage->world = world;
    return call(stage, AF_REQUEST_OF(DROP_WORLD, drop_world, &drop), &error) ||
           error.code == AF_CODE_NOT_FOUND || error.code == AF_CODE_INVALID;
}

bool af_stage_close(af_stage *stage)
{
    bool usable = stage->venue->client;
    for (size_t i = stage->story ? stage->story->n_worlds : 0; usable && i-- > 0;)
        usable = drop_if_there(stage, &stage->story->worlds[i]);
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
    publish.allow_drop = publish.allow_expiry = true; /* The worlds are the story's own. */
    publish.events = stage->events.items;
    publish.n_events = stage->events.count;
    stage->events.count = stage->nodes.count = stage->event_bytes = 0;
    const AfReply *reply = af_stage_call(stage, AF_REQUEST_OF(PUBLISH, publish, &publish),
                                         stage->nodes.items[0]->place, mistake);
    if (!reply)
        return false;
    const AfRefusal *refusal = reply->published->n_refusals ? reply->published->refusals[0] : NULL;
    for (size_t i = 0; stage->coverage && i < (refusal ? refusal->event : publish.n_events); i++)
        af_coverage_apply(stage->coverage, publish.events[i]);
    const AfNotice *notice = reply->published->n_notices ? reply->published->notices[0] : NULL;
    if (notice && (!refusal || notice->event < refusal->event)) {
        af_blame_notice(stage->nodes.items[notice->event], notice, mistake);
        return false;
    }
    if (!refusal)
        return true;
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
    AF_PUSH(&stage->events) = af_stage_adapt(stage, step->event);
    AF_PUSH(&stage->nodes) = step->node;
    stage->event_bytes += af_event__get_packed_size(step->event);
    return (stage->events.count < BATCH_EVENTS_MAX && stage->event_bytes < BATCH_BYTES_MAX) ||
           af_stage_flush(stage, mistake);
}
