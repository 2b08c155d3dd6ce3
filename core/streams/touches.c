#include "core/streams/touches.h"

#include <string.h>
#include <utlist.h>

#include "core/streams/observers.h"
#include "core/streams/overhearers.h"
#include "core/world/groups.h"
#include "core/world/store/workspace.h"

enum {
    /* Past these, names are no longer noted one by one, and everyone is tried. */
    UNTRIED_MAX = 4096,
    RECONSIDERED_MAX = 16,
};

static void add_interest_once(af_world *world, af_observer *observer, af_name name)
{
    if (observer->last_touch != world->streams->touches && !observer->closed) {
        observer->last_touch = world->streams->touches;
        af_interest_add(world, observer, name);
    }
}

/* Has a watch try that subject again or, with 0, everyone. An interest that has never been looked
 * at will try everyone anyway. */
static void retry(af_world *world, af_interest *interest, af_name subject)
{
    if (interest->others && subject && interest->others->untried.count < UNTRIED_MAX)
        af_others_set(world, &interest->others->untried, subject, true);
    else if (interest->others)
        interest->others->try_all = true;
}

static void touch(af_world *world, af_name name, af_name subject)
{
    af_streams *streams = world->streams;
    streams->touches++;
    for (uint32_t id = af_map_get(&streams->first_interest, name); id;
         id = af_interest_at(world, id)->next) {
        af_interest_at(world, id)->observer->last_touch = streams->touches;
        af_interest_queue(world, id);
        if (subject)
            retry(world, af_interest_at(world, id), subject);
    }
    if ((!streams->whole && !streams->group_interests) || !af_character_find(world, name))
        return;
    af_observer *observer;
    DL_FOREACH2 (streams->whole, observer, next_whole)
        add_interest_once(world, observer, name);
    AF_EACH_MEMBERSHIP (membership, world, name)
        for (uint32_t id = af_map_get(&streams->first_interest, membership->group); id;
             id = af_interest_at(world, id)->next)
            add_interest_once(world, af_interest_at(world, id)->observer, name);
}

static bool is_concerned(const af_world *world, const af_observer *observer, af_name name)
{
    if (!observer->expression && !observer->any_other && !observer->options.toward &&
        !observer->options.output_count)
        return false;
    return !name || observer->any_other || observer->reads_fate ||
           observer->options.toward == name ||
           (observer->expression && strstr(observer->expression, af_text(world, name)));
}

static void retry_everywhere(af_world *world, af_observer *observer, af_name name)
{
    if (observer->closed || observer->reconsidered > RECONSIDERED_MAX)
        return;
    if (observer->expression && !observer->per_character) {
        observer->stale = true;
        af_observer_update_due(world, observer);
        return;
    }
    observer->reconsidered++;
    AF_EACH (id, &observer->interests) {
        af_interest_queue(world, *id);
        retry(world, af_interest_at(world, *id),
              observer->reconsidered > RECONSIDERED_MAX ? 0 : name);
    }
    world->job.budget -= (int64_t)observer->interests.count / 4;
}

static void note_fate(af_world *world, af_name name)
{
    touch(world, name, 0);
    for (af_observer *observer = world->streams->all; observer; observer = observer->next)
        if (observer->reads_fate)
            retry_everywhere(world, observer, name);
}

static void reconsider(af_world *world, af_name name)
{
    af_streams *streams = world->streams;
    if (name)
        touch(world, name, 0);
    for (uint32_t id = af_map_get(&streams->first_interest, name); id;
         id = af_interest_at(world, id)->next)
        retry(world, af_interest_at(world, id), 0);
    for (af_observer *observer = streams->all; observer; observer = observer->next)
        if (is_concerned(world, observer, name))
            retry_everywhere(world, observer, name);
}

void af_streams_drain(af_world *world)
{
    AF_EACH (entry, &world->touched.list) {
        if (entry->kind == AF_TOUCH_RECONSIDERED)
            reconsider(world, entry->name);
        else if (entry->kind == AF_TOUCH_FATE)
            note_fate(world, entry->name);
        else
            touch(world, entry->name, entry->subject);
    }
    af_touched_clear(world);
    if (world->job.tellings.count)
        af_overhearers_drain(world);
    af_workspace_clear(world->workspace);
}

uint32_t af_streams_holding(const af_world *world, af_name name)
{
    uint32_t holders = af_touched_holding(world, name);
    for (const af_observer *observer = world->streams ? world->streams->all : NULL; observer;
         observer = observer->next) {
        holders += observer->options.toward == name;
        holders += af_map_get(&observer->toward_each, name);
        holders += observer->overhears && af_map_get(&observer->scope, name);
        AF_EACH (id, &observer->interests) {
            const af_interest *interest = af_interest_at(world, *id);
            holders += interest->name == name;
            if (interest->others)
                holders += (af_map_get(&interest->others->holds, name) != 0) +
                           af_map_get(&interest->others->untried, name);
        }
    }
    return holders;
}
