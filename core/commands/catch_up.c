#include "core/commands/catch_up.h"

#include "core/commands/cast/spawning.h"
#include "core/rules/emotion/aftermath.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/memory/truces.h"
#include "core/rules/social/gossip.h"
#include "core/streams/touches.h"
#include "core/world/deed_ids.h"
#include "core/world/people/former_members.h"

enum { CHARACTERS_PER_TIMER = 4 };

static void expire_former(af_world *world, af_name name)
{
    af_former_expire(world, name, af_streams_holding(world, name));
}

static void (*const handlers[AF_TIMER_KINDS])(af_world *world, af_name subject) = {
    [AF_TIMER_EXPIRY] = af_cast_retire,  [AF_TIMER_DEED_ID] = af_deed_id_expire,
    [AF_TIMER_SORROW] = af_sorrow_turns, [AF_TIMER_AFTERMATH] = af_anger_passes,
    [AF_TIMER_FORMER] = expire_former,   [AF_TIMER_TRUCE] = af_truces_review,
};

static void run(af_world *world, const af_timer *timer)
{
    if (timer->kind != AF_TIMER_GOSSIP && timer->kind != AF_TIMER_IDLE_GOSSIP)
        handlers[timer->kind](world, timer->subject);
    else if (af_memory_cap_allows_turn(world, timer))
        af_gossip(world, timer->subject, timer->count);
    else
        af_gossip_resume(world, timer->subject);
}

static bool run_timers(af_world *world, int64_t until_ms)
{
    for (af_due next; (next = af_heap_first(&world->timers.heap)).due <= until_ms;) {
        if (!af_afford_characters(world, CHARACTERS_PER_TIMER))
            return false;
        af_timer timer = *(af_timer *)af_table_at(&world->timers.table, next.id);
        world->header.now_ms = timer.due_ms;
        af_name_hold(&world->names, timer.subject);
        af_timer_set(world, timer.kind, timer.subject, AF_NEVER);
        run(world, &timer);
        af_name_release(&world->names, timer.subject);
        af_streams_drain(world);
    }
    return true;
}

bool af_world_catch_up(af_world *world)
{
    int64_t until_ms = af_clock_read(&world->header, 0);
    if (!run_timers(world, until_ms))
        return false;
    if (world->job.gossips.list.count)
        af_gossip_rest(world);
    world->header.now_ms = until_ms;
    return true;
}
