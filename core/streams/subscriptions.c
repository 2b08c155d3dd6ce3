#include "core/streams/subscriptions.h"

#include <math.h>
#include <string.h>

#include "core/base/noise.h"
#include "core/language/dependencies.h"
#include "core/language/outputs.h"
#include "core/read/relationship.h"
#include "core/rules/anger/temper.h"
#include "core/rules/cues/cues.h"
#include "core/rules/emotion/demeanour.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/ties.h"
#include "core/streams/drift.h"
#include "core/streams/next_look.h"
#include "core/streams/observers.h"
#include "core/world/death.h"
#include "core/world/mood.h"
#include "core/world/people/labels.h"
#include "core/world/store/workspace.h"

enum { STATES_PER_UPDATE = 512, UNITS_PER_STATE = 8 };
#define DEFAULT_THRESHOLD 0.05f

static af_observer *open_observer(af_world *world, uint64_t id, const AfSubscribe *request,
                                  af_error *error)
{
    af_dependencies reads = {0};
    af_name toward = af_name_keep(&world->names, &reads.held, request->toward);
    for (size_t i = 0; i < request->n_outputs; i++) {
        const af_output *output = af_catalog_get(&world->definition->outputs,
                                                 af_name_find(&world->names, request->outputs[i]));
        af_dependencies_add(world, output->expression, AF_SELF, toward, &reads);
    }
    if (*request->toward && request->detail != AF_DETAIL_BRIEF)
        af_dependencies_add(world, world->definition->stage->expression, AF_SELF, toward, &reads);
    af_observer *observer = af_observer_open(world, id, !request->n_who, &reads.subjects, error);
    if (observer)
        observer->reads_fate = reads.unlisted_fate;
    af_dependencies_free(world, &reads);
    return observer;
}

af_stream *af_subscribe(af_world *world, uint64_t id, const AfSubscribe *request, af_error *error)
{
    float threshold = request->has_threshold_case ? request->threshold : DEFAULT_THRESHOLD;
    if (request->n_outputs > AF_STREAM_OUTPUTS_MAX) {
        af_error_set(error, AF_CODE_LIMIT, "a subscription takes at most %d outputs; open another",
                     AF_STREAM_OUTPUTS_MAX);
        af_error_prepend(error, "outputs");
        return NULL;
    }
    af_observer *observer;
    if (!af_check_range("threshold", threshold, 0, 1, error) ||
        !af_name_check("toward", request->toward, false, error) ||
        !af_outputs_check(world, request->outputs, request->n_outputs, error) ||
        !af_observer_read_scope(world, request->who, request->n_who, error) ||
        !(observer = open_observer(world, id, request, error)))
        return NULL;
    char **outputs = af_arena_alloc(&observer->texts, request->n_outputs * sizeof *outputs);
    for (size_t i = 0; i < request->n_outputs; i++)
        outputs[i] = af_arena_text(&observer->texts, request->outputs[i]);
    observer->threshold = threshold;
    observer->options =
        (af_state_options){af_name_intern(&world->names, request->toward), request->detail, outputs,
                           request->n_outputs, request->cues};
    return &observer->stream;
}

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

static bool shows_relationship(const af_state_options *options)
{
    return options->toward && options->detail != AF_DETAIL_BRIEF;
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

static af_sample sample_of(af_world *world, af_name name, const af_observer *observer)
{
    const af_state_options *options = &observer->options;
    const af_character *character = af_character_find(world, name);
    af_levels levels;
    af_levels_at(&levels, character->feelings, character->count, options->toward,
                 world->header.now_ms);
    af_sample sample = {.live = levels.live, .mood = af_character_mood(world, character)};
    AF_EACH_BIT (emotion, levels.live)
        sample.levels[emotion] = lrint(levels.intensity[emotion] * UINT16_MAX);
    af_anger anger =
        options->toward ? af_anger_toward(world, name, options->toward) : (af_anger){0};
    sample.states = character->condition | anger.temper << 4 | anger.grudge << 8 |
                    anger.level << 12 | anger.shown << 16 | anger.aggression << 20 |
                    af_demeanour(world, character, sample.mood) << 24 |
                    af_is_dead(world, name) << 28;
    sign(&sample, af_label(world, name));
    if (shows_relationship(options))
        sample_relationship(world, name, options->toward, &sample);
    if (options->detail == AF_DETAIL_FULL)
        sample_profile(world, name, &sample);
    if (options->cues)
        sample.states ^=
            cue_signature(af_cues_of(world, name, options->toward), observer->threshold);
    sample.values[0] = options->toward ? (float)af_opinion(world, name, options->toward) : 0;
    for (size_t i = 0; i < options->output_count; i++)
        sample.values[1 + i] = as_number(af_output_read(world, options->outputs[i], name,
                                                        options->toward, &world->streams->arena)
                                             ->value);
    return sample;
}

static double distance(const af_sample *a, const af_sample *b)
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

static bool is_news(const af_interest *interest, const af_sample *now, double moved)
{
    const af_sample *sent = &interest->sample;
    double slack = 1.0 / UINT16_MAX;
    return !interest->sent || (moved > 0 && moved + slack >= interest->observer->threshold) ||
           sent->live & ~now->live || sent->states != now->states ||
           af_mood_word(sent->mood) != af_mood_word(now->mood);
}

static double steady_ms_of(af_world *world, const af_interest *interest, af_pad mood,
                           af_margins margins)
{
    const af_state_options *options = &interest->observer->options;
    af_scope scope = {.world = world,
                      .arena = &world->streams->arena,
                      .self = interest->name,
                      .other = options->toward ? options->toward : AF_STRANGER};
    double steady_ms =
        af_character_steady_ms(world, interest->name, options->toward, mood, margins);
    if (shows_relationship(options))
        steady_ms =
            fmin(steady_ms, af_expression_steady_ms(&scope, world->definition->stage->expression,
                                                    margins.numbers));
    for (size_t i = 0; i < options->output_count; i++) {
        const af_output *output = af_catalog_get(&world->definition->outputs,
                                                 af_name_find(&world->names, options->outputs[i]));
        if (output)
            steady_ms = fmin(steady_ms,
                             af_expression_steady_ms(&scope, output->expression, margins.numbers));
    }
    return steady_ms;
}

/* Adds the character to the update if it has changed enough, and schedules the next look. */
static void look(af_world *world, uint32_t id, AfUpdate *update)
{
    AF_BOND_SCOPE(world);
    af_interest *interest = af_interest_at(world, id);
    const af_observer *observer = interest->observer;
    af_arena *arena = &world->streams->arena;
    if (!af_observer_covers(world, observer, interest->name)) {
        if (interest->sent)
            AF_APPEND(arena, update, gone) = af_arena_text(arena, af_text(world, interest->name));
        interest->sent = false;
        af_interest_schedule(world, id, 0, INFINITY);
        return;
    }
    af_sample now = sample_of(world, interest->name, observer);
    double moved = distance(&interest->sample, &now);
    if (is_news(interest, &now, moved)) {
        AF_APPEND(arena, update, characters) =
            af_state_of(world, interest->name, &observer->options, arena);
        interest->sample = now;
        interest->sent = true;
        moved = 0;
        world->job.budget -= UNITS_PER_STATE;
    }
    double margin = observer->threshold - moved;
    if (observer->options.cues)
        margin = fmin(margin, observer->threshold / 2);
    af_margins margins = {
        margin - 2.0 / UINT16_MAX,
        af_demeanour_margin(world, af_character_find(world, interest->name), now.mood)};
    /* An output may turn on any small change of a passing feeling. */
    double passing = observer->options.output_count ? 0 : fmin(margin, margins.demeanour);
    af_interest_schedule(world, id, passing, steady_ms_of(world, interest, now.mood, margins));
}

bool af_subscription_serve(af_world *world, af_observer *observer)
{
    AfUpdate update = AF_UPDATE__INIT;
    update.time_ms = world->header.now_ms;
    update.snapshot = observer->starting;
    size_t looked = 0;
    for (uint32_t id; update.n_characters + update.n_gone < STATES_PER_UPDATE &&
                      (id = af_observer_next(world, observer));
         looked++)
        look(world, id, &update);
    update.snapshot_end = af_observer_end_turn(world, observer);
    if (update.n_characters || update.n_gone || update.snapshot_end) {
        AfReply reply = AF_REPLY__INIT;
        reply.kind_case = AF_REPLY__KIND_UPDATE;
        reply.update = &update;
        af_observer_post(world, observer, &reply);
    }
    return looked || update.snapshot_end;
}
