#include "core/streams/next_look.h"

#include <math.h>

#include "core/world/bonds.h"
#include "core/world/mood.h"

enum {
    LOOK_EVERY_MS_MIN = 50,     /* On a running clock, in real time. */
    LOOKS_PER_HALF_LIFE = 1000, /* Of the act that fades soonest. */

    /* All moods step at one instant, and to look at thousands at once would hold up the world's
     * requests. So they take turns, within LOOK_EVERY_MS_MIN. */
    TURNS_PER_MS = 200,
};

/* The earliest that time alone could move a level by `margin`, end a feeling or step the mood. */
static int64_t next_change(const af_world *world, uint32_t id, double margin)
{
    const af_character *character = af_character_find(world, af_interest_at(world, id)->name);
    int64_t now_ms = world->header.now_ms, due_ms = AF_NEVER;
    double rate = af_clock_rate(&world->header), least_ms = 1 + LOOK_EVERY_MS_MIN * rate;
    AF_EACH_FEELING (feeling, character) {
        if (af_feeling_is_live(feeling, now_ms)) {
            double wait_ms = fmax(margin / af_feeling_slope(feeling), least_ms);
            due_ms = AF_LESSER(
                due_ms,
                now_ms + (int64_t)fmin(wait_ms, (double)(af_feeling_end(feeling) - now_ms)));
        }
    }
    bool moving = due_ms != AF_NEVER;
    af_pad home = af_home_mood(&world->definition->model, character);
    af_pad mood = moving ? home : af_character_mood(world, character);
    for (int i = 0; i < AF_AXES; i++)
        moving |= mood.axis[i] != home.axis[i];
    const af_nature *nature = &af_profile_of(world, character)->nature;
    uint32_t turn_ms = id / TURNS_PER_MS % LOOK_EVERY_MS_MIN;
    int64_t step_ms = AF_GREATER(af_mood_step_after(nature, now_ms) + (int64_t)(turn_ms * rate),
                                 now_ms + (int64_t)least_ms);
    return moving ? AF_LESSER(due_ms, step_ms) : AF_NEVER;
}

static bool is_cooling(const af_world *world, const af_interest *interest)
{
    af_name toward = interest->observer->options.toward;
    if (toward)
        return af_temper_now(world, af_bond_find(world, interest->name, toward)).count >=
               AF_CALM_BELOW;
    const af_bond_store *store = af_bonds_of(world, interest->name);
    AF_EACH (bond, &store->near)
        if (af_temper_now(world, bond).count >= AF_CALM_BELOW)
            return true;
    return false;
}

/* Opinions fade with no event, so a stream that reads one looks again at intervals. */
static int64_t next_fading(const af_world *world, const af_interest *interest)
{
    const af_observer *observer = interest->observer;
    if (observer->expression || observer->options.output_count
            ? !af_bonds_of(world, interest->name)
            : !observer->options.toward ||
                  !af_bond_find(world, interest->name, observer->options.toward))
        return AF_NEVER;
    double rate = af_clock_rate(&world->header);
    double half_life_ms = is_cooling(world, interest)
                              ? AF_LESSER(AF_COOLING_MS * 10, world->definition->lasts_ms_min)
                              : world->definition->lasts_ms_min;
    double wait_ms = rate == 0 && observer->expression ? 0 : half_life_ms / LOOKS_PER_HALF_LIFE;
    return world->header.now_ms + (int64_t)fmax(wait_ms, 1 + LOOK_EVERY_MS_MIN * rate);
}

static int64_t next_look_ms(const af_world *world, uint32_t id, double margin)
{
    int64_t change_ms = next_change(world, id, margin),
            fading_ms = next_fading(world, af_interest_at(world, id));
    return AF_LESSER(change_ms, fading_ms);
}

void af_interest_schedule(af_world *world, uint32_t id, double margin)
{
    const af_interest *interest = af_interest_at(world, id);
    const af_observer *observer = interest->observer;
    bool is_context = af_set_covers(world, &observer->context, interest->name);
    if (is_context || af_observer_covers(world, observer, interest->name)) {
        int64_t due_ms = next_look_ms(world, id, is_context ? 0 : margin);
        af_heap_set(&world->streams->schedule, id, due_ms, 0);
    } else if (!af_map_get(&observer->scope, interest->name) &&
               !af_map_get(&observer->context, interest->name)) {
        af_interest_remove(world, id);
    }
}
