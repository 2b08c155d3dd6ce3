#include "core/rules/goals/fact_events.h"

#include <math.h>
#include <string.h>

#include "core/definition/merge.h"
#include "core/language/binding.h"
#include "core/rules/goals/expectations.h"
#include "core/rules/goals/turns.h"
#include "core/world/cast.h"
#include "core/world/death.h"
#include "core/world/notes.h"
#include "core/world/secrets.h"

#define DEFAULT_LIKELIHOOD 0.5

enum { FACTS_MAX = 1024, CHARACTERS_PER_CARER = 4, BYTES_PER_BLAME = 320 };

typedef struct {
    af_world *world;
    af_arena arena, scratch; /* For the event, and for one character. */
    af_ids held;
    af_supposition *changes; /* Each as those who learn of it will have it. */
    size_t count;
    af_map seen_by;
    bool seen_by_all, hearsay;
    af_name by, cause;
    double likelihood;
} fact_event;

static bool read_change(fact_event *t, const char *text, const AfValue *given,
                        af_supposition *change, af_error *error)
{
    if (!af_fact_require(t->world, t->world->definition, text, &change->key, error))
        return false;
    const af_fact *fact = change->key.fact;
    bool is_number = fact->type == AF_TYPE_NUMBER;
    if (!given || given->kind_case != (is_number ? AF_VALUE__KIND_NUMBER : AF_VALUE__KIND_TRUTH))
        return af_fail(error, AF_CODE_INVALID, "%s takes %s", text,
                       is_number ? "a number" : "true or false");
    double value = is_number ? given->number : given->truth != 0;
    if (!af_check_range(text, value, fact->low, fact->high, error)) {
        af_error_descend(error);
        return false;
    }
    af_fact_status now = af_fact_status_of(t->world, change->key, 0);
    if (now.final && now.value != value)
        return af_fail(error, AF_CODE_CONFLICT,
                       "%s is irreversible and has changed already; it cannot be set again", text);
    change->status = (af_fact_status){value, fact->irreversible && !t->hearsay &&
                                                 (value != fact->first || now.final)};
    return true;
}

static bool add_carers(fact_event *t, const char *text)
{
    af_world *world = t->world;
    const af_map *carers = af_index_get(&world->derived.carers, af_name_find(&world->names, text));
    if (!af_afford_characters(world, CHARACTERS_PER_CARER * (1 + (size_t)carers->count)))
        return false;
    af_map_keys(carers, &world->job.targets);
    const char *ending = strrchr(text, '.');
    af_name owner =
        ending ? af_name_find(&world->names,
                              af_arena_printf(&t->arena, "%.*s", (int)(ending - text), text))
               : 0;
    if (af_character_find(world, owner))
        AF_PUSH(&world->job.targets) = owner;
    return true;
}

static bool mentions(const af_fact_keys *keys, af_fact_key fact)
{
    AF_EACH (key, keys)
        if (af_fact_same(*key, fact))
            return true;
    return false;
}

/* How many times its goals mention a fact that changes. */
static size_t count_stakes(fact_event *t, af_name who)
{
    size_t stakes = 0;
    af_goals goals = af_goals_of(t->world, who, &t->scratch);
    AF_EACH (goal, &goals) {
        af_fact_keys keys = af_facts_in(t->world, goal->want, who, &t->scratch);
        for (size_t i = 0; i < t->count; i++)
            stakes += mentions(&keys, t->changes[i].key);
    }
    af_arena_reset(&t->scratch);
    return stakes;
}

/* Each goal that moves leaves a note, and a memory if someone is to blame. Finding out which will
 * move is costly, so that is done only if there is no room for all of them to. */
static bool check_memory(fact_event *t, af_error *error)
{
    af_world *world = t->world;
    size_t fixed = (t->count + world->job.targets.count) * AF_BYTES_PER_TOUCH,
           each = AF_BYTES_PER_NOTE + (t->by ? BYTES_PER_BLAME : 0), stakes = 0;
    AF_EACH (who, &world->job.targets) {
        const af_profile *profile = af_profile_of(world, af_character_find(world, *who));
        stakes += profile->goals.count + profile->facts.count + af_notes_of(world, *who)->count;
    }
    if (af_memory_cap_check(world, fixed + stakes * each, &(af_error){0}))
        return true;
    stakes = 0;
    AF_EACH (who, &world->job.targets)
        stakes += count_stakes(t, *who);
    return af_memory_cap_check(world, fixed + stakes * each, error);
}

/* `facts` are the entries of either event's map. Leaves those who may care in job.targets. */
static bool prepare(fact_event *t, void *const *facts, size_t count, char *const *seen_by,
                    size_t seen_count, const char *by, af_error *error)
{
    af_world *world = t->world;
    if (!count || count > FACTS_MAX)
        return af_fail_at(error, "facts", AF_CODE_INVALID,
                          "give 1 to %d facts, as in {anna.health: 20}", FACTS_MAX);
    if (!af_name_check("by", by, false, error) ||
        !af_cast_gather(world, "seen_by", seen_by, seen_count, AF_MEMBER | AF_NOBODY,
                        &world->job.witnesses, error))
        return false;
    t->changes = af_arena_alloc(&t->arena, count * sizeof *t->changes);
    world->job.targets.count = 0;
    for (size_t i = 0; i < count; i++) {
        const AfSetFacts__FactsEntry *entry = facts[i];
        if (!read_change(t, entry->key, entry->value, &t->changes[i], error))
            return af_within_key(error, "facts", entry->key);
        if (!add_carers(t, entry->key))
            return false;
    }
    for (t->count = 0; t->count < count; t->count++) {
        const char *text = ((const AfSetFacts__FactsEntry *)facts[t->count])->key;
        af_fact_key *key = &t->changes[t->count].key;
        if (key->attribute)
            key->owner = af_name_keep(
                &world->names, &t->held,
                af_arena_printf(&t->arena, "%.*s", (int)(strrchr(text, '.') - text), text));
    }
    af_ids_dedupe(&world->job.targets);
    t->by = af_name_keep(&world->names, &t->held, by);
    t->seen_by_all = !seen_count;
    AF_EACH (witness, &world->job.witnesses)
        af_map_set(&t->seen_by, *witness, 1);
    return check_memory(t, error);
}

static bool finish(fact_event *t, bool result)
{
    af_names_release(&t->world->names, &t->held);
    af_map_free(&t->seen_by);
    af_arena_free(&t->arena);
    af_arena_free(&t->scratch);
    return result;
}

static bool learns(const fact_event *t, af_name who)
{
    return t->seen_by_all ? !af_is_dead(t->world, who) : af_map_get(&t->seen_by, who) != 0;
}

static af_scope view_of(fact_event *t, af_name who, bool after)
{
    return (af_scope){.world = t->world,
                      .arena = &t->scratch,
                      .self = who,
                      .believer = who,
                      .supposed = t->changes,
                      .supposed_count = after ? t->count : 0};
}

/* False if the goal mentions none of the facts. */
static bool weigh(fact_event *t, af_name who, const af_goal *goal, af_turn *turn)
{
    af_scope before = view_of(t, who, false), after = view_of(t, who, true);
    af_fact_keys keys = af_facts_in(t->world, goal->want, who, &t->scratch);
    *turn = (af_turn){.goal = goal};
    for (size_t i = t->count; i-- > 0;) {
        af_fact_key key = t->changes[i].key;
        if (!mentions(&keys, key))
            continue;
        af_fact_status was = af_scope_fact_status(&before, key),
                       is = af_scope_fact_status(&after, key);
        if (!turn->fact.fact || was.value != is.value || was.final != is.final) {
            turn->fact = key;
            turn->is_for_good = af_fact_is_for_good(key.fact, is);
        }
    }
    if (!turn->fact.fact)
        return false;
    turn->before = af_goal_loss(&before, goal->want);
    turn->after = af_goal_loss(&after, goal->want);
    double change = turn->after - turn->before;
    turn->share = change > 0 ? change / (1 - turn->before)
                             : fmin(-change / af_constants_of(t->world)->reversible_loss, 1);
    return true;
}

/* Notes what the character will believe, where that is not what will be so. */
static void settle_belief(fact_event *t, af_name who, const af_supposition *change)
{
    af_scope view = view_of(t, who, learns(t, who)), world_view = view_of(t, 0, true);
    af_fact_status belief = af_scope_fact_status(&view, change->key),
                   truth = af_scope_fact_status(&world_view, change->key);
    af_note note = {AF_NOTE_BELIEF, .is_final = belief.final,
                    .belief = {.owner = change->key.owner, .attribute = change->key.attribute},
                    .value = belief.value};
    if (belief.value == truth.value && belief.final == truth.final)
        af_note_remove(t->world, who, note);
    else
        af_note_put(t->world, who, note);
}

static void inform(fact_event *t, af_name who)
{
    af_goals goals = af_goals_of(t->world, who, &t->scratch);
    bool *is_cared_for = af_arena_alloc(&t->scratch, t->count);
    AF_EACH (goal, &goals) {
        af_fact_keys keys = af_facts_in(t->world, goal->want, who, &t->scratch);
        for (size_t i = 0; i < t->count; i++)
            is_cared_for[i] |= mentions(&keys, t->changes[i].key);
        af_turn change;
        if (learns(t, who) && weigh(t, who, goal, &change))
            af_turn_react(t->world, who, &change, af_known_as(t->world, who, t->by), t->changes,
                          t->count);
    }
    for (size_t i = 0; i < t->count; i++)
        if (is_cared_for[i])
            settle_belief(t, who, &t->changes[i]);
    af_arena_reset(&t->scratch);
}

bool af_set_facts(af_world *world, const AfSetFacts *event, af_error *error)
{
    fact_event t = {.world = world, .hearsay = event->hearsay};
    if (!af_check_keys(&event->base, error) ||
        !prepare(&t, (void *const *)event->facts, event->n_facts, event->seen_by, event->n_seen_by,
                 event->by, error))
        return finish(&t, false);
    AF_EACH (who, &world->job.targets)
        inform(&t, *who);
    af_scope world_view = view_of(&t, 0, true);
    for (size_t i = 0; i < t.count; i++) {
        af_fact_key key = t.changes[i].key;
        af_fact_status truth = af_scope_fact_status(&world_view, key);
        af_note note = {AF_NOTE_FACT, .is_final = truth.final, .fact.attribute = key.attribute,
                        .value = truth.value};
        const af_note *old = af_note_find(world, key.owner, note);
        note.left_behind = old ? old->left_behind : 0;
        af_note_put(world, key.owner, note);
        af_world_touch(world, af_name_find(&world->names, event->facts[i]->key));
    }
    AF_EACH (who, &world->job.targets)
        af_world_touch(world, *who);
    return finish(&t, true);
}

bool af_foresee_facts(af_world *world, const AfForeseeFacts *event, af_error *error)
{
    fact_event t = {.world = world,
                    .likelihood =
                        event->has_likelihood_case ? event->likelihood : DEFAULT_LIKELIHOOD};
    if (!af_check_range("likelihood", t.likelihood, 0, 1, error) ||
        !af_name_check("cause", event->cause, false, error) ||
        !af_check_keys(&event->base, error) ||
        !prepare(&t, (void *const *)event->facts, event->n_facts, event->seen_by, event->n_seen_by,
                 event->by, error))
        return finish(&t, false);
    t.cause = af_name_keep(&world->names, &t.held, event->cause);
    AF_EACH (who, &world->job.targets) {
        af_goals goals = learns(&t, *who) ? af_goals_of(world, *who, &t.scratch) : (af_goals){0};
        af_turn change;
        AF_EACH (goal, &goals)
            if (weigh(&t, *who, goal, &change))
                af_turn_foresee(world, *who, &change, t.likelihood,
                                (af_cause){t.cause ? t.cause : goal->name,
                                           af_known_as(world, *who, t.by), false});
        af_arena_reset(&t.scratch);
    }
    return finish(&t, true);
}
