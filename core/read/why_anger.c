#include "core/read/why_anger.h"

#include "core/model/gravity.h"
#include "core/read/explanation.h"
#include "core/rules/anger/temper.h"
#include "core/rules/emotion/condition.h"

typedef struct {
    af_explanation start; /* Each reason is read alone, so each begins from this. */
    AfWhy *why;
} inquiry;

#define SAY(q, weight, ...)                                                                        \
    do {                                                                                           \
        af_explanation said = (q)->start;                                                          \
        add(q, weight, AF_EXPLAIN(&said, __VA_ARGS__));                                            \
    } while (0)

static void add(const inquiry *q, double weight, char *text)
{
    af_arena *arena = q->start.voice.arena;
    AfReason *reason = AF_NEW(arena, reason);
    reason->text = text;
    reason->weight = weight;
    AF_APPEND(arena, q->why, anger) = reason;
}

static void explain_level(const inquiry *q, const af_anger *a)
{
    const af_voice *v = &q->start.voice;
    af_blank level = {"level", af_figure(v, a->level, 0)};
    SAY(q, a->built_up.count, "why.temper",
        {"temper", AF_TERM(v, AF_KEY(v, "why.temper.%s", AF_WORD(temper, a->temper)),
                           {"who", af_person(v, v->who)})},
        {"count", af_figure(v, a->built_up.count, 1)},
        {"threshold", af_figure(v, AF_ANGRY_FROM * a->patience, 1)},
        {"cooling", af_flag(v, a->built_up.in_bout && a->temper < AF_TEMPER_ANGRY)});
    SAY(q, a->level, "why.level", level, {"rung", AF_TERM(v, "why.rung", level)},
        {"annoyance", af_figure(v, a->annoyance, 0)}, {"held", af_figure(v, a->held, 0)},
        {"present", af_figure(v, a->present, 2)}, {"raised", af_flag(v, a->is_at_least_level)});
    if (a->aggression == AF_AGGRESSION_INSTRUMENTAL)
        SAY(q, a->level, "why.defence");
    if (a->shown != a->level)
        SAY(q, a->shown,
            a->temper == AF_TEMPER_PASSIVE_AGGRESSIVE ? "why.shown.kept_in"
                                                      : "why.shown.controlled",
            {"level", af_figure(v, a->shown, 0)});
    if (a->is_chronic)
        SAY(q, a->control, "why.chronic");
}

static void explain_held(const inquiry *q, const af_anger *a)
{
    const af_voice *v = &q->start.voice;
    af_blank held = {"held", af_figure(v, a->held, 0)};
    if (100 * AF_GREATER(a->built_up.sting, a->wound) < a->held / 2)
        SAY(q, a->held, "why.held.grudge", held);
    else if (a->worst && a->wound >= a->built_up.sting)
        SAY(q, a->held, "why.held.memory", held, {"deed", af_explained_deed(&q->start, a->worst)},
            {"half_life", af_span(v, (int64_t)a->worst->lasts_ms)});
    else
        SAY(q, a->held, "why.held.recent", held);
}

static void explain_grudge(const inquiry *q, const af_anger *a)
{
    const af_voice *v = &q->start.voice;
    bool is_grave = a->worst && af_unforgivable(af_constants_of(v->world), a->worst->gravity) > 0;
    SAY(q, a->built_up.bouts + a->envy_bouts, "why.grudge",
        {"grudge", AF_TERM(v, AF_KEY(v, "why.grudge.%s", AF_WORD(grudge, a->grudge)))},
        {"bouts", af_figure(v, a->built_up.bouts, 0)},
        {"envy_bouts", af_figure(v, a->envy_bouts, 0)}, {"grave", af_flag(v, is_grave)});
}

static af_term *source_of(const af_voice *v, const af_note *sorrow)
{
    af_name cause = sorrow->sorrow.cause;
    if (sorrow->origin == AF_FROM_DEATH && cause)
        return AF_TERM(v, "why.sorrow.death",
                       {"of", af_person_as(v, (af_naming){cause, .is_not_late = true})});
    af_term *word = cause ? af_word_for(v, af_text(v->world, cause)) : NULL;
    return sorrow->origin == AF_FROM_ANGER
               ? AF_TERM(v, "why.sorrow.anger", {"who", af_pronoun(v, v->who)}, {"cause", word})
               : AF_TERM(v, "why.sorrow.loss", {"goal", word});
}

static void explain_condition(const inquiry *q)
{
    const af_voice *v = &q->start.voice;
    AfCondition condition = af_condition(af_character_find(v->world, v->who));
    double weight;
    const af_note *sorrow = af_sorrow(v->world, v->who, &weight);
    if (sorrow && condition != AF_CONDITION_WELL)
        SAY(q, weight, AF_KEY(v, "why.%s", AF_WORD(condition, condition)),
            {"source", source_of(v, sorrow)});
}

void af_why_anger(const af_world *world, af_name who, af_name toward, AfWhy *why, af_arena *arena)
{
    inquiry q = {af_explanation_of(world, who, toward, arena), why};
    if (toward && toward != AF_STRANGER) {
        af_anger a = af_anger_toward(world, who, toward);
        if (a.temper != AF_TEMPER_CALM)
            explain_level(&q, &a);
        if (a.grudge)
            explain_grudge(&q, &a);
        if (a.held >= 1)
            explain_held(&q, &a);
    }
    explain_condition(&q);
}
