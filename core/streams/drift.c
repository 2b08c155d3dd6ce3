#include "core/streams/drift.h"

#include <math.h>
#include <string.h>

#include "core/language/evaluate.h"
#include "core/model/gravity.h"
#include "core/rules/anger/temper.h"
#include "core/rules/emotion/demeanour.h"
#include "core/rules/memory/colour.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/ties.h"
#include "core/world/bonds.h"
#include "core/world/groups.h"
#include "core/world/mood.h"
#include "proto/wire/words.h"

/* A running clock waits for at least this much change, or a value that rests on its line would be
 * looked at without end. */
#define LEAST_CHANGE 1e-5
#define ROUNDING 1e-7    /* Of a probe. */
#define SMALL_SHARE 1e-3 /* Of a level or a half-life, where no bound is known. */
#define HALF_LIFE_MS_MAX (7.0 * AF_DAY_MS)

/* For the next steady_ms, a number changes by at most `rate` in each. Anything else stays. */
typedef struct {
    double rate, steady_ms;
} drift;

static const drift still = {0, INFINITY};

static bool is_running(const af_world *world)
{
    return af_clock_rate(&world->header) > 0;
}

static double time_to_move(const af_world *world, drift d, double margin)
{
    margin = fmax(margin - ROUNDING, is_running(world) ? LEAST_CHANGE : 0);
    return d.rate > 0 ? fmin(d.steady_ms, margin / d.rate) : d.steady_ms;
}

/* How fast a character's concerns move its levels, and each axis of its mood. */
typedef struct {
    double level; /* Of those that were asked about. */
    double any_level, axis[AF_AXES];
} slopes;

/* A concern falls ever more slowly, so its present slope bounds all that follow. An emotion or a
 * name of 0 stands for any. */
static slopes slopes_of(const af_world *world, const af_character *character, int emotion,
                        af_name toward)
{
    const af_model *model = &world->definition->model;
    int64_t now_ms = world->header.now_ms;
    slopes most = {0};
    if (!character->concerns)
        return most;
    AF_EACH_FEELING (feeling, character) {
        if (!feeling->is_concern)
            continue;
        double slope =
            af_feeling_intensity(feeling, now_ms) - af_feeling_intensity(feeling, now_ms + 1);
        most.any_level = AF_GREATER(most.any_level, slope);
        if ((!emotion || feeling->emotion == emotion) &&
            (!toward || af_feeling_toward(feeling) == toward))
            most.level = AF_GREATER(most.level, slope);
        for (int i = 0; i < AF_AXES; i++)
            most.axis[i] += fabs(af_concern_pull(model, feeling->emotion, i, slope));
    }
    return most;
}

static drift of_levels(const af_world *world, const af_character *character, int emotion,
                       af_name toward)
{
    return (drift){slopes_of(world, character, emotion, toward).level, INFINITY};
}

/* The word changes only where an axis crosses 0, or at the edge of the neutral moods. */
static double mood_word_steady_ms(const af_world *world, slopes most, af_pad mood)
{
    drift whole = still;
    double squared = 0;
    for (int i = 0; i < AF_AXES; i++) {
        whole.steady_ms =
            time_to_move(world, (drift){most.axis[i], whole.steady_ms}, fabsf(mood.axis[i]));
        whole.rate += most.axis[i];
        squared += mood.axis[i] * mood.axis[i];
    }
    return time_to_move(world, whole, fabs(sqrt(squared) - AF_MOOD_NEUTRAL_WITHIN));
}

static double demeanour_steady_ms(const af_world *world, slopes most, double margin)
{
    drift d = {most.any_level, INFINITY};
    for (int i = 0; i < AF_AXES; i++)
        d.rate += most.axis[i];
    return time_to_move(world, d, margin);
}

static double dominant_steady_ms(const af_world *world, const af_character *character,
                                 af_name toward)
{
    af_levels levels;
    af_levels_at(&levels, character->feelings, character->count, toward, world->header.now_ms);
    AfEmotion first = af_dominant(&levels);
    double lead = INFINITY;
    AF_EACH_BIT (emotion, levels.live & ~AF_BIT(first))
        lead = fmin(lead, levels.intensity[first] - levels.intensity[emotion]);
    return time_to_move(world, of_levels(world, character, first, toward), lead);
}

/* A ceiling stands until its wrong's hold begins to fade. This is the drift of its slack. */
static drift of_ceiling(const af_world *world, const af_trace *trace)
{
    const af_constants *k = af_constants_of(world);
    int64_t now_ms = world->header.now_ms;
    double hold = af_trace_hold(trace, k, now_ms);
    if (hold <= af_gravity(k->ceiling_from))
        return still;
    int64_t ahead_ms = (int64_t)fmin(trace->lasts_ms, AF_TIME_MS_MAX);
    for (int tries = 0; tries < 5; tries++, ahead_ms /= 4)
        if (ahead_ms && af_trace_hold(trace, k, now_ms + ahead_ms) == hold)
            return (drift){0, (double)ahead_ms};
    return (drift){af_severity(hold) * M_LN2 /
                       (3 * trace->lasts_ms * (k->ceiling_at - k->ceiling_from)),
                   INFINITY};
}

typedef enum { EVIDENCE, STAKE, THREAT } amount;

static drift of_traces(const af_world *world, af_name who, af_name of, amount which)
{
    const af_bond *bond = of ? af_bond_find(world, who, of) : NULL;
    drift d = still;
    double lifting = 0;
    AF_EACH_TRACE (trace, bond) {
        float size = (float[]){trace->evidence, trace->stake, trace->threat}[which];
        drift ceiling = which == EVIDENCE ? of_ceiling(world, trace) : still;
        lifting = fmax(lifting, ceiling.rate);
        d.rate +=
            fabsf(size) * af_trace_fading(trace, world->header.now_ms) * M_LN2 / trace->lasts_ms;
        d.steady_ms = fmin(d.steady_ms, ceiling.steady_ms);
    }
    /* The more goodwill a ceiling holds back, the more steeply the opinion rises as it lifts. */
    double goodwill = lifting > 0 ? af_opinion_evidence(world, who, of).in_favour : 0;
    d.rate += goodwill > 0 ? lifting * (1 + 4 * goodwill * goodwill) : 0;
    return d;
}

typedef struct {
    const af_world *world;
    af_name who;
    drift sum;
} colouring;

/* Colour moves no faster than the memories that it is read from. */
static void add_colour(const af_colour *colour, void *context)
{
    colouring *c = context;
    drift doer = of_traces(c->world, c->who, colour->bond->subject, EVIDENCE);
    c->sum = (drift){c->sum.rate + doer.rate, fmin(c->sum.steady_ms, doer.steady_ms)};
}

static drift of_bond(const af_world *world, af_name who, af_name of, amount which)
{
    colouring c = {world, who, of_traces(world, who, of, which)};
    if (which == EVIDENCE)
        af_colour_visit(world, who, of, add_colour, &c);
    return c.sum;
}

static double shortest_in(const af_world *world, const af_bond *bond, double half_life_ms)
{
    return af_temper_now(world, bond).count >= AF_CALM_BELOW
               ? fmin(half_life_ms, AF_COOLING_MS * 10)
               : half_life_ms;
}

double af_memories_steady_ms(const af_world *world, af_name who, af_name of)
{
    AF_BOND_SCOPE(world);
    const af_bond_store *store = af_bonds_of(world, who);
    const af_bond *bond = of ? af_bond_find(world, who, of) : NULL;
    af_evidence colour = {0};
    af_evidence_add_colour(&colour, world, who, of);
    bool reads_one = of && colour.in_favour == 0 && colour.against == 0;
    if (reads_one ? !bond : !store)
        return INFINITY;
    double half_life_ms = HALF_LIFE_MS_MAX;
    if (reads_one) {
        AF_EACH_TRACE (trace, bond)
            if (!af_trace_has_faded(trace, world->header.now_ms))
                half_life_ms = fmin(half_life_ms, trace->lasts_ms);
        return shortest_in(world, bond, half_life_ms) * SMALL_SHARE;
    }
    half_life_ms = fmin(half_life_ms, world->definition->lasts_ms_min);
    AF_EACH_NEAR_BOND (near, world, who)
        half_life_ms = shortest_in(world, near, half_life_ms);
    return half_life_ms * SMALL_SHARE;
}

/* What a reading of a relationship rests on beside their bond: the attachment that a tie has left
 * behind, and the character's own deeds to the other. */
static double relationship_steady_ms(const af_world *world, af_name who, af_name of)
{
    if (!of || of == AF_STRANGER)
        return INFINITY;
    const af_tie_kind *tie = af_tie(world, who, of);
    double steady_ms = af_memories_steady_ms(world, who, of);
    if (af_tie_attachment(world, who, of) > (tie ? tie->attachment : 0) + LEAST_CHANGE)
        steady_ms = fmin(steady_ms, af_constants_of(world)->parting_days * AF_DAY_MS * SMALL_SHARE);
    const af_bond *own = af_bond_find(world, who, who);
    AF_EACH_TRACE (trace, own)
        if (trace->target == of)
            steady_ms = fmin(steady_ms, HALF_LIFE_MS_MAX * SMALL_SHARE);
    return steady_ms;
}

static double unbounded_steady_ms(const af_world *world, af_name who, af_name of)
{
    return time_to_move(world,
                        (drift){of_levels(world, af_character_find(world, who), 0, 0).rate,
                                af_memories_steady_ms(world, who, of)},
                        SMALL_SHARE);
}

double af_character_steady_ms(const af_world *world, af_name who, af_name toward, af_pad mood,
                              af_margins margins)
{
    slopes most = slopes_of(world, af_character_find(world, who), 0, toward);
    drift d = toward ? of_bond(world, who, toward, EVIDENCE) : still;
    d.rate = AF_GREATER(d.rate, most.level);
    for (int i = 0; i < AF_AXES; i++)
        d.rate = AF_GREATER(d.rate, most.axis[i]);
    d.steady_ms = fmin(d.steady_ms, mood_word_steady_ms(world, most, mood));
    d.steady_ms = fmin(d.steady_ms, demeanour_steady_ms(world, most, margins.demeanour));
    d.steady_ms = fmin(d.steady_ms, relationship_steady_ms(world, who, toward));
    if (toward && af_bond_find(world, who, toward))
        d.steady_ms = fmin(d.steady_ms, unbounded_steady_ms(world, who, toward));
    return time_to_move(world, d, margins.numbers);
}

typedef enum {
    UNBOUNDED,
    STILL,
    LEVEL,
    DOMINANT,
    AXIS,
    MOOD_WORD,
    DEMEANOUR,
    BOND,
    RELATIONSHIP
} reading;

/* A probe that is left out here is looked at more often than it needs, and is never missed. */
static const struct known_probe {
    const char *name;
    reading reading;
    amount amount;
} known[] = {
    {"opinion", BOND, EVIDENCE},
    {"usefulness", BOND, STAKE},
    {"threat", BOND, THREAT},
    {"pleasure", .reading = AXIS},
    {"arousal", .reading = AXIS},
    {"dominance", .reading = AXIS},
    {"mood", .reading = MOOD_WORD},
    {"dominant", .reading = DOMINANT},
    {"knows", .reading = STILL},
    {"member", .reading = STILL},
    {"memories", .reading = STILL},
    {"condition", .reading = STILL},
    {"alive", .reading = STILL},
    {"demeanour", .reading = DEMEANOUR},
    {"trust", .reading = RELATIONSHIP},
    {"respect", .reading = RELATIONSHIP},
    {"attraction", .reading = RELATIONSHIP},
    {"attachment", .reading = RELATIONSHIP},
    {"familiarity", .reading = RELATIONSHIP},
    {"tie", .reading = STILL},
    {"cares_for", .reading = STILL},
    {"openness", .reading = STILL},
    {"conscientiousness", .reading = STILL},
    {"extraversion", .reading = STILL},
    {"agreeableness", .reading = STILL},
    {"neuroticism", .reading = STILL},
};

static struct known_probe identify(const af_probe *probe)
{
    for (size_t i = 0; probe->name && i < AF_COUNT(known); i++)
        if (strcmp(known[i].name, probe->name) == 0)
            return known[i];
    return (struct known_probe){.reading = probe->name ? UNBOUNDED : LEVEL};
}

static drift of_one(const af_world *world, const af_probe_call *call, struct known_probe probe,
                    af_name who)
{
    const af_character *character = af_character_find(world, who);
    af_name of = call->probe->takes[1] == AF_TAKES_ANYONE ? call->arguments[1] : 0;
    switch (character ? probe.reading : STILL) {
    case STILL:
        return still;
    case LEVEL:
        return of_levels(world, character, call->variant, of);
    case DOMINANT:
        return (drift){0, dominant_steady_ms(world, character, of)};
    case AXIS:
        return (drift){slopes_of(world, character, 0, 0).axis[call->variant], INFINITY};
    case MOOD_WORD:
        if (!character->concerns)
            return still;
        return (drift){0, mood_word_steady_ms(world, slopes_of(world, character, 0, 0),
                                              af_character_mood(world, character))};
    case BOND:
        return of_bond(world, who, of, probe.amount);
    case DEMEANOUR:
        if (!character->concerns)
            return still;
        return (drift){
            0, demeanour_steady_ms(
                   world, slopes_of(world, character, 0, 0),
                   af_demeanour_margin(world, character, af_character_mood(world, character)))};
    default: {
        double steady_ms = probe.reading == RELATIONSHIP
                               ? relationship_steady_ms(world, who, of)
                               : unbounded_steady_ms(world, who, call->probe->read ? of : 0);
        return (drift){0, is_running(world) || isinf(steady_ms) ? steady_ms : 0};
    }
    }
}

/* A group's mean moves no faster than its fastest member. */
static drift of_probe(af_world *world, const af_probe_call *call)
{
    struct known_probe probe = identify(call->probe);
    af_name who = call->arguments[0];
    if (!af_is_group(world, who))
        return of_one(world, call, probe, who);
    drift d = still;
    for (size_t at = 0; at < af_group_size(world, who); at++, world->job.budget--) {
        drift member = of_one(world, call, probe, af_group_member(world, who, at));
        d = (drift){fmax(d.rate, member.rate), fmin(d.steady_ms, member.steady_ms)};
    }
    return d;
}

static double number_of(const af_scope *scope, const af_expression *expression)
{
    af_value value;
    af_error error;
    return af_evaluate_on_credit(scope, expression, &value, &error) ? value.number : 0;
}

/* Within a factor of two, how far a number is from having another word. */
static double word_margin(double number)
{
    double margin = 1;
    while (margin > ROUNDING &&
           af_amount_word(fabs(number) - margin) != af_amount_word(fabs(number) + margin))
        margin /= 2;
    return margin;
}

/* How far a comparison is from turning, on either side of its hysteresis. */
static double margin_of(const af_scope *scope, const af_expression *comparison)
{
    double left = number_of(scope, comparison->left), slack = scope->slack;
    if (comparison->op == AF_OP_IS)
        return fmin(word_margin(left), fmin(word_margin(left - slack), word_margin(left + slack)));
    double gap = fabs(left - number_of(scope, comparison->right));
    return comparison->op == AF_OP_EQUAL || comparison->op == AF_OP_UNEQUAL
               ? gap
               : fabs(gap - fabs(slack));
}

/* Each bound holds while the right side moves by no more than `reach`. */
static drift of_product(const af_scope *scope, const af_expression *expression, drift left,
                        drift right)
{
    double a = fabs(number_of(scope, expression->left)),
           b = fabs(number_of(scope, expression->right));
    bool divides = expression->op == AF_OP_DIVIDE;
    double reach = right.rate == 0 ? 0 : divides ? b / 2 : 1;
    return (drift){divides ? (left.rate + right.rate * a / fmax(b, ROUNDING)) /
                                 fmax(b - reach, ROUNDING)
                           : left.rate * (b + reach) + right.rate * a,
                   fmin(left.steady_ms, time_to_move(scope->world, right, reach))};
}

static drift of_expression(const af_scope *scope, const af_expression *expression)
{
    if (!expression)
        return still;
    af_probe_call call = af_probe_call_in(&expression->call, scope->self, scope->other);
    if (expression->op == AF_OP_PROBE)
        return of_probe(scope->world, &call);
    if (expression->op == AF_OP_OUTPUT) {
        af_scope inner = af_scope_within(*scope, &call);
        return of_expression(&inner, expression->body);
    }
    drift left = of_expression(scope, expression->left),
          right = of_expression(scope, expression->right),
          both = {left.rate + right.rate, fmin(left.steady_ms, right.steady_ms)};
    if (both.rate == 0)
        return both;
    if (expression->type != AF_TYPE_NUMBER)
        return (drift){0, time_to_move(scope->world, both, margin_of(scope, expression))};
    return expression->op == AF_OP_MULTIPLY || expression->op == AF_OP_DIVIDE
               ? of_product(scope, expression, left, right)
               : both;
}

double af_expression_steady_ms(const af_scope *scope, const af_expression *expression,
                               double margin)
{
    return time_to_move(scope->world, of_expression(scope, expression), margin);
}
