#include "core/streams/touches.h"

#include <string.h>
#include <utlist.h>

#include "core/streams/stream_index.h"
#include "core/world/groups.h"

enum {
    /* Past these, names are no longer noted one by one, and everyone is tried. */
    UNTRIED_MAX = 4096,
    RECONSIDERED_MAX = 16,
};

static void introduce(af_world *world, af_viewer *viewer, af_name name)
{
    if (viewer->last_touch != world->streams->touches && !viewer->closed) {
        viewer->last_touch = world->streams->touches;
        af_sight_add(world, viewer, name);
    }
}

/* With no subject, anyone. A sight that has yet to be looked at will try everyone anyway. */
static void retry(af_world *world, af_sight *sight, af_name subject)
{
    if (sight->others && subject && sight->others->untried.count < UNTRIED_MAX)
        af_others_set(world, &sight->others->untried, subject, true);
    else if (sight->others)
        sight->others->try_all = true;
}

static void touch(af_world *world, af_name name, af_name subject)
{
    af_streams *streams = world->streams;
    streams->touches++;
    for (uint32_t id = af_map_get(&streams->first_sight, name); id;
         id = af_sight_at(world, id)->next) {
        af_sight_at(world, id)->viewer->last_touch = streams->touches;
        af_sight_queue(world, id);
        if (subject)
            retry(world, af_sight_at(world, id), subject);
    }
    if ((!streams->whole && !streams->group_sights) || !af_character_find(world, name))
        return;
    af_viewer *viewer;
    DL_FOREACH2 (streams->whole, viewer, next_whole)
        introduce(world, viewer, name);
    AF_EACH_MEMBERSHIP (membership, world, name)
        for (uint32_t id = af_map_get(&streams->first_sight, membership->group); id;
             id = af_sight_at(world, id)->next)
            introduce(world, af_sight_at(world, id)->viewer, name);
}

static bool is_concerned(const af_world *world, const af_viewer *viewer, af_name name)
{
    if (!viewer->expression && !viewer->lens.toward && !viewer->lens.output_count)
        return false;
    return !name || viewer->anyone || viewer->lens.toward == name ||
           (viewer->expression && strstr(viewer->expression, af_text(world, name)));
}

static void reconsider(af_world *world, af_name name)
{
    af_streams *streams = world->streams;
    if (name)
        touch(world, name, 0);
    for (uint32_t id = af_map_get(&streams->first_sight, name); id;
         id = af_sight_at(world, id)->next)
        retry(world, af_sight_at(world, id), 0);
    for (af_viewer *viewer = streams->all; viewer; viewer = viewer->next) {
        if (viewer->closed || viewer->reconsidered > RECONSIDERED_MAX ||
            !is_concerned(world, viewer, name))
            continue;
        viewer->reconsidered++;
        AF_EACH (id, &viewer->sights) {
            af_sight_queue(world, *id);
            retry(world, af_sight_at(world, *id),
                  viewer->reconsidered > RECONSIDERED_MAX ? 0 : name);
        }
        world->job.budget -= (int64_t)viewer->sights.count / 4;
    }
}

void af_streams_drain(af_world *world)
{
    AF_EACH (entry, &world->touched.list) {
        if (entry->kind == AF_TOUCH_RECONSIDERED)
            reconsider(world, entry->name);
        else
            touch(world, entry->name, entry->subject);
    }
    af_touched_clear(world);
}

uint32_t af_streams_holding(const af_world *world, af_name name)
{
    uint32_t holders = af_touched_holding(world, name);
    for (const af_viewer *viewer = world->streams ? world->streams->all : NULL; viewer;
         viewer = viewer->next) {
        holders += viewer->lens.toward == name;
        AF_EACH (id, &viewer->sights) {
            const af_sight *sight = af_sight_at(world, *id);
            holders += sight->name == name;
            if (sight->others)
                holders += af_map_get(&sight->others->holds, name) +
                           af_map_get(&sight->others->untried, name);
        }
    }
    return holders;
}
