#include "core/streams/pairs.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "core/language/evaluate.h"
#include "core/language/outputs.h"
#include "core/rules/mind/attention.h"
#include "core/streams/others.h"
#include "core/streams/samples.h"
#include "core/world/bonds.h"
#include "core/world/groups.h"
#include "core/world/mood.h"
#include "core/world/secrets.h"

enum { UNITS_PER_TRY = 2, UNITS_PER_PAIR = 8 };

typedef struct {
    af_world *world;
    af_interest *interest;
    af_pad mood;
    AfUpdate *update;
    double margin; /* The least, among the pairs with a feeling. */
} look;

static bool is_covered(const af_world *world, const af_map *set, af_name name)
{
    if (!set->count)
        return true;
    if (af_is_group(world, name))
        return false;
    AF_EACH_MEMBERSHIP (membership, world, name)
        if (af_map_get(set, membership->group))
            return true;
    return af_map_get(set, name);
}

static bool differ(const af_sample *a, const af_sample *b)
{
    return a->live != b->live || a->states != b->states || af_sample_distance(a, b) > 0;
}

static AfPair *add_message(const look *l, af_name toward)
{
    af_arena *arena = &l->world->streams->arena;
    AfPair *message = AF_NEW(arena, pair);
    message->who = af_text(l->world, l->interest->name);
    message->toward = af_arena_text(arena, af_text(l->world, toward));
    AF_APPEND(arena, l->update, pairs) = message;
    return message;
}

static void tell(const look *l, af_name toward)
{
    af_state_options options = l->interest->observer->options;
    options.toward = toward;
    options.cues = false;
    options.detail = options.detail == AF_DETAIL_BRIEF ? AF_DETAIL_BRIEF : AF_DETAIL_LEVELS;
    const AfCharacterState *state =
        af_state_of(l->world, l->interest->name, &options, &l->world->streams->arena);
    AfPair *message = add_message(l, toward);
    message->opinion = state->opinion;
    message->anger = state->anger;
    message->dominant = state->dominant;
    message->intensity = state->intensity;
    message->outputs = state->outputs;
    message->n_outputs = state->n_outputs;
    message->levels = state->levels;
    message->n_levels = state->n_levels;
    message->relationship = state->relationship;
    l->world->job.budget -= UNITS_PER_PAIR;
}

static void drop(const look *l, af_name toward)
{
    af_others *others = l->interest->others;
    uint32_t place = af_map_get(&others->holds, toward);
    if (!place)
        return;
    add_message(l, toward)->gone = true;
    af_pair last = others->pairs.items[place - 1] = others->pairs.items[--others->pairs.count];
    af_map_set(&others->holds, last.toward, place);
    af_others_set(l->world, &others->holds, toward, 0);
}

static void plan_next_try(look *l, af_pair *pair, af_name known_as, double margin)
{
    af_others *others = l->interest->others;
    double steady_ms = af_sample_steady_ms(l->world, l->interest, known_as, l->mood,
                                           (af_margins){margin - 2.0 / UINT16_MAX, INFINITY});
    pair->due_ms = steady_ms > AF_TIME_MS_MAX
                       ? AF_NEVER
                       : l->world->header.now_ms + (int64_t)fmax(steady_ms, 1);
    others->pairs_due_ms = AF_LESSER(others->pairs_due_ms, pair->due_ms);
}

static void try_pair(look *l, af_name toward)
{
    af_world *world = l->world;
    AF_BOND_SCOPE(world);
    const af_observer *observer = l->interest->observer;
    af_others *others = l->interest->others;
    af_name known_as = af_known_as(world, l->interest->name, toward);
    af_sample now = others->stranger;
    if (is_covered(world, &observer->toward_each, toward)) {
        now = af_sample_toward(world, l->interest->name, known_as, &observer->options);
        world->job.budget -= UNITS_PER_TRY;
    }
    if (!differ(&now, &others->stranger)) {
        drop(l, toward);
        return;
    }
    bool is_new = !af_map_get(&others->holds, toward);
    if (is_new) {
        AF_PUSH(&others->pairs) = (af_pair){.toward = toward};
        af_others_set(world, &others->holds, toward, others->pairs.count);
    }
    af_pair *pair = &others->pairs.items[af_map_get(&others->holds, toward) - 1];
    double moved = af_sample_distance(&pair->sample, &now);
    if (is_new || af_sample_is_news(&pair->sample, &now, moved, observer->threshold)) {
        tell(l, toward);
        pair->sample = now;
        moved = 0;
    }
    /* A feeling may end before the next look, and would then name nobody. And a mask changes with
     * its wearer. */
    if (now.live || known_as != toward) {
        AF_PUSH(&others->restless) = toward;
        l->margin = fmin(l->margin, observer->threshold - moved);
    }
    plan_next_try(l, pair, known_as, observer->threshold - moved);
}

static void list_due(const af_world *world, af_others *others, af_ids *names)
{
    AF_EACH (name, &others->restless)
        AF_PUSH(names) = *name;
    others->restless.count = 0;
    if (others->pairs_due_ms > world->header.now_ms)
        return;
    others->pairs_due_ms = AF_NEVER;
    AF_EACH (pair, &others->pairs) {
        if (pair->due_ms <= world->header.now_ms)
            AF_PUSH(names) = pair->toward;
        else
            others->pairs_due_ms = AF_LESSER(others->pairs_due_ms, pair->due_ms);
    }
}

/* A relationship also rests on what the character itself has done. */
static void list_targets(const af_world *world, af_name who, af_ids *names)
{
    const af_bond *own = af_bond_find(world, who, who);
    AF_EACH_TRACE (trace, own)
        AF_PUSH(names) = trace->target;
}

static uint64_t sign_shared(af_scope scope, const af_expression *expression, bool in_choice,
                            uint64_t hash);

/* A choice rests on the chooser's mood and working memory, and on what its outcomes read. */
static uint64_t sign_decision(af_scope scope, af_name name, uint64_t hash)
{
    const af_decision *decision = af_catalog_get(&scope.world->definition->decisions, name);
    const af_character *chooser = af_character_find(scope.world, scope.self);
    if (!decision || !chooser)
        return hash;
    af_pad mood = af_character_mood(scope.world, chooser);
    hash = XXH3_64bits_withSeed(&mood.axis[AF_PLEASURE], sizeof *mood.axis, hash);
    AF_EACH (option, decision) {
        AF_EACH (outcome, option) {
            bool is_in_mind =
                outcome->concept && af_is_in_mind(scope.world, scope.self, outcome->concept);
            hash = XXH3_64bits_withSeed(&is_in_mind, sizeof is_in_mind, hash);
            hash = sign_shared(scope, outcome->chance, true, hash);
            hash = sign_shared(scope, outcome->value, true, hash);
        }
    }
    return hash;
}

/* Adds to a hash each probe that does not read the other, who is AF_OTHER in this scope. */
static uint64_t sign_shared(af_scope scope, const af_expression *expression, bool in_choice,
                            uint64_t hash)
{
    if (!expression)
        return hash;
    af_probe_call call = af_probe_call_in(&expression->call, scope.self, scope.other);
    if (expression->op == AF_OP_OUTPUT)
        return sign_shared(af_scope_within(scope, &call), expression->body, in_choice, hash);
    if (expression->op != AF_OP_PROBE && expression->op != AF_OP_FACT)
        return sign_shared(scope, expression->right, in_choice,
                           sign_shared(scope, expression->left, in_choice, hash));
    if (call.probe && call.probe->takes[1] == AF_TAKES_DECISION && call.arguments[2] == AF_OTHER) {
        scope.self = call.arguments[0];
        scope.other = AF_OTHER;
        return in_choice ? hash : sign_decision(scope, call.arguments[1], hash);
    }
    for (size_t i = 0; i < AF_ARGUMENTS_MAX; i++)
        if (call.arguments[i] == AF_OTHER)
            return hash;
    af_value value;
    af_error error;
    if (!af_evaluate_on_credit(&scope, expression, &value, &error))
        return hash;
    return expression->type == AF_TYPE_WORD
               ? XXH3_64bits_withSeed(value.word, strlen(value.word), hash)
               : XXH3_64bits_withSeed(&value.number, sizeof value.number, hash);
}

/* Changes with whatever all of a character's pairs rest on, such as its mood or its being alive. */
static uint64_t shared_signature(af_world *world, const af_interest *interest)
{
    const af_state_options *options = &interest->observer->options;
    af_scope scope = {
        .world = world, .arena = &world->streams->arena, .self = interest->name, .other = AF_OTHER};
    uint64_t hash = options->detail == AF_DETAIL_BRIEF
                        ? 0
                        : sign_shared(scope, world->definition->stage->expression, false, 0);
    for (size_t i = 0; i < options->output_count; i++) {
        const af_output *output = af_output_find(world, options->outputs[i]);
        hash = output ? sign_shared(scope, output->expression, false, hash) : hash;
    }
    return hash;
}

af_pairs_rest af_pairs_look(af_world *world, af_interest *interest, af_pad mood, AfUpdate *update)
{
    const af_observer *observer = interest->observer;
    bool try_all = af_others_are_due(world, interest->others);
    if (!interest->others)
        interest->others = af_alloc(sizeof *interest->others);
    af_others *others = interest->others;
    af_sample stranger = af_sample_toward(world, interest->name, AF_STRANGER, &observer->options);
    uint64_t shared = shared_signature(world, interest);
    others->try_all = try_all || shared != others->shared || differ(&stranger, &others->stranger);
    others->shared = shared;
    others->stranger = stranger;

    af_ids names = {0};
    af_others_list(world, observer, interest->name, others, &names);
    list_due(world, others, &names);
    if (others->try_all || af_map_get(&others->untried, interest->name))
        list_targets(world, interest->name, &names);
    af_ids_dedupe(&names);
    af_names_hold(&world->names, names.items, names.count);
    look l = {world, interest, mood, update, INFINITY};
    AF_EACH (name, &names) {
        if (*name && *name != interest->name)
            try_pair(&l, *name);
        af_others_set(world, &others->untried, *name, false);
    }
    af_names_release(&world->names, &names);
    others->tried_all_ms = others->try_all ? world->header.now_ms : others->tried_all_ms;
    others->try_all = false;
    return (af_pairs_rest){l.margin, others->pairs_due_ms == AF_NEVER
                                         ? INFINITY
                                         : (double)(others->pairs_due_ms - world->header.now_ms)};
}
