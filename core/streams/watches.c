#include "core/streams/watches.h"

#include <string.h>

#include "core/language/dependencies.h"
#include "core/language/evaluate.h"
#include "core/language/expression.h"
#include "core/language/parse.h"
#include "core/streams/next_look.h"
#include "core/streams/stream_index.h"
#include "core/world/bonds.h"
#include "core/world/groups.h"

enum { OUTBOX_BYTES_PER_TURN = 32 << 10 };

static const af_expression *parse(af_world *world, const char *text, af_arena *arena,
                                  af_error *error)
{
    const af_expression *expression = af_expression_parse(
        &(af_scope){.world = world, .arena = arena, .has_roles = true}, text, error);
    if (expression && expression->type == AF_TYPE_TRUTH)
        return expression;
    if (expression)
        af_error_set(error, AF_CODE_INVALID,
                     "a watch must be true or false; compare it, as in `anger(ann) > 0.5`");
    af_error_prepend(error, "expression");
    return NULL;
}

static bool read_watch(af_world *world, const AfWatch *request, af_dependencies *reads,
                       af_error *error)
{
    af_arena arena = {0};
    const af_expression *expression = parse(world, request->expression, &arena, error);
    af_dependencies_add(world, expression, AF_SELF, AF_OTHER, reads);
    af_name toward = af_name_find(&world->names, request->toward);
    if (toward)
        af_dependencies_add(world, expression, AF_SELF, toward, reads);
    af_arena_free(&arena);
    af_ids_dedupe(&reads->subjects);
    if (!expression)
        return false;
    if (!reads->self && (request->n_who || (reads->other && !*request->toward)))
        return af_fail_at(
            error, "expression", AF_CODE_INVALID,
            "write `self` for the character that is watched, as in `anger(self) > 0.5`");
    return af_check_range("hysteresis", request->hysteresis, 0, 1e9, error) &&
           af_name_check("toward", request->toward, false, error) &&
           af_viewer_read_scope(world, request->who, request->n_who, error);
}

af_stream *af_watch(af_world *world, uint64_t id, const AfWatch *request, af_error *error)
{
    af_dependencies reads = {0};
    af_viewer *viewer =
        read_watch(world, request, &reads, error)
            ? af_viewer_open(world, id, reads.self && !request->n_who, &reads.subjects, error)
            : NULL;
    af_dependencies_free(world, &reads);
    if (!viewer)
        return NULL;
    viewer->expression = af_arena_text(&viewer->own, request->expression);
    viewer->threshold = request->hysteresis;
    viewer->lens.toward = af_name_intern(&world->names, request->toward);
    viewer->each = reads.self;
    viewer->anyone = reads.other && !viewer->lens.toward;
    viewer->apart = reads.apart;
    return &viewer->stream;
}

typedef struct {
    af_world *world;
    af_viewer *viewer;
    const af_expression *expression;
    af_error error;
} turn;

static void fire(const turn *t, af_name who, af_name toward, bool truth)
{
    AfFired fired = AF_FIRED__INIT;
    fired.time_ms = t->world->header.now_ms;
    fired.truth = truth;
    fired.initial = t->viewer->starting;
    fired.who = af_text(t->world, who);
    fired.toward = af_text(t->world, toward);
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_FIRED;
    reply.fired = &fired;
    af_viewer_post(t->world, t->viewer, &reply);
}

static af_scope scope_of(const turn *t, af_name who, af_name toward, bool was)
{
    return (af_scope){.world = t->world,
                      .arena = &t->world->streams->arena,
                      .self = who,
                      .other = toward ? toward : AF_STRANGER,
                      .slack = was ? t->viewer->threshold : 0};
}

/* It is false of a character that has gone, and of a pair for which it has no value. */
static bool try_pair(turn *t, af_name who, af_name toward, bool was)
{
    af_scope scope = scope_of(t, who, toward, was);
    af_value value;
    bool truth = af_viewer_covers(t->world, t->viewer, who) &&
                 af_evaluate_on_credit(&scope, t->expression, &value, &t->error) && value.number;
    if (truth != was)
        fire(t, who, toward, truth);
    t->viewer->truth |= truth;
    return truth;
}

static void add_subject(const af_bond *bond, void *names)
{
    AF_PUSH((af_ids *)names) = bond->subject;
}

/* The members of groups that are thought of count, if they are players. */
static void add_rated(const af_world *world, const af_attitudes *attitudes, af_ids *names)
{
    AF_EACH (rating, &attitudes->opinions.ratings) {
        if (!af_is_group(world, rating->name))
            AF_PUSH(names) = rating->name;
        for (size_t at = 0;
             af_is_group(world, rating->name) && at < af_group_size(world, rating->name); at++)
            if (!af_character_find(world, af_group_member(world, rating->name, at)))
                AF_PUSH(names) = af_group_member(world, rating->name, at);
    }
}

static void list_others(const af_world *world, af_name who, const af_others *others, bool apart,
                        af_ids *names)
{
    af_map_keys(&others->holds, names);
    af_map_keys(&others->untried, names);
    const af_character *character = af_character_find(world, who);
    if (!character)
        return;
    AF_EACH_FEELING (feeling, character)
        AF_PUSH(names) = af_feeling_toward(feeling);
    if (!others->try_all && !apart)
        return;
    const af_bond_store *store = af_bonds_of(world, who);
    if (others->try_all)
        af_bonds_visit(world, who, add_subject, names);
    for (size_t i = 0; store && i < store->near.count; i++)
        add_subject(&store->near.items[i], names);
    add_rated(world, &af_profile_of(world, character)->attitudes, names);
    AF_EACH_MEMBERSHIP (membership, world, who)
        add_rated(
            world,
            &((af_group *)af_catalog_get(&world->definition->groups, membership->group))->attitudes,
            names);
}

/* Fading alone may turn it, for someone whom nothing has brought to mind. */
static bool must_try_all(const af_world *world, const af_others *others)
{
    return !others || others->try_all ||
           (double)(world->header.now_ms - others->tried_all_ms) >=
               world->definition->lasts_ms_min / 100;
}

/* The next character may know more names than the loop has time to try. */
static bool afford_others(af_world *world, const af_viewer *viewer)
{
    if (!viewer->anyone || viewer->queue_start == viewer->queue.count)
        return true;
    const af_sight *sight = af_sight_at(world, viewer->queue.items[viewer->queue_start]);
    const af_bond_store *store = af_bonds_of(world, sight->name);
    size_t names = sight->others ? sight->others->holds.count + sight->others->untried.count : 0;
    if (store && must_try_all(world, sight->others))
        names += store->near.count + store->far.count;
    return af_afford_characters(world, names);
}

static void try_others(turn *t, af_sight *sight)
{
    af_world *world = t->world;
    bool try_all = must_try_all(world, sight->others);
    if (!sight->others)
        sight->others = af_alloc(sizeof *sight->others);
    af_others *others = sight->others;
    others->try_all = try_all;
    af_ids names = {0};
    list_others(world, sight->name, others, t->viewer->apart, &names);
    af_ids_dedupe(&names);
    af_names_hold(&world->names, names.items, names.count);
    AF_EACH (name, &names) {
        if (*name && *name != sight->name)
            af_others_set(world, &others->holds, *name,
                          try_pair(t, sight->name, *name, af_map_get(&others->holds, *name)));
        af_others_set(world, &others->untried, *name, false);
    }
    af_names_release(&world->names, &names);
    others->tried_all_ms = others->try_all ? world->header.now_ms : others->tried_all_ms;
    others->try_all = false;
}

static bool serve_each(turn *t)
{
    af_viewer *viewer = t->viewer;
    size_t looked = 0;
    for (uint32_t id; viewer->stream.outbox.size < OUTBOX_BYTES_PER_TURN &&
                      afford_others(t->world, viewer) && (id = af_viewer_next(t->world, viewer));
         looked++) {
        af_sight *sight = af_sight_at(t->world, id);
        if (viewer->anyone)
            try_others(t, sight);
        else
            sight->sent = try_pair(t, sight->name, viewer->lens.toward, sight->sent);
        af_sight_rest(t->world, id, 0);
    }
    if (viewer->starting && !viewer->snapshot_left)
        fire(t, 0, 0, viewer->truth);
    return af_viewer_rest(t->world, viewer) || looked;
}

static void end(turn *t)
{
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_ERROR;
    reply.error = af_error_to_message(&t->error, &t->world->streams->arena);
    t->viewer->stream.ended = true;
    af_viewer_post(t->world, t->viewer, &reply);
}

static bool serve_one(turn *t)
{
    af_viewer *viewer = t->viewer;
    size_t looked = 0;
    for (uint32_t id; (id = af_viewer_next(t->world, viewer)); looked++)
        af_sight_rest(t->world, id, 0);
    viewer->stale = true;
    af_scope scope = scope_of(t, 0, viewer->lens.toward, viewer->truth);
    af_value value;
    bool ok = !t->world->job.paused && af_evaluate(&scope, t->expression, NULL, &value, &t->error);
    if (t->world->job.paused)
        return looked;
    if (!ok)
        end(t);
    else if (viewer->starting || viewer->truth != (value.number != 0))
        fire(t, 0, 0, viewer->truth = value.number != 0);
    viewer->stale = false;
    af_viewer_rest(t->world, viewer);
    return true;
}

/* It is parsed at each turn, since what its names stand for may have changed. */
bool af_watch_serve(af_world *world, af_viewer *viewer)
{
    turn t = {.world = world, .viewer = viewer};
    if (!af_afford(world, (int64_t)strlen(viewer->expression) / 4))
        return false;
    if ((t.expression = parse(world, viewer->expression, &world->streams->arena, &t.error)))
        return viewer->each ? serve_each(&t) : serve_one(&t);
    if (!world->job.paused)
        end(&t);
    return !world->job.paused;
}
