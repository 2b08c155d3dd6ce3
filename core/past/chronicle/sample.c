#include "core/past/chronicle/sample.h"

#include "core/read/state.h"
#include "core/rules/memory/opinion.h"
#include "core/world/cast.h"
#include "core/world/secrets.h"
#include "core/world/store/workspace.h"

af_sample af_sample_of(af_world *world, af_name who, const char *toward, af_arena *scratch)
{
    if (!af_character_find(world, who))
        return (af_sample){0};
    AF_BOND_SCOPE(world);
    const AfCharacterState *state = af_state_of(world, who, &(af_state_options){0}, scratch);
    af_sample sample = {world->header.now_ms,
                        .is_taken = true,
                        .has_opinion = *toward,
                        .mood = {{state->pleasure, state->arousal, state->dominance}},
                        .demeanour = state->demeanour,
                        .is_dead = state->dead};
    for (; sample.count < state->n_levels; sample.count++) {
        sample.emotions[sample.count] = state->levels[sample.count]->emotion;
        sample.intensities[sample.count] = state->levels[sample.count]->intensity;
    }
    if (*toward)
        sample.opinion = (float)af_opinion(
            world, who, af_known_as(world, who, af_name_or_stranger(world, toward)));
    return sample;
}

bool af_samples_differ(const af_sample *a, const af_sample *b)
{
    bool differ = a->is_taken != b->is_taken || a->opinion != b->opinion ||
                  a->demeanour != b->demeanour || a->is_dead != b->is_dead || a->count != b->count;
    for (size_t axis = 0; axis < AF_COUNT(a->mood.axis); axis++)
        differ |= a->mood.axis[axis] != b->mood.axis[axis];
    for (size_t i = 0; i < a->count; i++)
        differ |= a->emotions[i] != b->emotions[i] || a->intensities[i] != b->intensities[i];
    return differ;
}

AfSample *af_sample_message(const af_sample *sample, const char *toward, af_arena *arena)
{
    if (!sample->is_taken)
        return NULL;
    AfSample *shown = AF_NEW(arena, sample);
    shown->time_ms = sample->time_ms;
    shown->mood = af_pad_message(sample->mood, arena);
    shown->demeanour = sample->demeanour;
    shown->dead = sample->is_dead;
    for (size_t i = 0; i < sample->count; i++) {
        AfLevel *level = AF_APPEND(arena, shown, feelings) = AF_NEW(arena, level);
        level->emotion = sample->emotions[i];
        level->intensity = sample->intensities[i];
    }
    if (sample->has_opinion) {
        shown->has_opinion_case = AF_SAMPLE__HAS_OPINION_OPINION;
        shown->opinion = sample->opinion;
        shown->toward = af_arena_text(arena, toward);
    }
    return shown;
}
