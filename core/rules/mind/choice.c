#include "core/rules/mind/choice.h"

#include <assert.h>
#include <math.h>

#include "core/language/evaluate.h"
#include "core/rules/mind/attention.h"
#include "core/rules/mind/network.h"

typedef struct {
    af_scope scope;
    const af_profile *profile;
    double pleasure;
    bool in_mind;
    af_error *error;
} chooser;

/* Mood sways a chance only as far as it is in doubt, so what is certain or impossible stays so. */
static double judged(const chooser *c, const af_outcome *outcome, double chance)
{
    const af_world *world = c->scope.world;
    const af_concept *concept =
        af_catalog_get(&af_concepts_of(world, c->profile)->catalog, outcome->concept);
    if (outcome->concept && c->in_mind && !af_is_in_mind(world, c->scope.self, outcome->concept))
        return 0;
    double sway = concept ? c->profile->gains.chances * af_fit(c->pleasure, concept->valence) : 0;
    return af_clamp(chance + sway * fmin(chance, 1 - chance), 0, 1);
}

static AfWeighedOption *weigh(const chooser *c, const af_option *option)
{
    af_arena *arena = c->scope.arena;
    AfWeighedOption *weighed = AF_NEW(arena, weighed_option);
    weighed->name = af_text(c->scope.world, option->name);
    double total = 0, judged_total = 0;
    AF_EACH (outcome, option) {
        af_value value, chance = {0};
        if (!af_evaluate(&c->scope, outcome->value, NULL, &value, c->error) ||
            (outcome->chance && !af_evaluate(&c->scope, outcome->chance, NULL, &chance, c->error)))
            return NULL;
        AfWeighedOutcome *shown = AF_NEW(arena, weighed_outcome);
        shown->if_ = af_text(c->scope.world, outcome->concept);
        shown->value = value.number;
        total += shown->chance = af_clamp(outcome->chance ? chance.number : 1 - total, 0, 1);
        judged_total += shown->judged =
            outcome->chance ? judged(c, outcome, shown->chance) : fmax(1 - judged_total, 0);
        AF_APPEND(arena, weighed, outcomes) = shown;
    }
    for (size_t i = 0; i < weighed->n_outcomes; i++)
        weighed->worth +=
            (weighed->outcomes[i]->judged /= fmax(judged_total, 1)) * weighed->outcomes[i]->value;
    return weighed;
}

AfChoice *af_choose(af_world *world, af_name who, af_name other, af_name name, bool in_mind,
                    af_arena *arena, af_error *error)
{
    if (world->job.choosing) {
        af_error_set(error, AF_CODE_INVALID, "a decision cannot depend on a choice");
        return NULL;
    }
    const af_decision *decision = af_catalog_get(&world->definition->decisions, name);
    const af_character *character = af_character_find(world, who);
    assert(decision && character);
    chooser c = {
        {.world = world, .arena = arena, .self = who, .other = other ? other : AF_STRANGER},
        af_profile_of(world, character),
        af_character_mood(world, character).axis[AF_PLEASURE],
        in_mind,
        error};
    AfChoice *choice = AF_NEW(arena, choice);
    const AfWeighedOption *best = NULL;
    world->job.choosing = true;
    for (size_t i = 0; choice && i < decision->count; i++) {
        AfWeighedOption *option = af_afford(world, (int64_t)decision->items[i].count)
                                      ? weigh(&c, &decision->items[i])
                                      : NULL;
        if (!option) {
            choice = NULL;
            break;
        }
        AF_APPEND(arena, choice, options) = option;
        best = !best || option->worth > best->worth ? option : best;
        choice->option = best->name;
    }
    world->job.choosing = false;
    return choice;
}
