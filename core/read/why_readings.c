#include "core/read/why_readings.h"

#include <math.h>

#include "core/read/recollection.h"
#include "core/read/why.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/ties.h"
#include "core/world/labels.h"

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

static char *of_both(const inquiry *q, const char *between, const char *ending)
{
    return af_arena_printf(q->arena, "%s %s %s%s.", af_called(q->world, q->who), between,
                           af_called(q->world, q->of), ending);
}

static char *start_text(const inquiry *q, double weight)
{
    if (q->kind == AF_FAMILIARITY)
        return of_both(q, "knows", " of old");
    if (q->kind == AF_ATTRACTION)
        return of_both(q, "is the partner of", "");
    return of_both(q, weight > 0 ? "thinks well of" : "thinks ill of", " to begin with");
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
        return of_both(
            q, source == AF_BY_OPINION ? "thinks highly of" : "has had days of kindness from", "");
    const af_tie_kind *tie = af_tie(q->world, q->who, q->of);
    return tie ? af_arena_printf(q->arena, "%s is %s's %s.", af_called(q->world, q->of),
                                 af_called(q->world, q->who), tie->name)
               : of_both(q, "was once tied to", "");
}

af_reasons af_why_attachment(const af_world *world, af_name who, af_name of, af_arena *arena)
{
    inquiry q = {world, who, of, arena, .list = {0}};
    af_attached a = af_attachment_parts(world, who, of);
    if (a.given > 0)
        add(&q, a.given, NULL, source_text(&q, a.source));
    if (a.wrong)
        add(&q, a.given * (a.kept - 1), af_memory_of_trace(world, who, of, a.wrong, arena),
            af_arena_printf(arena, "%s has estranged them.",
                            af_deed_text(world, who, of, a.wrong, arena)));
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
