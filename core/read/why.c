#include "core/read/why.h"

#include <math.h>
#include <string.h>

#include "core/model/gravity.h"
#include "core/read/recollection.h"
#include "core/read/state.h"
#include "core/rules/memory/opinion.h"

static char *sentence(const af_world *world, af_name who, const af_feeling *feeling,
                      const AfFeeling *shown, af_arena *arena)
{
    af_buffer text = {0};
    af_cause cause = af_feeling_cause(feeling);
    af_name toward = af_feeling_toward(feeling);
    double intensity = af_feeling_intensity(feeling, world->header.now_ms);
    af_buffer_printf(&text, "%s %s %s", af_text(world, who), intensity > 0 ? "feels" : "felt",
                     AF_WORD(emotion, feeling->emotion));
    if (intensity > 0)
        af_buffer_printf(&text, " (%.2f)", intensity);
    if (toward && toward != who)
        af_buffer_printf(&text, " toward %s", af_text(world, toward));
    if (*shown->goal && strcmp(shown->goal, shown->cause) == 0)
        af_buffer_printf(&text, " over the goal %s", shown->goal);
    else if (cause.is_act)
        af_buffer_printf(&text, " over %s's %s", cause.by ? af_text(world, cause.by) : "someone",
                         af_text(world, cause.name));
    else if (cause.name)
        af_buffer_printf(&text, " over %s", af_text(world, cause.name));
    if (*shown->goal && strcmp(shown->goal, shown->cause) != 0)
        af_buffer_printf(&text, ", for the goal %s", shown->goal);
    if (*shown->goal)
        af_buffer_printf(&text, ", which turns on %s", shown->fact);
    if (cause.by && !cause.is_act && cause.by != toward)
        af_buffer_printf(&text, " because of %s", af_text(world, cause.by));
    af_buffer_printf(&text, ", from %s", af_ago(world, feeling->onset_ms).text);
    return af_sentence_end(&text, arena);
}

static AfReason *feeling_reason(const af_world *world, af_name who, const af_feeling *feeling,
                                double weight, af_arena *arena)
{
    AfReason *reason = AF_NEW(arena, reason);
    reason->weight = weight;
    reason->feeling = af_feeling_message(world, who, feeling, arena);
    reason->text = sentence(world, who, feeling, reason->feeling, arena);
    return reason;
}

void af_why_feelings(const af_world *world, af_name who, AfEmotion emotion, af_name toward,
                     AfWhy *why, af_arena *arena)
{
    af_ranking ranking;
    af_rank_live(&ranking, af_character_find(world, who), toward, world->header.now_ms);
    for (size_t i = 0; i < ranking.count; i++)
        if (!emotion || ranking.entries[i].feeling->emotion == emotion)
            AF_APPEND(arena, why, feelings) = feeling_reason(world, who, ranking.entries[i].feeling,
                                                             ranking.entries[i].weight, arena);
}

void af_why_mood(const af_world *world, af_name who, AfWhy *why, af_arena *arena)
{
    const af_character *character = af_character_find(world, who);
    double half_life_ms = af_profile_of(world, character)->nature.half_life_ms, total = 0;
    int64_t now_ms = world->header.now_ms;
    af_ranking ranking = {0};
    AF_EACH_FEELING (feeling, character) {
        if (feeling->is_prospect || af_feeling_has_settled(feeling, now_ms, half_life_ms))
            continue;
        double sway = af_feeling_sway(feeling, now_ms, half_life_ms);
        af_rank(&ranking, feeling, sway);
        total += sway;
    }
    for (size_t i = 0; i < ranking.count && ranking.entries[i].weight > 0; i++)
        AF_APPEND(arena, why, mood) = feeling_reason(world, who, ranking.entries[i].feeling,
                                                     ranking.entries[i].weight / total, arena);
}

typedef struct {
    const af_world *world;
    af_name who, of;
    double scale;
    AfWhy *why;
    af_arena *arena;
} inquiry;

static void add_part(inquiry *q, double evidence, AfMemory *memory, char *text)
{
    AfReason *reason = AF_NEW(q->arena, reason);
    reason->weight = evidence * q->scale;
    reason->memory = memory;
    reason->text = memory ? memory->text : text;
    AF_APPEND(q->arena, q->why, opinion) = reason;
    AfReason **at = &q->why->opinion[q->why->n_opinion - 1];
    for (; at > q->why->opinion && fabs(at[-1]->weight) < fabs(reason->weight); at--)
        at[0] = at[-1];
    *at = reason;
}

static void add_start(inquiry *q)
{
    const af_world *world = q->world;
    af_start start = af_opinion_start(world, q->who, q->of);
    if (start.opinion == 0)
        return;
    af_buffer text = {0};
    af_buffer_printf(&text, "%s", af_text(world, q->who));
    if (start.own_group)
        af_buffer_printf(&text, ", as one of %s,", af_text(world, start.own_group));
    af_buffer_printf(&text, " has always thought %s of %s", start.opinion > 0 ? "well" : "ill",
                     af_text(world, start.their_group ? start.their_group : q->of));
    if (start.their_group)
        af_buffer_printf(&text, ", to which %s belongs", af_text(world, q->of));
    add_part(q, af_evidence_of(start.opinion), NULL, af_sentence_end(&text, q->arena));
}

static void add_backstory(const af_backstory *story, void *context)
{
    inquiry *q = context;
    if (af_backstory_is_about(q->world, story, q->of))
        add_part(q, af_evidence_of(story->opinion),
                 af_memory_of_backstory(q->world, q->who, story, q->arena), NULL);
}

static void add_ceiling(inquiry *q, const af_evidence *all)
{
    const af_world *world = q->world;
    double withheld = af_evidence_withheld(all, af_constants_of(world));
    if (withheld <= 0)
        return;
    add_part(q, -withheld, NULL,
             af_arena_printf(q->arena,
                             "%s's %s was so grave that, until it is pardoned or undone, nothing "
                             "can lift %s's opinion above %.2f.",
                             af_text(world, q->of), af_text(world, all->gravest->act),
                             af_text(world, q->who),
                             af_ceiling(af_constants_of(world), all->hold, all->against)));
}

void af_why_opinion(const af_world *world, af_name who, af_name of, AfWhy *why, af_arena *arena)
{
    af_evidence all = af_opinion_evidence(world, who, of);
    inquiry q = {world, who,  of, af_opinion_scale(af_evidence_total(&all, af_constants_of(world))),
                 why,   arena};
    add_start(&q);
    af_backstory_visit(world, who, add_backstory, &q);
    const af_bond *bond = of ? af_bond_find(world, who, of) : NULL;
    AF_EACH_TRACE (trace, bond)
        add_part(&q, af_trace_evidence(trace, world->header.now_ms),
                 af_memory_of_trace(world, who, of, trace, arena), NULL);
    add_ceiling(&q, &all);
}
