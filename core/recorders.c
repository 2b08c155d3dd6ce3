/* Streams a world's events, so that they can be played again against another definition. */
#include "core/reads.h"
#include "core/sights.h"
#include "core/streams.h"

enum { BACKLOG_BYTES_MAX = 8 << 20 };

static void post(af_world *world, af_viewer *viewer, AfRecorded *recorded)
{
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_RECORDED;
    reply.recorded = recorded;
    af_arena arena = {0};
    if (viewer->stream.outbox.size > BACKLOG_BYTES_MAX) {
        af_error error;
        af_error_set(&error, AF_CODE_LIMIT,
                     "the recording fell more than %d MiB behind, and ends here",
                     BACKLOG_BYTES_MAX >> 20);
        reply.kind_case = AF_REPLY__KIND_ERROR;
        reply.error = af_error_to_message(&error, &arena);
        viewer->stream.ended = true;
    }
    af_viewer_post(world, viewer, &reply);
    af_arena_free(&arena);
}

af_stream *af_record_commands(af_world *world, uint64_t id, af_arena *arena, af_error *error)
{
    AfExport request = AF_EXPORT__INIT;
    AfRecorded first = AF_RECORDED__INIT;
    request.cast = true;
    first.time_ms = world->header.now_ms;
    world->targets.count = 0;
    af_viewer *viewer;
    if (!(first.definition = af_export(world, &request, arena)) ||
        !(viewer = af_viewer_open(world, id, false, &(af_ids){0}, error)))
        return NULL;
    viewer->records = true;
    viewer->starting = false;
    world->streams->recorders++;
    af_viewer_review(world, viewer);
    post(world, viewer, &first);
    return &viewer->stream;
}

void af_recorders_note(af_world *world, int64_t time_ms, const AfPublish *batch,
                       const AfPublished *result)
{
    if (!world->streams || !world->streams->recorders || !result->applied)
        return;
    AfRecorded recorded = AF_RECORDED__INIT;
    recorded.time_ms = time_ms;
    recorded.events = af_alloc(result->applied * sizeof *recorded.events);
    for (size_t i = 0; i < batch->n_events; i++) {
        size_t refused = i - recorded.n_events;
        if (refused == result->n_refusals || result->refusals[refused]->event != i)
            recorded.events[recorded.n_events++] = batch->events[i];
    }
    for (af_viewer *viewer = world->streams->all; viewer; viewer = viewer->next)
        if (viewer->records && !viewer->closed && !viewer->stream.ended)
            post(world, viewer, &recorded);
    free(recorded.events);
}
