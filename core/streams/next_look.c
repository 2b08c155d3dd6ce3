#include "core/streams/next_look.h"

#include <math.h>

#include "core/world/mood.h"

enum {
    LOOK_EVERY_MS_MIN = 50, /* On a running clock, in real time. */

    /* All moods step at one instant, and to look at thousands at once would hold up the world's
     * requests. So they take turns, within LOOK_EVERY_MS_MIN. */
    TURNS_PER_MS = 200,
};

static double least_wait_ms(const af_world *world)
{
    return 1 + LOOK_EVERY_MS_MIN * af_clock_rate(&world->header);
}

/* The earliest that time alone could move a passing feeling by `margin`, end a feeling or a
 * concern, or step the mood. */
static int64_t next_change(const af_world *world, uint32_t id, double margin)
{
    const af_character *character = af_character_find(world, af_interest_at(world, id)->name);
    int64_t now_ms = world->header.now_ms, due_ms = AF_NEVER;
    double rate = af_clock_rate(&world->header), least_ms = least_wait_ms(world);
    bool moving = false;
    AF_EACH_FEELING (feeling, character) {
        if (!af_feeling_is_live(feeling, now_ms))
            continue;
        double wait_ms =
            feeling->is_concern ? INFINITY : fmax(margin / af_feeling_slope(feeling), least_ms);
        due_ms = AF_LESSER(
            due_ms, now_ms + (int64_t)fmin(wait_ms, (double)(af_feeling_end(feeling) - now_ms)));
        moving |= !feeling->is_concern;
    }
    const af_model *model = &world->definition->model;
    const af_nature *nature = &af_profile_of(world, character)->nature;
    af_pad home = af_home_mood(model, character);
    af_pad mood = moving ? home : af_mood_at(model, nature, character, now_ms);
    for (int i = 0; i < AF_AXES; i++)
        moving |= mood.axis[i] != home.axis[i];
    uint32_t turn_ms = id / TURNS_PER_MS % LOOK_EVERY_MS_MIN;
    int64_t step_ms = AF_GREATER(af_mood_step_after(nature, now_ms) + (int64_t)(turn_ms * rate),
                                 now_ms + (int64_t)least_ms);
    return moving ? AF_LESSER(due_ms, step_ms) : due_ms;
}

static int64_t end_of_steadiness(const af_world *world, double steady_ms)
{
    return steady_ms > AF_TIME_MS_MAX
               ? AF_NEVER
               : world->header.now_ms + (int64_t)fmax(steady_ms, least_wait_ms(world));
}

void af_interest_hasten(af_world *world, uint32_t id, double steady_ms)
{
    int64_t due_ms = end_of_steadiness(world, steady_ms);
    if (due_ms < af_interest_at(world, id)->due_ms)
        af_interest_set_due(world, id, due_ms);
}

void af_interest_schedule(af_world *world, uint32_t id, double margin, double steady_ms)
{
    const af_interest *interest = af_interest_at(world, id);
    const af_observer *observer = interest->observer;
    bool is_context = af_set_covers(world, &observer->context, interest->name);
    if (is_context || af_observer_covers(world, observer, interest->name)) {
        int64_t due_ms = next_change(world, id, is_context ? 0 : margin);
        af_interest_set_due(world, id, AF_LESSER(due_ms, end_of_steadiness(world, steady_ms)));
    } else if (!af_map_get(&observer->scope, interest->name) &&
               !af_map_get(&observer->context, interest->name)) {
        af_interest_remove(world, id);
    }
}
