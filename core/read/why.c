#include "core/read/why.h"

#include <math.h>
#include <string.h>

#include "core/model/gravity.h"
#include "core/read/explanation.h"
#include "core/read/recollection.h"
#include "core/read/state.h"
#include "core/rules/memory/colour.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/truces.h"

#define VISIBLE_PART 0.005

static bool has_concern_too(const af_world *world, af_name who, const af_feeling *feeling)
{
    const af_character *character = af_character_find(world, who);
    AF_EACH_FEELING (other, character)
        if (other->is_concern && af_feeling_is_live(other, world->header.now_ms) &&
            af_feeling_has_cause(other, af_feeling_cause(feeling)))
            return true;
    return false;
}

/* A concern and the passing feelings of its cause differ only in how long they last. */
static void say_how_long(af_explanation *e, const af_feeling *feeling, bool of_mood)
{
    const af_voice *v = &e->voice;
    int64_t left_ms = af_feeling_end(feeling) - v->world->header.now_ms;
    float pleasure = v->world->definition->model.points[feeling->emotion].axis[AF_PLEASURE];
    af_term *left = af_span(v, left_ms);
    if (feeling->is_concern) /* Its onset moves whenever it is eased. */
        AF_EXPLAIN(e,
                   !of_mood       ? "why.concern.stays"
                   : pleasure < 0 ? "why.concern.lowers"
                                  : "why.concern.shifts",
                   {"left", left});
    else
        AF_EXPLAIN(
            e, "why.began", {"when", af_when(v, feeling->onset_ms)},
            {"left", left_ms > 0 && has_concern_too(v->world, v->who, feeling) ? left : NULL});
}

/* The doer's deed that it most likely arose from: for a concern the gravest, else the latest. */
static const af_trace *deed_behind(const af_voice *v, const af_feeling *feeling, af_name doer)
{
    af_cause cause = af_feeling_cause(feeling);
    af_name toward = af_feeling_toward(feeling),
            target = toward == doer || toward == v->who ? 0 : toward;
    const af_bond *bond = cause.name ? af_bond_find(v->world, v->who, doer) : NULL;
    const af_trace *best = NULL;
    AF_EACH_TRACE (trace, bond)
        if (trace->state == AF_TRACE_REMEMBERED && !trace->of_goal &&
            (cause.is_act ? trace->act == cause.name && !trace->cause
                          : trace->cause == cause.name) &&
            (!target || trace->target == target) &&
            (!best || (feeling->is_concern ? trace->gravity >= best->gravity
                                           : trace->learnt_ms >= best->learnt_ms)))
            best = trace;
    return best;
}

/* NULL where the cause says it better. */
static af_term *aim_of(const af_voice *v, const af_feeling *feeling)
{
    af_name toward = af_feeling_toward(feeling);
    const char *aim = af_aim_of(feeling);
    if (!toward || toward == v->who || (!aim && toward == af_feeling_cause(feeling).by))
        return NULL;
    return AF_TERM(v, AF_KEY(v, "why.aim.%s", aim ? aim : "about"), {"of", af_person(v, toward)});
}

static af_term *cause_of(const af_voice *v, const af_feeling *feeling, bool is_goal)
{
    af_cause cause = af_feeling_cause(feeling);
    af_name toward = af_feeling_toward(feeling), doer = cause.by           ? cause.by
                                                        : toward == v->who ? v->who
                                                                           : 0;
    af_name subject = doer;
    const af_trace *trace = is_goal ? NULL : deed_behind(v, feeling, subject);
    if (!trace && !is_goal && !doer) /* One who died by nobody's hand stands as the doer. */
        trace = deed_behind(v, feeling, subject = toward);
    if (trace) {
        af_deed_told deed = af_deed_in(v, v->who, subject, trace);
        deed.count = 1;
        return AF_TERM(v, "why.cause.deed", {"deed", af_clause(v, &deed)});
    }
    af_term *name = af_word_for(v, af_text(v->world, cause.name)),
            *by = cause.by && (cause.by != toward || !aim_of(v, feeling)) ? af_person(v, cause.by)
                                                                          : NULL;
    if (cause.is_act && !is_goal)
        return AF_TERM(v, "why.cause.act", {"by", af_person(v, doer)}, {"act", name});
    if (cause.name)
        return AF_TERM(v, is_goal ? "why.cause.goal" : "why.cause.named", {"goal", name},
                       {"cause", name}, {"by", by});
    return by ? AF_TERM(v, "why.cause.person", {"by", by}) : NULL;
}

/* The name before its dot may be a player's. */
static af_term *fact_of(const af_voice *v, const char *fact)
{
    const char *dot = strrchr(fact, '.');
    if (!dot)
        return af_verbatim(v, fact);
    af_term *owner = af_players_text(v, AF_KEY(v, "%.*s", (int)(dot - fact), fact));
    return af_verbatim(v, AF_KEY(v, "%s%s", af_fragment(v, owner), dot));
}

static char *sentence(const af_world *world, af_name who, const af_feeling *feeling,
                      const AfFeeling *shown, bool of_mood, af_arena *arena)
{
    af_arena scratch = {0};
    af_explanation e = af_explanation_of(world, who, af_feeling_toward(feeling), &scratch);
    const af_voice *v = &e.voice;
    double intensity = af_feeling_intensity(feeling, world->header.now_ms);
    bool is_goal = *shown->goal && strcmp(shown->goal, shown->cause) == 0;
    AF_EXPLAIN(&e, intensity > 0 ? "why.feels" : "why.felt",
               {"emotion", af_emotion_word(v, feeling->emotion)},
               {"intensity", af_figure(v, intensity, 2)}, {"aim", aim_of(v, feeling)},
               {"cause", cause_of(v, feeling, is_goal)});
    if (*shown->goal)
        AF_EXPLAIN(&e, is_goal ? "why.goal.own" : "why.goal.other",
                   {"goal", af_word_for(v, shown->goal)}, {"fact", fact_of(v, shown->fact)});
    say_how_long(&e, feeling, of_mood);
    char *text = af_arena_text(arena, e.text);
    af_arena_free(&scratch);
    return text;
}

static AfReason *feeling_reason(const af_world *world, af_name who, const af_feeling *feeling,
                                double weight, bool of_mood, af_arena *arena)
{
    AfReason *reason = AF_NEW(arena, reason);
    reason->weight = weight;
    reason->feeling = af_feeling_message(world, who, feeling, arena);
    reason->text = sentence(world, who, feeling, reason->feeling, of_mood, arena);
    return reason;
}

void af_why_feelings(const af_world *world, af_name who, AfEmotion emotion, af_name toward,
                     AfWhy *why, af_arena *arena)
{
    af_ranking ranking;
    af_rank_live(&ranking, af_character_find(world, who), toward, world->header.now_ms);
    for (size_t i = 0; i < ranking.count; i++)
        if (!emotion || ranking.entries[i].feeling->emotion == emotion)
            AF_APPEND(arena, why, feelings) = feeling_reason(
                world, who, ranking.entries[i].feeling, ranking.entries[i].weight, false, arena);
}

void af_why_mood(const af_world *world, af_name who, AfWhy *why, af_arena *arena)
{
    const af_character *character = af_character_find(world, who);
    double half_life_ms = af_profile_of(world, character)->nature.half_life_ms, total = 0;
    int64_t now_ms = world->header.now_ms;
    af_ranking ranking = {0};
    AF_EACH_FEELING (feeling, character) {
        if (feeling->is_prospect || af_feeling_has_settled(feeling, now_ms, half_life_ms) ||
            (feeling->is_concern && af_constants_of(world)->concern_mood == 0))
            continue;
        double sway = af_feeling_sway(feeling, now_ms, half_life_ms);
        af_rank(&ranking, feeling, sway);
        total += sway;
    }
    for (size_t i = 0; i < ranking.count && ranking.entries[i].weight > 0; i++)
        AF_APPEND(arena, why, mood) = feeling_reason(
            world, who, ranking.entries[i].feeling, ranking.entries[i].weight / total, true, arena);
}

typedef struct {
    const af_world *world;
    af_name who, of;
    double scale;
    AfWhy *why;
    af_arena *arena;
} inquiry;

void af_rank_last_reason(AfReason **reasons, size_t count)
{
    AfReason **at = &reasons[count - 1], *last = *at;
    for (; at > reasons && fabs(at[-1]->weight) < fabs(last->weight); at--)
        at[0] = at[-1];
    *at = last;
}

static AfReason *part(const inquiry *q, double evidence, AfMemory *memory, char *text)
{
    AfReason *reason = AF_NEW(q->arena, reason);
    reason->weight = evidence * q->scale;
    reason->memory = memory;
    reason->text = memory && !text ? memory->text : text;
    return reason;
}

static AfReason *add_part(inquiry *q, double evidence, AfMemory *memory, char *text)
{
    AfReason *reason = AF_APPEND(q->arena, q->why, opinion) = part(q, evidence, memory, text);
    af_rank_last_reason(q->why->opinion, q->why->n_opinion);
    return reason;
}

static af_explanation begin(const inquiry *q)
{
    return af_explanation_of(q->world, q->who, q->of, q->arena);
}

static void add_start(inquiry *q)
{
    af_start start = af_opinion_start(q->world, q->who, q->of);
    if (start.opinion == 0)
        return;
    af_explanation e = begin(q);
    add_part(q, af_evidence_of(start.opinion), NULL,
             start.tie ? af_explain_tie(&e)
                       : AF_EXPLAIN(&e, start.opinion > 0 ? "why.start.well" : "why.start.ill",
                                    {"own_group", af_person(&e.voice, start.own_group)},
                                    {"group", af_person_by_name(&e.voice, start.their_group)}));
}

static void add_backstory(const af_backstory *story, void *context)
{
    inquiry *q = context;
    if (af_backstory_is_about(q->world, story, q->of))
        add_part(q, af_evidence_of(story->opinion),
                 af_memory_of_backstory(q->world, q->who, story, q->arena), NULL);
}

static void add_colour(const af_colour *colour, void *context)
{
    inquiry *q = context;
    af_explanation e = begin(q);
    af_name doer = colour->bond->subject;
    add_part(q, colour->evidence, NULL,
             AF_EXPLAIN(&e, colour->evidence > 0 ? "why.colour.credit" : "why.colour.blame",
                        {"doer", doer == colour->group ? NULL : af_person(&e.voice, doer)},
                        {"group", af_person_by_name(&e.voice, colour->group)}));
}

static void add_ceiling(inquiry *q, const af_evidence *all, double ceiling, double withheld)
{
    const af_world *world = q->world;
    af_explanation e = begin(q);
    char *text = AF_EXPLAIN(&e, "why.ceiling", {"deed", af_explained_deed(&e, all->gravest)},
                            {"ceiling", af_signed_figure(&e.voice, ceiling)});
    AfReason *reason =
        add_part(q, withheld > 0 ? -withheld : 0,
                 af_memory_of_trace(world, q->who, q->of, all->gravest, q->arena), text);
    reason->has_ceiling_case = AF_REASON__HAS_CEILING_CEILING;
    reason->ceiling = (float)ceiling;
}

static void add_truce(inquiry *q, const af_note *truce)
{
    int64_t left_ms = af_truce_end(truce) - q->world->header.now_ms;
    af_explanation e = begin(q);
    add_part(q, af_evidence_of(truce->value), NULL,
             AF_EXPLAIN(&e, "why.truce", {"left", af_span(&e.voice, left_ms)}));
}

void af_why_opinion(const af_world *world, af_name who, af_name of, AfWhy *why, af_arena *arena)
{
    af_evidence all = af_opinion_evidence(world, who, of);
    inquiry q = {world, who,  of, af_opinion_scale(af_evidence_total(&all, af_constants_of(world))),
                 why,   arena};
    const af_note *truce = af_truce_find(world, who, of);
    if (truce) {
        add_truce(&q, truce);
        return;
    }
    add_start(&q);
    af_backstory_visit(world, who, add_backstory, &q);
    af_colour_visit(world, who, of, add_colour, &q);
    const af_bond *bond = of ? af_bond_find(world, who, of) : NULL;
    double withheld = af_evidence_withheld(&all, af_constants_of(world)),
           ceiling = af_ceiling(af_constants_of(world), all.hold, all.against);
    /* A ceiling that allows some liking and has made no visible difference is left in its wrong. */
    bool is_told = ceiling <= 0 || withheld * q.scale >= VISIBLE_PART;
    AF_EACH_TRACE (trace, bond)
        add_part(&q,
                 af_trace_evidence(trace, world->header.now_ms) -
                     (trace == all.gravest && !is_told ? withheld : 0),
                 af_memory_of_trace(world, who, of, trace, arena), NULL);
    if (is_told)
        add_ceiling(&q, &all, ceiling, withheld);
}

static void add_amounts(const af_world *world, af_name who, af_name of, bool of_threat, AfWhy *why,
                        af_arena *arena)
{
    inquiry q = {world, who, of, 1, why, arena};
    const af_bond *bond = of ? af_bond_find(world, who, of) : NULL;
    double total = 0;
    AF_EACH_TRACE (trace, bond) {
        double amount = (of_threat ? trace->threat : trace->stake) *
                        af_trace_fading(trace, world->header.now_ms);
        if (amount == 0)
            continue;
        total += amount;
        AF_APPEND(arena, why, threat) =
            part(&q, amount, af_memory_of_trace(world, who, of, trace, arena), NULL);
        af_rank_last_reason(why->threat, why->n_threat);
    }
    for (size_t i = 0; i < why->n_threat; i++)
        why->threat[i]->weight *= af_opinion_scale(total);
}

void af_why_threat(const af_world *world, af_name who, af_name of, AfWhy *why, af_arena *arena)
{
    add_amounts(world, who, of, true, why, arena);
}

void af_why_usefulness(const af_world *world, af_name who, af_name of, AfWhy *why, af_arena *arena)
{
    add_amounts(world, who, of, false, why, arena);
}
