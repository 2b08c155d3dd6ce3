#include "core/streams/samples.h"

#include <math.h>
#include <string.h>

#include "core/base/noise.h"
#include "core/language/outputs.h"
#include "core/read/relationship.h"
#include "core/rules/anger/temper.h"
#include "core/rules/cues/cues.h"
#include "core/rules/emotion/demeanour.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/ties.h"
#include "core/world/death.h"
#include "core/world/mood.h"
#include "core/world/people/labels.h"

/* Maps a value to a number such that any change of a truth or a word, or an error, passes every
 * threshold. */
static float as_number(const AfValue *value)
{
    if (!value)
        return -1e9f;
    if (value->kind_case == AF_VALUE__KIND_WORD)
        return floorf((float)af_noise(0, value->word, 0, 0) * 1e7f);
    return value->kind_case == AF_VALUE__KIND_NUMBER ? (float)af_clamp(value->number, -1e30, 1e30)
                                                     : (float)value->truth;
}

/* Changes when a cue passes a multiple of the threshold. */
static uint32_t cue_signature(af_cues cues, float threshold)
{
    long steps[AF_CUES];
    for (int i = 0; i < AF_CUES; i++)
        steps[i] = (long)(cues.cue[i] / fmax(threshold, 1.0 / UINT16_MAX));
    return (uint32_t)XXH3_64bits(steps, sizeof steps);
}

static bool shows_relationship(const af_state_options *options, af_name toward)
{
    return toward && options->detail != AF_DETAIL_BRIEF;
}

static void sign(af_sample *sample, const char *text)
{
    sample->states = (uint32_t)XXH3_64bits_withSeed(text, text ? strlen(text) : 0, sample->states);
}

static void sample_relationship(af_world *world, af_name name, af_name toward, af_sample *sample)
{
    const AfRelationship *is = af_relationship_of(world, name, toward, &world->streams->arena);
    float readings[AF_READINGS] = {is->trust, is->respect, is->attraction, is->attachment,
                                   is->familiarity};
    for (int i = 0; i < AF_READINGS; i++)
        sample->readings[i] = (int16_t)lrintf(readings[i] * INT16_MAX);
    sign(sample, is->stage);
    sign(sample, is->tie);
}

static void sample_profile(af_world *world, af_name name, af_sample *sample)
{
    sample->states += af_pronouns(world, name);
    af_ties ties = af_ties_of(world, name);
    AF_EACH (tie, &ties) {
        sign(sample, tie->text);
        sign(sample, tie->kind->name);
    }
    free(ties.items);
    world->job.budget -= (int64_t)af_ties_cost(world, name);
}

af_sample af_sample_toward(af_world *world, af_name name, af_name toward,
                           const af_state_options *options)
{
    const af_character *character = af_character_find(world, name);
    af_levels levels;
    af_levels_at(&levels, character->feelings, character->count, toward, world->header.now_ms);
    af_sample sample = {.live = levels.live};
    AF_EACH_BIT (emotion, levels.live)
        sample.levels[emotion] = lrint(levels.intensity[emotion] * UINT16_MAX);
    af_anger anger = toward ? af_anger_toward(world, name, toward) : (af_anger){0};
    sample.states = anger.temper << 4 | anger.grudge << 8 | anger.level << 12 | anger.shown << 16 |
                    anger.aggression << 20;
    if (shows_relationship(options, toward))
        sample_relationship(world, name, toward, &sample);
    sample.values[0] = toward ? (float)af_opinion(world, name, toward) : 0;
    for (size_t i = 0; i < options->output_count; i++)
        sample.values[1 + i] = as_number(
            af_output_read(world, options->outputs[i], name, toward, &world->streams->arena)
                ->value);
    return sample;
}

af_sample af_sample_character(af_world *world, af_name name, const af_observer *observer)
{
    const af_state_options *options = &observer->options;
    const af_character *character = af_character_find(world, name);
    af_sample sample = af_sample_toward(world, name, options->toward, options);
    sample.mood = af_character_mood(world, character);
    sample.states ^= character->condition | af_demeanour(world, character, sample.mood) << 24 |
                     af_is_dead(world, name) << 28;
    sign(&sample, af_label(world, name));
    if (options->detail == AF_DETAIL_FULL)
        sample_profile(world, name, &sample);
    if (options->cues)
        sample.states ^=
            cue_signature(af_cues_of(world, name, options->toward), observer->threshold);
    return sample;
}

double af_sample_distance(const af_sample *a, const af_sample *b)
{
    int level = 0, reading = 0;
    float other = 0;
    AF_EACH_BIT (emotion, a->live | b->live)
        level = AF_GREATER(abs(a->levels[emotion] - b->levels[emotion]), level);
    for (int i = 0; i < AF_AXES; i++)
        other = AF_GREATER(fabsf(a->mood.axis[i] - b->mood.axis[i]), other);
    for (size_t i = 0; i < AF_COUNT(a->values); i++)
        other = AF_GREATER(fabsf(a->values[i] - b->values[i]), other);
    for (size_t i = 0; i < AF_READINGS; i++)
        reading = AF_GREATER(abs(a->readings[i] - b->readings[i]), reading);
    return fmax(fmax(level / (double)UINT16_MAX, reading / (double)INT16_MAX), other);
}

bool af_sample_is_news(const af_sample *sent, const af_sample *now, double moved, float threshold)
{
    double slack = 1.0 / UINT16_MAX;
    return (moved > 0 && moved + slack >= threshold) || sent->live & ~now->live ||
           sent->states != now->states || af_mood_word(sent->mood) != af_mood_word(now->mood);
}

double af_sample_steady_ms(af_world *world, const af_interest *interest, af_name toward,
                           af_pad mood, af_margins margins)
{
    const af_state_options *options = &interest->observer->options;
    af_scope scope = {.world = world,
                      .arena = &world->streams->arena,
                      .self = interest->name,
                      .other = toward ? toward : AF_STRANGER};
    double steady_ms = af_character_steady_ms(world, interest->name, toward, mood, margins);
    if (shows_relationship(options, toward))
        steady_ms =
            fmin(steady_ms, af_expression_steady_ms(&scope, world->definition->stage->expression,
                                                    margins.numbers));
    for (size_t i = 0; i < options->output_count; i++) {
        const af_output *output = af_output_find(world, options->outputs[i]);
        if (output)
            steady_ms = fmin(steady_ms,
                             af_expression_steady_ms(&scope, output->expression, margins.numbers));
    }
    return steady_ms;
}
