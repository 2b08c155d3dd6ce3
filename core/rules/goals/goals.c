#include "core/rules/goals/goals.h"

#include <math.h>
#include <string.h>

#include "core/language/binding.h"
#include "core/language/evaluate.h"
#include "core/language/parse.h"
#include "core/language/substitute.h"
#include "core/model/gravity.h"
#include "core/rules/emotion/concerns.h"
#include "core/world/cast.h"
#include "core/world/notes.h"

#define DEFAULT_IMPORTANCE 0.6f

static const af_expression *parse(af_world *world, const af_definition *definition,
                                  const char *want, af_arena *arena, af_error *error)
{
    af_scope scope = {.world = world,
                      .arena = arena,
                      .has_roles = true,
                      .facts_only = true,
                      .compiling = (af_definition *)definition};
    const af_expression *expression = *want ? af_expression_parse(&scope, want, error) : NULL;
    if (expression && expression->type == AF_TYPE_TRUTH)
        return expression;
    if (expression || !*want)
        af_error_set(error, AF_CODE_INVALID,
                     "want must be true or false of some facts, as in `self.health >= 60`");
    af_error_prepend(error, "want");
    return NULL;
}

/* Those that are not the character's own, by their whole text. */
static void hold_facts(af_world *world, const af_expression *expression, af_ids *held)
{
    if (!expression)
        return;
    if (expression->op == AF_OP_FACT && !expression->call.arguments[0])
        af_name_keep(&world->names, held, expression->value.word);
    hold_facts(world, expression->left, held);
    hold_facts(world, expression->right, held);
}

static bool compile_goal(af_world *world, const af_definition *definition, af_profile *profile,
                         const AfProfile__GoalsEntry *entry, af_error *error)
{
    const AfGoal *given = entry->value ? entry->value : AF_NEW(&profile->arena, goal);
    af_goal goal = {.importance =
                        given->has_importance_case ? given->importance : DEFAULT_IMPORTANCE};
    if (!af_name_check("the name", entry->key, true, error) ||
        !af_check_range("importance", goal.importance, 0, 1, error) ||
        !(goal.want = parse(world, definition, af_arena_text(&profile->arena, given->want),
                            &profile->arena, error)))
        return false;
    goal.name = af_name_keep(&world->names, &profile->held, entry->key);
    if (goal.importance > 0) {
        AF_PUSH(&profile->goals) = goal;
        hold_facts(world, goal.want, &profile->facts);
    }
    return true;
}

bool af_goals_compile(af_world *world, const af_definition *definition, af_profile *profile,
                      const AfProfile *given, bool strict, af_error *error)
{
    if (given->n_goals > AF_GOALS_MAX)
        return af_fail(error, AF_CODE_LIMIT, "there are %zu goals; the limit is %u", given->n_goals,
                       AF_GOALS_MAX);
    for (size_t i = 0; i < given->n_goals; i++) {
        bool compiled = compile_goal(world, definition, profile, given->goals[i], error);
        if (!compiled && strict)
            return af_within(error, "%s", given->goals[i]->key);
        profile->fingerprint =
            profile->fingerprint * 3 + compiled; /* It depends on the facts too. */
    }
    return true;
}

af_goals af_goals_of(af_world *world, af_name who, af_arena *arena)
{
    const af_profile *profile = af_profile_of(world, af_character_find(world, who));
    const af_notes *notes = af_notes_of(world, who);
    af_goals goals = {
        af_arena_alloc(arena, (profile->goals.count + notes->count) * sizeof(af_goal)), 0};
    AF_EACH (goal, &profile->goals)
        if (!af_note_find(world, who, (af_note){AF_NOTE_GOAL, .goal.name = goal->name}))
            goals.items[goals.count++] = *goal;
    AF_EACH (note, notes) {
        af_error error;
        const af_expression *want =
            note->kind == AF_NOTE_GOAL && note->importance > 0
                ? parse(world, world->definition, af_text(world, note->goal.want), arena, &error)
                : NULL;
        if (want)
            goals.items[goals.count++] = (af_goal){note->goal.name, (float)note->importance, want};
    }
    return goals;
}

static bool is_spawned_with(const af_world *world, af_name who, af_name goal, af_arena *arena)
{
    const af_character *character = af_character_find(world, who);
    const AfProfile *own =
        character->spawned ? af_overrides_keys(world, character->overrides, arena) : NULL;
    for (size_t i = 0; own && i < own->n_goals; i++)
        if (af_name_is(&world->names, goal, own->goals[i]->key))
            return true;
    return false;
}

void af_goals_list_losses(af_world *world, af_name who, const af_definition *next,
                          af_losses *losses)
{
    af_arena arena = {0};
    af_error error;
    af_goals goals = af_goals_of(world, who, &arena);
    AF_EACH (goal, &goals)
        if ((af_note_find(world, who, (af_note){AF_NOTE_GOAL, .goal.name = goal->name}) ||
             is_spawned_with(world, who, goal->name, &arena)) &&
            !parse(world, next, goal->want->text, &arena, &error))
            af_lose(losses, AF_LOSS_KIND_GOALS, 1, "%s of %s", af_text(world, goal->name),
                    af_text(world, who));
    af_arena_free(&arena);
}

static void list_facts(const af_world *world, const af_expression *expression, af_name self,
                       af_fact_keys *keys)
{
    if (!expression)
        return;
    if (expression->op == AF_OP_FACT &&
        (keys->items[keys->count] = af_fact_key_in(world, expression, self, AF_STRANGER)).fact)
        keys->count++;
    list_facts(world, expression->left, self, keys);
    list_facts(world, expression->right, self, keys);
}

af_fact_keys af_facts_in(const af_world *world, const af_expression *expression, af_name self,
                         af_arena *arena)
{
    af_fact_keys keys = {af_arena_alloc(arena, expression->size * sizeof(af_fact_key)), 0};
    list_facts(world, expression, self, &keys);
    return keys;
}

/* Not a number, if it has no value. */
static double value_of(const af_scope *scope, const af_expression *expression)
{
    af_value value;
    af_error error;
    return af_evaluate(scope, expression, NULL, &value, &error) ? value.number : NAN;
}

/* How far a fact is from what an unmet comparison needs, as a share of how far it could be. */
static double gap_of(const af_scope *scope, const af_expression *term)
{
    bool rising = term->op == AF_OP_AT_LEAST || term->op == AF_OP_GREATER;
    if (!rising && term->op != AF_OP_AT_MOST && term->op != AF_OP_LESS)
        return 1;
    bool mirrored = term->left->op != AF_OP_FACT;
    const af_expression *x = mirrored ? term->right : term->left;
    if (x->op != AF_OP_FACT)
        return 1;
    const af_fact *fact = af_fact_key_in(scope->world, x, scope->self, AF_STRANGER).fact;
    double need = value_of(scope, mirrored ? term->left : term->right);
    double far_end = rising != mirrored ? fact->low : fact->high;
    double gap = (need - value_of(scope, x)) / (need - far_end);
    return isfinite(far_end) && gap >= 0 && gap <= 1 ? gap : 1;
}

double af_goal_loss(const af_scope *scope, const af_expression *want)
{
    if (want->op == AF_OP_AND || want->op == AF_OP_OR)
        return (want->op == AF_OP_AND ? fmax : fmin)(af_goal_loss(scope, want->left),
                                                     af_goal_loss(scope, want->right));
    if (value_of(scope, want) != 0)
        return 0;
    af_fact_keys keys = af_facts_in(scope->world, want, scope->self, scope->arena);
    bool final = keys.count;
    AF_EACH (key, &keys)
        final &= af_scope_fact_status(scope, *key).final;
    return final ? 1 : af_constants_of(scope->world)->reversible_loss * gap_of(scope, want);
}

/* What cannot be undone weighs on the mind even if it mattered only so much. */
double af_turn_severity(const af_constants *constants, const af_turn *turn)
{
    return turn->is_for_good
               ? af_severity(turn->goal->importance)
               : turn->goal->importance * fmin(turn->after / constants->reversible_loss, 1);
}

static bool is_care_of(const af_world *world, af_name who, const af_note *note, const void *goal)
{
    (void)world, (void)who;
    return (note->kind == AF_NOTE_GOAL || note->kind == AF_NOTE_CARE ||
            note->kind == AF_NOTE_MOVED) &&
           note->about_goal == *(const af_name *)goal;
}

static bool is_idle_belief(const af_world *world, af_name who, const af_note *note,
                           const void *context)
{
    (void)world, (void)who;
    const af_fact_keys *cared_for = context;
    bool idle = note->kind == AF_NOTE_BELIEF;
    AF_EACH (key, cared_for)
        idle &= key->owner != note->belief.owner || key->attribute != note->belief.attribute;
    return idle;
}

static void drop_idle_beliefs(af_world *world, af_name who)
{
    af_arena arena = {0};
    af_goals goals = af_goals_of(world, who, &arena);
    AF_ARRAY(af_fact_key) all = {0};
    AF_EACH (goal, &goals) {
        af_fact_keys keys = af_facts_in(world, goal->want, who, &arena);
        AF_EACH (key, &keys)
            AF_PUSH(&all) = *key;
    }
    af_notes_remove(world, who, is_idle_belief, &(af_fact_keys){all.items, all.count});
    free(all.items);
    af_arena_free(&arena);
}

static bool is_in_profile(const af_world *world, af_name who, af_name name)
{
    const af_profile *profile = af_profile_of(world, af_character_find(world, who));
    AF_EACH (goal, &profile->goals)
        if (goal->name == name)
            return true;
    return false;
}

static void put_goal(af_world *world, af_name who, af_name name, af_name want, float importance,
                     const af_ids *facts)
{
    if (importance > 0 || is_in_profile(world, who, name))
        af_note_put(world, who,
                    (af_note){AF_NOTE_GOAL, .goal = {.name = name, .want = want},
                              .importance = importance});
    for (size_t i = 0; facts && importance > 0 && i < facts->count; i++)
        af_note_put(world, who,
                    (af_note){AF_NOTE_CARE, .care = {.goal = name, .fact = facts->items[i]}});
}

static void set_goal(af_world *world, af_name who, af_name name, af_name want, float importance,
                     const af_ids *facts)
{
    af_notes_remove(world, who, is_care_of, &name);
    put_goal(world, who, name, want, importance, facts);
    drop_idle_beliefs(world, who);
    af_world_touch(world, who);
}

static bool gather(af_world *world, const char *name, char *const *to, size_t count,
                   af_error *error)
{
    return af_name_check("name", name, true, error) && af_cast_gather_to(world, to, count, error) &&
           af_afford_characters(world, 8 * world->job.targets.count);
}

static bool has_room(const af_world *world, af_name who, af_name name, af_error *error)
{
    const af_notes *notes = af_notes_of(world, who);
    size_t others = 0;
    AF_EACH (note, notes)
        others += note->kind == AF_NOTE_GOAL && note->goal.name != name;
    return others < AF_GOALS_MAX ||
           af_fail(error, AF_CODE_LIMIT, "\"%s\" is at the limit of %u added goals; drop some",
                   af_text(world, who), AF_GOALS_MAX);
}

bool af_add_goal(af_world *world, const AfAddGoal *event, af_error *error)
{
    float importance = event->has_importance_case ? event->importance : DEFAULT_IMPORTANCE;
    af_arena arena = {0};
    const af_expression *want = NULL;
    bool ok = af_check_range("importance", importance, 0, 1, error) &&
              af_name_check("want", event->want, false, error) &&
              (want = parse(world, world->definition, event->want, &arena, error)) &&
              gather(world, event->name, event->to, event->n_to, error);
    for (size_t i = 0; ok && i < world->job.targets.count; i++)
        ok = has_room(world, world->job.targets.items[i], af_name_find(&world->names, event->name),
                      error);
    if (ok) {
        af_ids facts = {0};
        af_name names[] = {af_name_intern(&world->names, event->name),
                           af_name_intern(&world->names, event->want)};
        hold_facts(world, want, &facts);
        ok = af_memory_cap_check(
            world, world->job.targets.count * (1 + facts.count) * AF_BYTES_PER_NOTE, error);
        for (size_t i = 0; ok && i < world->job.targets.count; i++)
            set_goal(world, world->job.targets.items[i], names[0], names[1], importance, &facts);
        af_names_release(&world->names, &facts);
        af_names_drop(&world->names, names, AF_COUNT(names));
    }
    af_arena_free(&arena);
    return ok;
}

static void end_concerns(af_world *world, af_name who, af_name goal)
{
    af_self self = af_self_open(world, who);
    af_concerns_end(&self, AF_EMOTION_DISTRESS, goal);
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes)
        if (note->kind == AF_NOTE_AWAIT && note->awaited.goal == goal)
            af_concerns_end(&self, AF_EMOTION_FEAR, note->awaited.cause);
}

enum { WHO, GOAL, CAUSE, STAKE_NAMES };

static void add_stake(af_ids *stakes, af_name who, af_name goal, af_name cause)
{
    AF_PUSH(stakes) = who;
    AF_PUSH(stakes) = goal;
    AF_PUSH(stakes) = cause;
}

/* The causes of worries are listed too, since their notes may go with the goal. */
af_ids af_goals_at_stake(af_world *world)
{
    af_ids stakes = {0};
    af_arena arena = {0};
    AF_EACH_ID (who, &world->characters) {
        if (!af_character_find(world, who)->concerns)
            continue;
        af_goals goals = af_goals_of(world, who, &arena);
        const af_notes *notes = af_notes_of(world, who);
        AF_EACH (goal, &goals) {
            add_stake(&stakes, who, goal->name, goal->name);
            AF_EACH (note, notes)
                if (note->kind == AF_NOTE_AWAIT && note->awaited.goal == goal->name)
                    add_stake(&stakes, who, goal->name, note->awaited.cause);
        }
        af_arena_reset(&arena);
    }
    af_names_hold(&world->names, stakes.items, stakes.count);
    af_arena_free(&arena);
    return stakes;
}

static bool wants_something(const af_world *world, af_name who, const af_goals *goals, af_name name,
                            af_arena *arena)
{
    AF_EACH (goal, goals)
        if (goal->name == name)
            return af_facts_in(world, goal->want, who, arena).count;
    return false;
}

void af_goals_let_go(af_world *world, af_ids at_stake)
{
    af_arena arena = {0};
    for (size_t i = 0; i < at_stake.count; af_arena_reset(&arena)) {
        af_name who = at_stake.items[i];
        bool is_here = af_character_find(world, who);
        af_goals goals = is_here ? af_goals_of(world, who, &arena) : (af_goals){0};
        for (; i < at_stake.count && at_stake.items[i] == who; i += STAKE_NAMES) {
            const af_name *stake = &at_stake.items[i];
            if (!is_here || wants_something(world, who, &goals, stake[GOAL], &arena))
                continue;
            af_self self = af_self_open(world, who);
            af_concerns_end(&self, AF_EMOTION_DISTRESS, stake[GOAL]);
            af_concerns_end(&self, AF_EMOTION_FEAR, stake[CAUSE]);
        }
    }
    af_arena_free(&arena);
    af_names_release(&world->names, &at_stake);
}

bool af_drop_goal(af_world *world, const AfDropGoal *event, af_error *error)
{
    if (!gather(world, event->name, event->to, event->n_to, error))
        return false;
    af_name name = af_name_find(&world->names, event->name);
    bool is_had = false;
    AF_EACH (who, &world->job.targets)
        is_had |= is_in_profile(world, *who, name) ||
                  af_note_find(world, *who, (af_note){AF_NOTE_GOAL, .goal.name = name});
    if (!is_had)
        return af_fail_at(error, "name", AF_CODE_NOT_FOUND, "none of them has a goal \"%s\"",
                          event->name);
    af_name_hold(&world->names, name);
    AF_EACH (who, &world->job.targets) {
        end_concerns(world, *who, name);
        set_goal(world, *who, name, 0, 0, NULL);
    }
    af_name_release(&world->names, name);
    return true;
}

/* NULL unless the note is a goal whose want names the old one. */
static char *want_after(const af_world *world, const af_note *note, const char *old,
                        const char *new, af_arena *arena)
{
    return note->kind == AF_NOTE_GOAL
               ? af_expression_substitute(world, af_text(world, note->goal.want), old, new, arena)
               : NULL;
}

static bool is_fact_of(const af_world *world, af_name who, const af_note *note, const void *goal)
{
    return note->kind == AF_NOTE_CARE && is_care_of(world, who, note, goal);
}

/* With no text, or one that does not hold, the goal is dropped. */
static void reword(af_world *world, af_name who, af_note note, const char *text, af_arena *arena)
{
    af_error error;
    af_ids facts = {0};
    const af_expression *want = text && strlen(text) <= AF_NAME_BYTES_MAX
                                    ? parse(world, world->definition, text, arena, &error)
                                    : NULL;
    af_name names[] = {af_name_hold(&world->names, note.goal.name),
                       af_name_intern(&world->names, want ? text : "")};
    hold_facts(world, want, &facts);
    af_notes_remove(world, who, want ? is_fact_of : is_care_of, &names[0]);
    put_goal(world, who, names[0], names[1], want ? (float)note.importance : 0, &facts);
    af_names_release(&world->names, &facts);
    af_names_drop(&world->names, names, AF_COUNT(names));
}

void af_goals_substitute(af_world *world, af_name who, const char *old, const char *new)
{
    af_arena arena = {0};
    af_notes naming = {0};
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes)
        if (want_after(world, note, old, old, &arena))
            AF_PUSH(&naming) = *note;
    AF_EACH (goal, &naming)
        reword(world, who, *goal, new ? want_after(world, goal, old, new, &arena) : NULL, &arena);
    if (naming.count && af_character_find(world, who)) {
        drop_idle_beliefs(world, who);
        af_world_touch(world, who);
    }
    free(naming.items);
    af_arena_free(&arena);
}

bool af_goals_can_follow(af_world *world, const char *old, const char *new, af_error *error)
{
    af_arena arena = {0};
    bool ok = true;
    for (af_name who = 0; ok && world->derived.note_counts[AF_NOTE_CARE] &&
                          (who = af_table_next(&world->notes, who));) {
        const af_notes *notes = af_notes_of(world, who);
        AF_EACH (note, notes) {
            const char *want = want_after(world, note, old, new, &arena);
            if (want && strlen(want) > AF_NAME_BYTES_MAX)
                ok = af_fail_at(
                    error, "to", AF_CODE_LIMIT,
                    "the want of the goal \"%s\" would pass %u bytes; choose a shorter name",
                    af_text(world, note->goal.name), AF_NAME_BYTES_MAX);
        }
        af_arena_reset(&arena);
    }
    af_arena_free(&arena);
    return ok;
}
