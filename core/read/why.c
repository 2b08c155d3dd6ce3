#include "core/read/why.h"

#include <math.h>
#include <string.h>

#include "core/model/gravity.h"
#include "core/read/recollection.h"
#include "core/read/state.h"
#include "core/rules/memory/colour.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/truces.h"
#include "core/world/labels.h"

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
static void say_how_long(af_buffer *text, const af_world *world, af_name who,
                         const af_feeling *feeling, bool of_mood)
{
    int64_t left_ms = af_feeling_end(feeling) - world->header.now_ms;
    float pleasure = world->definition->model.points[feeling->emotion].axis[AF_PLEASURE];
    if (feeling->is_concern && of_mood)
        af_buffer_printf(text, "; this concern %s the mood for about %s more",
                         pleasure < 0 ? "lowers" : "shifts", af_roughly(left_ms).text);
    else if (feeling->is_concern)
        af_buffer_printf(text, "; it stays as a concern, fading over about %s more",
                         af_roughly(left_ms).text);
    else if (left_ms > 0 && has_concern_too(world, who, feeling))
        af_buffer_printf(text, "; it passes in %s", af_roughly(left_ms).text);
}

static char *sentence(const af_world *world, af_name who, const af_feeling *feeling,
                      const AfFeeling *shown, bool of_mood, af_arena *arena)
{
    af_buffer text = {0};
    af_cause cause = af_feeling_cause(feeling);
    af_name toward = af_feeling_toward(feeling);
    double intensity = af_feeling_intensity(feeling, world->header.now_ms);
    af_buffer_printf(&text, "%s %s %s", af_called(world, who), intensity > 0 ? "feels" : "felt",
                     AF_WORD(emotion, feeling->emotion));
    if (intensity > 0)
        af_buffer_printf(&text, " (%.2f)", intensity);
    if (toward && toward != who)
        af_buffer_printf(&text, " %s %s", af_is_mourning(feeling) ? "for" : "toward",
                         af_called(world, toward));
    if (*shown->goal && strcmp(shown->goal, shown->cause) == 0)
        af_buffer_printf(&text, " over the goal %s", shown->goal);
    else if (cause.is_act)
        af_buffer_printf(&text, " over %s's %s",
                         cause.by        ? af_called(world, cause.by)
                         : toward == who ? af_called(world, who)
                                         : "someone",
                         af_text(world, cause.name));
    else if (cause.name)
        af_buffer_printf(&text, " over %s", af_text(world, cause.name));
    if (*shown->goal && strcmp(shown->goal, shown->cause) != 0)
        af_buffer_printf(&text, ", for the goal %s", shown->goal);
    if (*shown->goal)
        af_buffer_printf(&text, ", which turns on %s", shown->fact);
    if (cause.by && !cause.is_act && cause.by != toward)
        af_buffer_printf(&text, " because of %s", af_called(world, cause.by));
    if (!feeling->is_concern) /* Its onset moves whenever it is eased. */
        af_buffer_printf(&text, ", from %s", af_ago(world, feeling->onset_ms).text);
    say_how_long(&text, world, who, feeling, of_mood);
    return af_sentence_end(&text, arena);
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

static void add_start(inquiry *q)
{
    const af_world *world = q->world;
    af_start start = af_opinion_start(world, q->who, q->of);
    if (start.opinion == 0)
        return;
    if (start.tie) {
        add_part(q, af_evidence_of(start.opinion), NULL,
                 af_arena_printf(q->arena, "%s is %s's %s.", af_called(world, q->of),
                                 af_called(world, q->who), start.tie->name));
        return;
    }
    af_buffer text = {0};
    af_buffer_printf(&text, "%s", af_called(world, q->who));
    if (start.own_group)
        af_buffer_printf(&text, ", as one of %s,", af_called(world, start.own_group));
    af_buffer_printf(&text, " has always thought %s of %s", start.opinion > 0 ? "well" : "ill",
                     af_called(world, start.their_group ? start.their_group : q->of));
    if (start.their_group)
        af_buffer_printf(&text, ", to which %s belongs", af_called(world, q->of));
    add_part(q, af_evidence_of(start.opinion), NULL, af_sentence_end(&text, q->arena));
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
    const af_world *world = q->world;
    af_name doer = colour->bond->subject;
    af_buffer text = {0};
    af_buffer_printf(&text, "%s %s ", af_called(world, q->who),
                     colour->evidence > 0 ? "credits" : "blames");
    af_buffer_printf(&text, "%s in part for what ", af_called(world, q->of));
    if (doer == colour->group)
        af_buffer_printf(&text, "was done in the name of %s", af_called(world, doer));
    else
        af_buffer_printf(&text, "%s did as one of %s", af_called(world, doer),
                         af_called(world, colour->group));
    add_part(q, colour->evidence, NULL, af_sentence_end(&text, q->arena));
}

static void add_ceiling(inquiry *q, const af_evidence *all, double ceiling, double withheld)
{
    const af_world *world = q->world;
    char *text = af_arena_printf(
        q->arena,
        "%s sets a ceiling: no goodwill can lift the opinion above %+.2f until it is pardoned, "
        "undone by %s, or fades.",
        af_deed_text(world, q->who, q->of, all->gravest, q->arena), ceiling,
        af_called(world, q->of));
    AfReason *reason =
        add_part(q, withheld > 0 ? -withheld : 0,
                 af_memory_of_trace(world, q->who, q->of, all->gravest, q->arena), text);
    reason->has_ceiling_case = AF_REASON__HAS_CEILING_CEILING;
    reason->ceiling = (float)ceiling;
}

static void add_truce(inquiry *q, const af_note *truce)
{
    int64_t left_ms = af_truce_end(truce) - q->world->header.now_ms;
    add_part(q, af_evidence_of(truce->value), NULL,
             af_arena_printf(
                 q->arena, "The game holds this opinion for about %s more; deeds count after that.",
                 af_roughly(left_ms).text));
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
