#include "core/read/why_anger.h"

#include "core/model/gravity.h"
#include "core/read/recollection.h"
#include "core/rules/anger/temper.h"
#include "core/rules/emotion/condition.h"
#include "core/world/labels.h"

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

static void explain_held(const af_world *world, af_name who, af_name toward, const af_anger *a,
                         AfWhy *why, af_arena *arena)
{
    const char *source = "from recent provocations";
    if (100 * AF_GREATER(a->built_up.sting, a->wound) < a->held / 2)
        source = "mostly from the grudge";
    else if (a->worst && a->wound >= a->built_up.sting)
        source = af_arena_printf(arena, "from the memory of %s, which halves every %s",
                                 af_deed_text(world, who, toward, a->worst, arena),
                                 af_roughly((int64_t)a->worst->lasts_ms).text);
    SAY(a->held, "%s holds %.0f of anger against %s, %s.", af_called(world, who), a->held,
        af_called(world, toward), source);
}

static void explain_grudge(const af_world *world, af_name who, af_name toward, const af_anger *a,
                           AfWhy *why, af_arena *arena)
{
    bool is_grave = a->worst && af_unforgivable(af_constants_of(world), a->worst->gravity) > 0;
    SAY(a->built_up.bouts + a->envy_bouts,
        "%s has come to feel %s for %s, after %u bouts of anger and %u of resentment%s.",
        af_called(world, who), AF_WORD(grudge, a->grudge), af_called(world, toward),
        a->built_up.bouts, a->envy_bouts,
        is_grave ? "; the graver a wrong, the more bouts it counts as" : "");
}

static const char *source_of(const af_world *world, const af_note *sorrow, af_arena *arena)
{
    af_name cause = sorrow->sorrow.cause;
    if (sorrow->origin == AF_FROM_DEATH && cause)
        return af_arena_printf(arena, "the death of %s", af_called(world, cause));
    if (sorrow->origin == AF_FROM_ANGER)
        return af_arena_printf(arena, "anger at itself%s%s", cause ? " over " : "",
                               af_text(world, cause));
    return cause ? af_arena_printf(arena, "the loss of the goal %s", af_text(world, cause))
                 : "a loss";
}

static void explain_condition(const af_world *world, af_name who, AfWhy *why, af_arena *arena)
{
    AfCondition condition = af_condition(af_character_find(world, who));
    double weight;
    const af_note *sorrow = af_sorrow(world, who, &weight);
    if (sorrow && condition != AF_CONDITION_WELL)
        SAY(weight, "%s is %s from %s.", af_called(world, who), AF_WORD(condition, condition),
            source_of(world, sorrow, arena));
}

void af_why_anger(const af_world *world, af_name who, af_name toward, AfWhy *why, af_arena *arena)
{
    if (toward && toward != AF_STRANGER) {
        af_anger a = af_anger_toward(world, who, toward);
        if (a.temper != AF_TEMPER_CALM)
            explain_level(&a, af_called(world, who), af_called(world, toward), why, arena);
        if (a.grudge)
            explain_grudge(world, who, toward, &a, why, arena);
        if (a.held >= 1)
            explain_held(world, who, toward, &a, why, arena);
    }
    explain_condition(world, who, why, arena);
}
