#include "core/streams/watches.h"

#include <math.h>
#include <string.h>

#include "core/language/dependencies.h"
#include "core/language/evaluate.h"
#include "core/language/expression.h"
#include "core/language/parse.h"
#include "core/streams/drift.h"
#include "core/streams/next_look.h"
#include "core/streams/observers.h"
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
           af_observer_read_scope(world, request->who, request->n_who, error);
}

af_stream *af_watch(af_world *world, uint64_t id, const AfWatch *request, af_error *error)
{
    af_dependencies reads = {0};
    af_observer *observer =
        read_watch(world, request, &reads, error)
            ? af_observer_open(world, id, reads.self && !request->n_who, &reads.subjects, error)
            : NULL;
    af_dependencies_free(world, &reads);
    if (!observer)
        return NULL;
    observer->expression = af_arena_text(&observer->texts, request->expression);
    observer->threshold = request->hysteresis;
    observer->options.toward = af_name_intern(&world->names, request->toward);
    observer->per_character = reads.self;
    observer->any_other = reads.other && !observer->options.toward;
    observer->ignores_other = reads.ignores_other;
    return &observer->stream;
}

typedef struct {
    af_world *world;
    af_observer *observer;
    const af_expression *expression;
    double steady_ms; /* Of all that has been tried for one character. */
    af_error error;
} turn;

static void fire(const turn *t, af_name who, af_name toward, bool truth)
{
    AfFired fired = AF_FIRED__INIT;
    fired.time_ms = t->world->header.now_ms;
    fired.truth = truth;
    fired.initial = t->observer->starting;
    fired.who = af_text(t->world, who);
    fired.toward = af_text(t->world, toward);
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_FIRED;
    reply.fired = &fired;
    af_observer_post(t->world, t->observer, &reply);
}

static af_scope scope_of(const turn *t, af_name who, af_name toward, bool was)
{
    return (af_scope){.world = t->world,
                      .arena = &t->world->streams->arena,
                      .self = who,
                      .other = toward ? toward : AF_STRANGER,
                      .slack = was ? t->observer->threshold : 0};
}

static double steady_ms_of(const turn *t, af_name who, af_name toward, bool truth)
{
    af_scope scope = scope_of(t, who, toward, truth);
    return af_expression_steady_ms(&scope, t->expression, 0);
}

/* It is false of a character that has gone, and of a pair for which it has no value. */
static bool try_pair(turn *t, af_name who, af_name toward, bool was)
{
    af_scope scope = scope_of(t, who, toward, was);
    af_value value;
    bool is_covered = af_observer_covers(t->world, t->observer, who);
    bool truth = is_covered && af_evaluate_on_credit(&scope, t->expression, &value, &t->error) &&
                 value.number;
    if (is_covered)
        t->steady_ms = fmin(t->steady_ms, steady_ms_of(t, who, toward, truth));
    if (truth != was)
        fire(t, who, toward, truth);
    t->observer->truth |= truth;
    return truth;
}

static void add_subject(const af_bond *bond, void *names)
{
    AF_PUSH((af_ids *)names) = bond->subject;
}

/* Adds each name that has an authored opinion and, for a group, its members who are players. */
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

static void list_others(const af_world *world, af_name who, const af_others *others,
                        bool ignores_other, af_ids *names)
{
    af_map_keys(&others->holds, names);
    af_map_keys(&others->untried, names);
    const af_character *character = af_character_find(world, who);
    if (!character)
        return;
    AF_EACH_FEELING (feeling, character)
        AF_PUSH(names) = af_feeling_toward(feeling);
    if (!others->try_all && !ignores_other)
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

/* Fading alone can change the truth for a name that nothing has touched, so every name is tried
 * now and then. */
static bool must_try_all(const af_world *world, const af_others *others)
{
    return !others || others->try_all ||
           (double)(world->header.now_ms - others->tried_all_ms) >=
               AF_LESSER(world->definition->lasts_ms_min, 7 * AF_DAY_MS) / 100;
}

/* The next character may know more names than the rest of the budget covers. */
static bool afford_others(af_world *world, const af_observer *observer)
{
    if (!observer->any_other || observer->queue_start == observer->queue.count)
        return true;
    const af_interest *interest =
        af_interest_at(world, observer->queue.items[observer->queue_start]);
    const af_bond_store *store = af_bonds_of(world, interest->name);
    size_t names =
        interest->others ? interest->others->holds.count + interest->others->untried.count : 0;
    if (store && must_try_all(world, interest->others))
        names += store->near.count + store->far.count;
    return af_afford_characters(world, names);
}

static void try_others(turn *t, af_interest *interest)
{
    af_world *world = t->world;
    bool try_all = must_try_all(world, interest->others);
    if (!interest->others)
        interest->others = af_alloc(sizeof *interest->others);
    af_others *others = interest->others;
    others->try_all = try_all;
    af_ids names = {0};
    list_others(world, interest->name, others, t->observer->ignores_other, &names);
    af_ids_dedupe(&names);
    af_names_hold(&world->names, names.items, names.count);
    AF_EACH (name, &names) {
        if (*name && *name != interest->name)
            af_others_set(world, &others->holds, *name,
                          try_pair(t, interest->name, *name, af_map_get(&others->holds, *name)));
        af_others_set(world, &others->untried, *name, false);
    }
    af_names_release(&world->names, &names);
    others->tried_all_ms = others->try_all ? world->header.now_ms : others->tried_all_ms;
    others->try_all = false;
    t->steady_ms = fmin(t->steady_ms, af_memories_steady_ms(world, interest->name, 0));
}

static bool serve_each(turn *t)
{
    af_observer *observer = t->observer;
    size_t looked = 0;
    for (uint32_t id;
         observer->stream.outbox.size < OUTBOX_BYTES_PER_TURN &&
         afford_others(t->world, observer) && (id = af_observer_next(t->world, observer));
         looked++) {
        af_interest *interest = af_interest_at(t->world, id);
        t->steady_ms = INFINITY;
        if (observer->any_other)
            try_others(t, interest);
        else
            interest->sent = try_pair(t, interest->name, observer->options.toward, interest->sent);
        af_interest_schedule(t->world, id, 0, t->steady_ms);
    }
    if (observer->starting && !observer->initial_left)
        fire(t, 0, 0, observer->truth);
    return af_observer_end_turn(t->world, observer) || looked;
}

static void end(turn *t)
{
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_ERROR;
    reply.error = af_error_to_message(&t->error, &t->world->streams->arena);
    t->observer->stream.ended = true;
    af_observer_post(t->world, t->observer, &reply);
}

static bool serve_one(turn *t)
{
    af_observer *observer = t->observer;
    size_t looked = 0;
    for (uint32_t id; (id = af_observer_next(t->world, observer)); looked++)
        af_interest_schedule(t->world, id, 0, INFINITY);
    observer->stale = true;
    af_scope scope = scope_of(t, 0, observer->options.toward, observer->truth);
    af_value value;
    bool ok = !t->world->job.paused && af_evaluate(&scope, t->expression, NULL, &value, &t->error);
    if (t->world->job.paused)
        return looked;
    if (!ok)
        end(t);
    else if (observer->starting || observer->truth != (value.number != 0))
        fire(t, 0, 0, observer->truth = value.number != 0);
    /* A look at any one interest tries the whole expression. */
    if (ok && observer->interests.count)
        af_interest_hasten(t->world, observer->interests.items[0],
                           steady_ms_of(t, 0, observer->options.toward, observer->truth));
    observer->stale = false;
    af_observer_end_turn(t->world, observer);
    return true;
}

/* It is parsed at each turn, since what its names stand for may have changed. */
bool af_watch_serve(af_world *world, af_observer *observer)
{
    turn t = {.world = world, .observer = observer};
    if (!af_afford(world, (int64_t)strlen(observer->expression) / 4))
        return false;
    if ((t.expression = parse(world, observer->expression, &world->streams->arena, &t.error)))
        return observer->per_character ? serve_each(&t) : serve_one(&t);
    if (!world->job.paused)
        end(&t);
    return !world->job.paused;
}
