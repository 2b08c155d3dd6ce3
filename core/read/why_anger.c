#include "core/read/why_anger.h"

#include "core/rules/anger/temper.h"
#include "core/rules/emotion/condition.h"

#define SAY(amount, ...) add(why, amount, af_arena_printf(arena, __VA_ARGS__), arena)

static void add(AfWhy *why, double weight, char *text, af_arena *arena)
{
    AfReason *reason = AF_NEW(arena, reason);
    reason->text = text;
    reason->weight = weight;
    AF_APPEND(arena, why, anger) = reason;
}

static void explain_level(const af_anger *a, const char *who, const char *them, AfWhy *why,
                          af_arena *arena)
{
    static const char *const ladder[] = {"nothing",      "sarcasm",  "a cold shoulder",
                                         "blame",        "shouting", "threats",
                                         "intimidation", "violence", "rage"};
    SAY(a->built_up.count, "%s is %s with %s: provocations count %.1f, and anger begins at %.1f%s.",
        who,
        a->temper == AF_TEMPER_PASSIVE_AGGRESSIVE ? "quietly angry" : AF_WORD(temper, a->temper),
        them, a->built_up.count, AF_ANGRY_FROM * a->patience,
        a->built_up.in_bout && a->temper < AF_TEMPER_ANGRY
            ? ", or at the next one while it is still cooling"
            : "");
    SAY(a->level,
        "That is level %u, %s, from an annoyance of %.0f, anger held of %.0f and present anger of "
        "%.2f%s.",
        a->level, ladder[a->level], a->annoyance, a->held, a->present,
        a->is_at_least_level ? "; the act's least level raises it to that" : "");
    if (a->aggression == AF_AGGRESSION_INSTRUMENTAL)
        SAY(a->level, "%s has just been attacked by %s, so this is self-defence.", who, them);
    if (a->shown != a->level)
        SAY(a->shown, "%s shows only level %u, %s.", who, a->shown,
            a->temper == AF_TEMPER_PASSIVE_AGGRESSIVE ? "and keeps the rest in"
                                                      : "through self-control");
    if (a->is_chronic)
        SAY(a->control, "%s has been angry so often that self-control fails.", who);
}

static const char *source_of_held(const af_anger *a)
{
    if (100 * AF_GREATER(a->built_up.sting, a->wound) < a->held / 2)
        return "mostly from the grudge";
    return a->built_up.sting > a->wound ? "from recent provocations"
                                        : "from the gravest harm that it remembers";
}

static void explain_condition(const af_world *world, af_name who, AfWhy *why, af_arena *arena)
{
    AfCondition condition = af_condition(af_character_find(world, who));
    double weight;
    const af_note *sorrow = af_sorrow(world, who, &weight);
    if (sorrow && condition != AF_CONDITION_WELL)
        SAY(weight, "%s is %s from %s%s.", af_text(world, who), AF_WORD(condition, condition),
            sorrow->origin         ? "the loss of the goal "
            : sorrow->sorrow.cause ? "anger at itself over "
                                   : "anger at itself",
            af_text(world, sorrow->sorrow.cause));
}

void af_why_anger(const af_world *world, af_name who, af_name toward, AfWhy *why, af_arena *arena)
{
    if (toward && toward != AF_STRANGER) {
        af_anger a = af_anger_toward(world, who, toward);
        const char *name = af_text(world, who), *them = af_text(world, toward);
        if (a.temper != AF_TEMPER_CALM)
            explain_level(&a, name, them, why, arena);
        if (a.grudge)
            SAY(a.built_up.bouts + a.envy_bouts,
                "%s has come to %s for %s, after %u bouts of anger and %u of resentment.", name,
                AF_WORD(grudge, a.grudge), them, a.built_up.bouts, a.envy_bouts);
        if (a.held >= 1)
            SAY(a.held, "%s holds %.0f of anger against %s, %s.", name, a.held, them,
                source_of_held(&a));
    }
    explain_condition(world, who, why, arena);
}
