#include "core/read/why_readings.h"

#include <math.h>

#include "core/read/explanation.h"
#include "core/read/recollection.h"
#include "core/read/why.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/ties.h"

typedef struct {
    const af_world *world;
    af_name who, of;
    af_arena *arena;
    af_reading_kind kind;
    af_reasons list;
} inquiry;

static void add(inquiry *q, double weight, AfMemory *memory, char *text)
{
    AfReason *reason = AF_NEW(q->arena, reason);
    reason->weight = weight;
    reason->memory = memory;
    reason->text = text;
    AF_APPEND(q->arena, &q->list, parts) = reason;
    af_rank_last_reason(q->list.parts, q->list.n_parts);
}

static char *of_both(const inquiry *q, const char *key)
{
    af_explanation e = af_explanation_of(q->world, q->who, q->of, q->arena);
    return AF_EXPLAIN(&e, key, {"of", af_person_by_name(&e.voice, q->of)});
}

static char *start_text(const inquiry *q, double weight)
{
    return of_both(q, q->kind == AF_FAMILIARITY  ? "why.known"
                      : q->kind == AF_ATTRACTION ? "why.partner"
                      : weight > 0               ? "why.prior.well"
                                                 : "why.prior.ill");
}

static void add_part(af_name actor, const af_trace *trace, double weight, void *context)
{
    inquiry *q = context;
    AfMemory *memory = trace ? af_memory_of_trace(q->world, q->who, actor, trace, q->arena) : NULL;
    add(q, weight, memory, memory ? memory->text : start_text(q, weight));
}

af_reasons af_why_reading(const af_world *world, af_name who, af_name of, af_reading_kind kind,
                          af_arena *arena)
{
    inquiry q = {world, who, of, arena, kind, {0}};
    af_reading_visit(world, who, of, kind, add_part, &q);
    return q.list;
}

static char *source_text(const inquiry *q, af_attachment_source source)
{
    if (source != AF_BY_TIE)
        return of_both(q,
                       source == AF_BY_OPINION ? "why.attached.opinion" : "why.attached.kindness");
    af_explanation e = af_explanation_of(q->world, q->who, q->of, q->arena);
    return af_tie(q->world, q->who, q->of) ? af_explain_tie(&e) : of_both(q, "why.attached.former");
}

af_reasons af_why_attachment(const af_world *world, af_name who, af_name of, af_arena *arena)
{
    inquiry q = {world, who, of, arena, .list = {0}};
    af_attached a = af_attachment_parts(world, who, of);
    if (a.given > 0)
        add(&q, a.given, NULL, source_text(&q, a.source));
    af_explanation e = af_explanation_of(world, who, of, arena);
    if (a.wrong)
        add(&q, a.given * (a.kept - 1), af_memory_of_trace(world, who, of, a.wrong, arena),
            AF_EXPLAIN(&e, "why.estranged", {"deed", af_explained_deed(&e, a.wrong)}));
    return q.list;
}

static void hand_over(af_reasons reasons, size_t *count, AfReason ***parts)
{
    *count = reasons.n_parts;
    *parts = reasons.parts;
}

void af_why_readings(const af_world *world, af_name who, af_name of, AfWhy *why, af_arena *arena)
{
    hand_over(af_why_reading(world, who, of, AF_TRUST, arena), &why->n_trust, &why->trust);
    hand_over(af_why_reading(world, who, of, AF_RESPECT, arena), &why->n_respect, &why->respect);
    hand_over(af_why_reading(world, who, of, AF_ATTRACTION, arena), &why->n_attraction,
              &why->attraction);
    hand_over(af_why_reading(world, who, of, AF_FAMILIARITY, arena), &why->n_familiarity,
              &why->familiarity);
    hand_over(af_why_attachment(world, who, of, arena), &why->n_attachment, &why->attachment);
}
