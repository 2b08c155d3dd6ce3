#include "core/streams.h"

#include <math.h>
#include <utlist.h>

#include "core/cast.h"
#include "core/expression.h"
#include "core/groups.h"
#include "core/mood.h"
#include "core/sights.h"
#include "core/state.h"
#include "proto/wire/frame.h"

enum {
    STATES_PER_UPDATE = 512,
    UNITS_PER_STATE = 8,
    LOOK_EVERY_MS_MIN = 50, /* On a running clock, in real time. */
};
#define DEFAULT_THRESHOLD 0.05f

static bool afford_viewer(af_world *world, const af_ids *names)
{
    size_t size = names ? 0 : world->characters.count;
    for (size_t i = 0; names && i < names->count; i++)
        size += af_is_group(world, names->items[i]) ? af_group_size(world, names->items[i]) : 1;
    return af_afford(world, (int64_t)size);
}

af_stream *af_subscribe(af_world *world, uint64_t id, const AfSubscribe *request, af_error *error)
{
    float threshold = request->has_threshold_case ? request->threshold : DEFAULT_THRESHOLD;
    if (!af_check_range("threshold", threshold, 0, 1, error) ||
        !af_name_check("toward", request->toward, false, error) ||
        !af_afford(world, (int64_t)request->n_who))
        return NULL;
    world->targets.count = 0;
    for (size_t i = 0; i < request->n_who; i++) {
        af_name name = af_cast_find(world, request->who[i], AF_GROUP, error);
        if (!name) {
            af_error_prepend(error, "%zu", i);
            af_error_prepend(error, "who");
            return NULL;
        }
        AF_PUSH(&world->targets) = name;
    }
    af_ids_dedupe(&world->targets);
    const af_ids *names = request->n_who ? &world->targets : NULL;
    if (!afford_viewer(world, names))
        return NULL;
    af_viewer *viewer = af_viewer_open(world, names);
    viewer->id = id;
    viewer->threshold = threshold;
    viewer->detail = request->detail;
    viewer->toward = af_name_intern(&world->names, request->toward);
    return &viewer->stream;
}

af_stream *af_watch(af_world *world, uint64_t id, const AfWatch *request, af_error *error)
{
    af_arena arena = {0};
    const af_expression *expression = af_expression_parse(
        &(af_scope){.world = world, .arena = &arena}, request->expression, error);
    bool ok = expression &&
              (expression->type == AF_TYPE_TRUTH ||
               af_fail(error, AF_CODE_INVALID,
                       "a watch must be true or false; compare it, as in `anger(ann) > 0.5`"));
    world->targets.count = 0;
    af_expression_subjects(expression, &world->targets);
    af_ids_dedupe(&world->targets);
    af_arena_free(&arena);
    if (!ok)
        af_error_prepend(error, "expression");
    if (!ok || !afford_viewer(world, &world->targets))
        return NULL;
    af_viewer *viewer = af_viewer_open(world, &world->targets);
    viewer->id = id;
    viewer->expression = af_copy_text(request->expression);
    return &viewer->stream;
}

static void post(af_world *world, af_viewer *viewer, AfReply *reply)
{
    reply->id = viewer->id;
    af_frame_append(&viewer->stream.outbox, &reply->base);
    viewer->held = true;
    DL_APPEND2(world->streams->ready, viewer, prev_ready, next_ready);
}

static af_glimpse glimpse_of(const af_world *world, const af_character *character, af_name toward)
{
    af_levels levels;
    af_levels_at(&levels, character->feelings, character->count, toward, world->header.now_ms);
    af_glimpse glimpse = {.live = levels.live, .mood = af_character_mood(world, character)};
    AF_EACH_BIT (emotion, levels.live)
        glimpse.levels[emotion] = lrint(levels.intensity[emotion] * UINT16_MAX);
    return glimpse;
}

static double distance(const af_glimpse *a, const af_glimpse *b)
{
    double most = 0;
    AF_EACH_BIT (emotion, a->live | b->live)
        most = fmax(most, abs(a->levels[emotion] - b->levels[emotion]) / (double)UINT16_MAX);
    for (int i = 0; i < AF_AXES; i++)
        most = fmax(most, fabsf(a->mood.axis[i] - b->mood.axis[i]));
    return most;
}

static bool is_news(const af_sight *sight, const af_glimpse *now)
{
    const af_glimpse *sent = &sight->glimpse;
    double moved = distance(sent, now), slack = 1.0 / UINT16_MAX;
    return !sight->sent || (moved > 0 && moved + slack >= sight->viewer->threshold) ||
           sent->live & ~now->live || af_mood_word(sent->mood) != af_mood_word(now->mood);
}

/* The earliest that time alone could move a level by `margin`, end a feeling or step the mood. */
static int64_t next_look(const af_world *world, const af_character *character, af_pad mood,
                         double margin)
{
    int64_t now_ms = world->header.now_ms, due_ms = AF_NEVER;
    double least_ms = 1 + LOOK_EVERY_MS_MIN * af_clock_rate(&world->header);
    AF_EACH_FEELING (feeling, character) {
        if (af_feeling_is_live(feeling, now_ms)) {
            double wait_ms = fmax(margin / af_feeling_slope(feeling), least_ms);
            due_ms = AF_LESSER(
                due_ms,
                now_ms + (int64_t)fmin(wait_ms, (double)(af_feeling_end(feeling) - now_ms)));
        }
    }
    af_pad home = af_default_mood(&world->definition->model, &character->traits);
    bool moving = due_ms != AF_NEVER;
    for (int i = 0; i < AF_AXES; i++)
        moving |= mood.axis[i] != home.axis[i];
    const af_nature *nature = &af_profile_of(world, character)->nature;
    int64_t step_ms = af_mood_step_after(nature, now_ms + (int64_t)least_ms - 1);
    return moving ? AF_LESSER(due_ms, step_ms) : AF_NEVER;
}

/* Adds to the update what there is to tell; a watch has none, and only schedules. */
static void look(af_world *world, uint32_t id, AfUpdate *update)
{
    af_sight *sight = af_sight_at(world, id);
    af_viewer *viewer = sight->viewer;
    af_arena *arena = &world->streams->arena;
    if (!af_viewer_covers(world, viewer, sight->name)) {
        if (sight->sent)
            AF_APPEND(arena, update, gone) = af_arena_text(arena, af_text(world, sight->name));
        sight->sent = false;
        if (!af_map_get(&viewer->scope, sight->name))
            af_sight_remove(world, id);
        return;
    }
    const af_character *character = af_character_find(world, sight->name);
    af_glimpse now = glimpse_of(world, character, viewer->toward);
    if (!viewer->expression && is_news(sight, &now)) {
        AF_APPEND(arena, update, characters) =
            af_state_of(world, sight->name, viewer->toward, viewer->detail, arena);
        sight->glimpse = now;
        sight->sent = true;
        world->budget -= UNITS_PER_STATE;
    }
    double margin = viewer->threshold - distance(&sight->glimpse, &now);
    af_heap_set(&world->streams->moving, id, next_look(world, character, now.mood, margin), 0);
}

static bool serve_subscription(af_world *world, af_viewer *viewer)
{
    AfUpdate update = AF_UPDATE__INIT;
    update.time_ms = world->header.now_ms;
    update.snapshot = viewer->starting;
    size_t looked = 0;
    for (uint32_t id; update.n_characters + update.n_gone < STATES_PER_UPDATE &&
                      (!viewer->starting || viewer->snapshot_left) &&
                      af_afford_characters(world, 1) && (id = af_viewer_next(world, viewer));
         looked++) {
        viewer->snapshot_left -= viewer->starting;
        look(world, id, &update);
    }
    update.snapshot_end = viewer->starting && !viewer->snapshot_left;
    viewer->starting &= !update.snapshot_end;
    if (update.n_characters || update.n_gone || update.snapshot_end) {
        AfReply reply = AF_REPLY__INIT;
        reply.kind_case = AF_REPLY__KIND_UPDATE;
        reply.update = &update;
        post(world, viewer, &reply);
    }
    return looked || update.snapshot_end;
}

static bool serve_watch(af_world *world, af_viewer *viewer)
{
    af_scope scope = {.world = world, .arena = &world->streams->arena};
    af_error error;
    af_value value;
    if (!af_afford_characters(world, 2 + viewer->queue.count - viewer->queue_start))
        return false;
    const af_expression *expression = af_expression_parse(&scope, viewer->expression, &error);
    bool ok = expression && af_evaluate(&scope, expression, NULL, &value, &error);
    if (world->paused)
        return false;
    for (uint32_t id; (id = af_viewer_next(world, viewer));)
        look(world, id, &(AfUpdate)AF_UPDATE__INIT);
    AfReply reply = AF_REPLY__INIT;
    AfFired fired = AF_FIRED__INIT;
    if (!ok) {
        reply.kind_case = AF_REPLY__KIND_ERROR;
        reply.error = af_error_to_message(&error, scope.arena);
        viewer->stream.ended = true;
        post(world, viewer, &reply);
    } else if (viewer->starting || viewer->truth != (value.number != 0)) {
        fired.time_ms = world->header.now_ms;
        fired.truth = viewer->truth = value.number != 0;
        fired.initial = viewer->starting;
        reply.kind_case = AF_REPLY__KIND_FIRED;
        reply.fired = &fired;
        post(world, viewer, &reply);
    }
    viewer->starting = false;
    return true;
}

static bool dismantle(af_world *world, af_viewer *viewer)
{
    size_t had = viewer->sights.count;
    while (viewer->sights.count && af_afford(world, 1))
        af_sight_remove(world, viewer->sights.items[viewer->sights.count - 1]);
    if (viewer->sights.count)
        return viewer->sights.count < had;
    af_viewer_free(world, viewer);
    return true;
}

bool af_streams_serve(af_world *world, bool *served)
{
    af_streams *streams = world->streams;
    if (!streams)
        return true;
    /* Half the budget at most, so that a backlog here cannot keep the outboxes empty. */
    af_due next;
    for (int64_t left = world->budget / 2;
         (next = af_heap_first(&streams->moving)).due <= world->header.now_ms && left > 0;
         left--, world->budget--, *served = true) {
        af_heap_set(&streams->moving, next.id, AF_NEVER, 0);
        af_sight_queue(world, next.id);
    }
    for (af_viewer *viewer; !world->paused && (viewer = streams->due);) {
        if (viewer->closed) {
            *served |= dismantle(world, viewer);
            continue;
        }
        *served |= (viewer->expression ? serve_watch : serve_subscription)(world, viewer);
        af_arena_reset(&streams->arena);
        af_viewer_review(world, viewer);
    }
    return !streams->due && next.due > world->header.now_ms;
}

int64_t af_streams_due(const af_world *world)
{
    if (!world->streams)
        return AF_NEVER;
    return world->streams->due ? 0 : af_heap_first(&world->streams->moving).due;
}

static void leave_ready(af_world *world, af_viewer *viewer)
{
    if (viewer->prev_ready)
        DL_DELETE2(world->streams->ready, viewer, prev_ready, next_ready);
    viewer->prev_ready = NULL;
}

af_stream *af_stream_next_ready(af_world *world)
{
    af_viewer *viewer = world->streams ? world->streams->ready : NULL;
    if (!viewer)
        return NULL;
    leave_ready(world, viewer);
    return &viewer->stream;
}

void af_stream_resume(af_world *world, af_stream *stream)
{
    af_viewer *viewer = (af_viewer *)stream;
    viewer->held = viewer->prev_ready;
    af_viewer_review(world, viewer);
}

void af_stream_close(af_world *world, af_stream *stream)
{
    af_viewer *viewer = (af_viewer *)stream;
    viewer->closed = true;
    leave_ready(world, viewer);
    af_viewer_review(world, viewer);
}

void af_streams_free(af_world *world)
{
    af_streams *streams = world->streams;
    if (!streams)
        return;
    af_viewer *viewer, *next;
    DL_FOREACH_SAFE (streams->all, viewer, next)
        af_viewer_free(world, viewer);
    af_table_free(&streams->sights);
    af_map_free(&streams->first_sight);
    af_heap_free(&streams->moving);
    af_arena_free(&streams->arena);
    free(streams);
}
