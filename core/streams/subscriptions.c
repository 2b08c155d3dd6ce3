#include "core/streams/subscriptions.h"

#include <math.h>

#include "core/language/dependencies.h"
#include "core/language/outputs.h"
#include "core/rules/emotion/demeanour.h"
#include "core/streams/next_look.h"
#include "core/streams/others.h"
#include "core/streams/pairs.h"
#include "core/streams/samples.h"
#include "core/world/store/workspace.h"

enum { STATES_PER_UPDATE = 512, UNITS_PER_STATE = 8 };
#define DEFAULT_THRESHOLD 0.05f

static bool wants_pairs(const AfSubscribe *request)
{
    return request->toward_anyone || request->n_toward_each;
}

static bool check_toward(af_world *world, const AfSubscribe *request, af_error *error)
{
    if ((*request->toward != '\0') + request->toward_anyone + (request->n_toward_each > 0) > 1)
        return af_fail_at(error, "toward", AF_CODE_INVALID,
                          "give only one of toward, toward_each and toward_anyone");
    if (!af_afford(world, (int64_t)request->n_toward_each))
        return false;
    for (size_t i = 0; i < request->n_toward_each; i++)
        if (!af_name_check("toward_each", request->toward_each[i], true, error))
            return false;
    return af_name_check("toward", request->toward, false, error);
}

static af_observer *open_observer(af_world *world, uint64_t id, const AfSubscribe *request,
                                  af_error *error)
{
    af_dependencies reads = {0};
    af_name toward =
        wants_pairs(request) ? AF_OTHER : af_name_keep(&world->names, &reads.held, request->toward);
    for (size_t i = 0; i < request->n_outputs; i++) {
        const af_output *output = af_output_find(world, request->outputs[i]);
        af_dependencies_add(world, output->expression, AF_SELF, toward, &reads);
    }
    if (toward && request->detail != AF_DETAIL_BRIEF)
        af_dependencies_add(world, world->definition->stage->expression, AF_SELF, toward, &reads);
    af_observer *observer = af_observer_open(world, id, !request->n_who, &reads.subjects, error);
    if (observer) {
        observer->reads_fate = reads.unlisted_fate;
        observer->any_other = wants_pairs(request);
        for (size_t i = 0; i < request->n_toward_each; i++)
            af_others_set(world, &observer->toward_each,
                          af_name_keep(&world->names, &reads.held, request->toward_each[i]), true);
    }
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
        !check_toward(world, request, error) ||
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
        af_interest_drop_others(world, interest);
        af_interest_schedule(world, id, 0, INFINITY);
        return;
    }
    af_sample now = af_sample_character(world, interest->name, observer);
    double moved = af_sample_distance(&interest->sample, &now);
    if (!interest->sent || af_sample_is_news(&interest->sample, &now, moved, observer->threshold)) {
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
    double steady_ms =
        af_sample_steady_ms(world, interest, observer->options.toward, now.mood, margins);
    if (observer->any_other) {
        af_pairs_rest rest = af_pairs_look(world, interest, now.mood, update);
        passing = fmin(passing, rest.margin);
        steady_ms = fmin(steady_ms, rest.steady_ms);
    }
    af_interest_schedule(world, id, passing, steady_ms);
}

bool af_subscription_serve(af_world *world, af_observer *observer)
{
    AfUpdate update = AF_UPDATE__INIT;
    update.time_ms = world->header.now_ms;
    update.snapshot = observer->starting;
    size_t looked = 0;
    for (uint32_t id; update.n_characters + update.n_gone + update.n_pairs < STATES_PER_UPDATE &&
                      af_afford_others(world, observer) && (id = af_observer_next(world, observer));
         looked++)
        look(world, id, &update);
    update.snapshot_end = af_observer_end_turn(world, observer);
    if (update.n_characters || update.n_gone || update.n_pairs || update.snapshot_end) {
        AfReply reply = AF_REPLY__INIT;
        reply.kind_case = AF_REPLY__KIND_UPDATE;
        reply.update = &update;
        af_observer_post(world, observer, &reply);
    }
    return looked || update.snapshot_end;
}
