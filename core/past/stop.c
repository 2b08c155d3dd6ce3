#include "core/past/stop.h"

#include "core/commands/catch_up.h"
#include "core/commands/job.h"
#include "core/world/types/state.h"

static bool was_refused(const AfPublished *result, size_t event)
{
    for (size_t i = 0; i < result->n_refusals; i++)
        if (result->refusals[i]->event == event)
            return true;
    return false;
}

bool af_publish_cut(AfPublish *batch, const AfReply *recorded, int64_t start_ms, int64_t time_ms)
{
    if (recorded->kind_case != AF_REPLY__KIND_PUBLISHED ||
        recorded->published->time_ms <= (uint64_t)time_ms)
        return false;
    uint64_t left_ms = (uint64_t)(time_ms - start_ms);
    for (size_t i = 0; i < batch->n_events; i++) {
        const AfEvent *event = batch->events[i];
        if (event->kind_case != AF_EVENT__KIND_WAIT_MS || was_refused(recorded->published, i))
            continue;
        if (event->wait_ms > left_ms) {
            batch->n_events = i;
            return true;
        }
        left_ms -= event->wait_ms;
    }
    return false;
}

void af_world_stop_at(af_world *world, int64_t time_ms, const AfRequest *next,
                      const AfReply *answer)
{
    af_header *header = &world->header;
    header->anchor_ms = AF_GREATER(time_ms, header->now_ms);
    header->anchor_wall_ms = header->wall_ms;
    /* These two say which turns of gossip were left out. */
    if (next && next->kind_case == AF_REQUEST__KIND_TRANSFER &&
        next->transfer->stage_case == AF_TRANSFER__STAGE_DOWNTIME)
        af_catch_up_prepare(world, (int64_t)next->transfer->downtime->unserved_ms);
    world->memory_cap.recorded = answer;
    af_world_pump(world, 0, AF_UNLIMITED);
    world->memory_cap.recorded = NULL;
}

void af_world_resume(af_world *world, int64_t wall_ms)
{
    af_header *header = &world->header;
    header->anchor_ms = header->now_ms;
    header->anchor_wall_ms = header->wall_ms = wall_ms;
}
