#include "core/streams/subscriptions.h"

#include <math.h>
#include <string.h>

#include "core/base/noise.h"
#include "core/language/dependencies.h"
#include "core/language/outputs.h"
#include "core/rules/anger/temper.h"
#include "core/rules/cues/cues.h"
#include "core/rules/memory/opinion.h"
#include "core/streams/next_look.h"
#include "core/streams/stream_index.h"
#include "core/world/mood.h"

enum { STATES_PER_UPDATE = 512, UNITS_PER_STATE = 8 };
#define DEFAULT_THRESHOLD 0.05f

static af_viewer *open_viewer(af_world *world, uint64_t id, const AfSubscribe *request,
                              af_error *error)
{
    af_dependencies reads = {0};
    for (size_t i = 0; i < request->n_outputs; i++) {
        const af_output *output = af_catalog_get(&world->definition->outputs,
                                                 af_name_find(&world->names, request->outputs[i]));
        af_dependencies_add(world, output->expression, AF_SELF,
                            af_name_find(&world->names, request->toward), &reads);
    }
    af_viewer *viewer = af_viewer_open(world, id, !request->n_who, &reads.subjects, error);
    af_dependencies_free(world, &reads);
    return viewer;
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
    af_viewer *viewer;
    if (!af_check_range("threshold", threshold, 0, 1, error) ||
        !af_name_check("toward", request->toward, false, error) ||
        !af_outputs_check(world, request->outputs, request->n_outputs, error) ||
        !af_viewer_read_scope(world, request->who, request->n_who, error) ||
        !(viewer = open_viewer(world, id, request, error)))
        return NULL;
    char **outputs = af_arena_alloc(&viewer->own, request->n_outputs * sizeof *outputs);
    for (size_t i = 0; i < request->n_outputs; i++)
        outputs[i] = af_arena_text(&viewer->own, request->outputs[i]);
    viewer->threshold = threshold;
    viewer->lens = (af_lens){af_name_intern(&world->names, request->toward), request->detail,
                             outputs, request->n_outputs, request->cues};
    return &viewer->stream;
}

/* Any change of a truth, of a word or to an error is past every threshold. */
static float magnitude(const AfValue *value)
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

static af_glimpse glimpse_of(af_world *world, af_name name, const af_viewer *viewer)
{
    const af_lens *lens = &viewer->lens;
    const af_character *character = af_character_find(world, name);
    af_levels levels;
    af_levels_at(&levels, character->feelings, character->count, lens->toward,
                 world->header.now_ms);
    af_glimpse glimpse = {.live = levels.live, .mood = af_character_mood(world, character)};
    AF_EACH_BIT (emotion, levels.live)
        glimpse.levels[emotion] = lrint(levels.intensity[emotion] * UINT16_MAX);
    af_anger anger = lens->toward ? af_anger_toward(world, name, lens->toward) : (af_anger){0};
    glimpse.states = character->condition | anger.temper << 4 | anger.grudge << 8 |
                     anger.level << 12 | anger.shown << 16 | anger.aggression << 20;
    if (lens->cues)
        glimpse.states ^= cue_signature(af_cues_of(world, name, lens->toward), viewer->threshold);
    glimpse.values[0] = lens->toward ? (float)af_opinion(world, name, lens->toward) : 0;
    for (size_t i = 0; i < lens->output_count; i++)
        glimpse.values[1 + i] = magnitude(
            af_output_read(world, lens->outputs[i], name, lens->toward, &world->streams->arena)
                ->value);
    return glimpse;
}

static double distance(const af_glimpse *a, const af_glimpse *b)
{
    double most = 0;
    AF_EACH_BIT (emotion, a->live | b->live)
        most = fmax(most, abs(a->levels[emotion] - b->levels[emotion]) / (double)UINT16_MAX);
    for (int i = 0; i < AF_AXES; i++)
        most = fmax(most, fabsf(a->mood.axis[i] - b->mood.axis[i]));
    for (size_t i = 0; i < AF_COUNT(a->values); i++)
        most = fmax(most, fabsf(a->values[i] - b->values[i]));
    return most;
}

static bool is_news(const af_sight *sight, const af_glimpse *now)
{
    const af_glimpse *sent = &sight->glimpse;
    double moved = distance(sent, now), slack = 1.0 / UINT16_MAX;
    return !sight->sent || (moved > 0 && moved + slack >= sight->viewer->threshold) ||
           sent->live & ~now->live || sent->states != now->states ||
           af_mood_word(sent->mood) != af_mood_word(now->mood);
}

/* Adds to the update what there is to tell. Returns how far it is from being news again. */
static double look(af_world *world, af_sight *sight, AfUpdate *update)
{
    const af_viewer *viewer = sight->viewer;
    af_arena *arena = &world->streams->arena;
    if (!af_viewer_covers(world, viewer, sight->name)) {
        if (sight->sent)
            AF_APPEND(arena, update, gone) = af_arena_text(arena, af_text(world, sight->name));
        sight->sent = false;
        return 0;
    }
    af_glimpse now = glimpse_of(world, sight->name, viewer);
    if (is_news(sight, &now)) {
        AF_APPEND(arena, update, characters) =
            af_state_of(world, sight->name, &viewer->lens, arena);
        sight->glimpse = now;
        sight->sent = true;
        world->job.budget -= UNITS_PER_STATE;
    }
    if (viewer->lens.output_count)
        return 0; /* An output may turn on any small change. */
    double margin = viewer->threshold - distance(&sight->glimpse, &now);
    return viewer->lens.cues ? fmin(margin, viewer->threshold / 2) : margin;
}

bool af_subscription_serve(af_world *world, af_viewer *viewer)
{
    AfUpdate update = AF_UPDATE__INIT;
    update.time_ms = world->header.now_ms;
    update.snapshot = viewer->starting;
    size_t looked = 0;
    for (uint32_t id; update.n_characters + update.n_gone < STATES_PER_UPDATE &&
                      (id = af_viewer_next(world, viewer));
         looked++)
        af_sight_rest(world, id, look(world, af_sight_at(world, id), &update));
    update.snapshot_end = af_viewer_rest(world, viewer);
    if (update.n_characters || update.n_gone || update.snapshot_end) {
        AfReply reply = AF_REPLY__INIT;
        reply.kind_case = AF_REPLY__KIND_UPDATE;
        reply.update = &update;
        af_viewer_post(world, viewer, &reply);
    }
    return looked || update.snapshot_end;
}
