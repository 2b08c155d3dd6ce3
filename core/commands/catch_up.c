#include "core/commands/catch_up.h"

#include "core/commands/cast/spawning.h"
#include "core/rules/emotion/aftermath.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/memory/truces.h"
#include "core/rules/social/gossip.h"
#include "core/streams/touches.h"
#include "core/world/deed_ids.h"
#include "core/world/people/former_members.h"

enum { CHARACTERS_PER_TIMER = 4, GOSSIP_MADE_UP_FOR = 3000000 };

void af_catch_up_prepare(af_world *world, int64_t unserved_ms)
{
    world->job.unserved_ms = unserved_ms;
    world->job.gossip_left = GOSSIP_MADE_UP_FOR;
}

static void expire_former(af_world *world, af_name name)
{
    af_former_expire(world, name, af_streams_holding(world, name));
}

static void (*const handlers[AF_TIMER_KINDS])(af_world *world, af_name subject) = {
    [AF_TIMER_EXPIRY] = af_cast_retire,  [AF_TIMER_DEED_ID] = af_deed_id_expire,
    [AF_TIMER_SORROW] = af_sorrow_turns, [AF_TIMER_AFTERMATH] = af_anger_passes,
    [AF_TIMER_FORMER] = expire_former,   [AF_TIMER_TRUCE] = af_truces_review,
};

static void gossip(af_world *world, const af_timer *timer, int64_t until_ms)
{
    af_job_state *job = &world->job;
    bool was_missed = job->unserved_ms && timer->due_ms >= job->unserved_ms;
    if (was_missed && job->gossip_left <= 0) {
        af_gossip_put_off(world, timer, until_ms);
    } else if (af_memory_cap_allows_turn(world, timer)) {
        int64_t work = af_gossip(world, timer->subject, timer->count);
        job->gossip_left -= was_missed ? work : 0;
    } else {
        af_gossip_resume(world, timer->subject);
    }
}

static bool run_timers(af_world *world, int64_t until_ms)
{
    for (af_due next; (next = af_heap_first(&world->timers.heap)).due <= until_ms;) {
        if (!af_afford_characters(world, CHARACTERS_PER_TIMER))
            return false;
        af_timer timer = *(af_timer *)af_table_at(&world->timers.table, next.id);
        af_follow_time(world, timer.due_ms);
        world->header.now_ms = timer.due_ms;
        af_name_hold(&world->names, timer.subject);
        af_timer_set(world, timer.kind, timer.subject, AF_NEVER);
        if (timer.kind == AF_TIMER_GOSSIP || timer.kind == AF_TIMER_IDLE_GOSSIP) {
            gossip(world, &timer, until_ms);
        } else {
            AF_FOLLOW_BEGIN(world, .timer = &timer);
            handlers[timer.kind](world, timer.subject);
            af_follow_end(world, true);
        }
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
    af_follow_time(world, until_ms);
    world->header.now_ms = until_ms;
    world->job.unserved_ms = 0;
    return true;
}
