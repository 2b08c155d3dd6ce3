#include "core/rules/anger/temper.h"

#include <math.h>

#include "core/model/gravity.h"
#include "core/rules/emotion/envy.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/world/groups.h"
#include "core/world/notes.h"

/* The paper gives conditions and almost no figures: these are ours. */
#define IRRITATED_FROM 2.5
#define CHRONIC_FROM 5.5 /* Bouts, halving each week. */
#define CHRONIC_HALF_LIFE_MS (7.0 * AF_DAY_MS)
#define THREAT_PRESENT_MS AF_MINUTE_MS
enum { BOUTS_PER_GRUDGE = 3, HELD_PER_GRUDGE = 25, LEVEL_MAX = 8 };

double af_patience(const af_profile *profile, const af_traits *traits)
{
    double threshold =
        profile->temper.threshold >= 0
            ? profile->temper.threshold
            : 0.6f + 0.15 * (traits->trait[AF_AGREEABLENESS] - traits->trait[AF_NEUROTICISM]);
    return threshold / 0.6f;
}

static double chronic_bouts(const af_world *world, af_name who)
{
    return af_note_faded(world, af_note_find(world, who, (af_note){.kind = AF_NOTE_CHRONIC}),
                         CHRONIC_HALF_LIFE_MS);
}

/* Its anger has come so often that it no longer notices, and its control fails. */
static bool is_chronically_angry(const af_world *world, af_name who)
{
    return chronic_bouts(world, who) >= CHRONIC_FROM;
}

void af_note_bout(af_world *world, af_name who)
{
    af_note_put(
        world, who,
        (af_note){AF_NOTE_CHRONIC, .value = fmin(chronic_bouts(world, who) + 1, 4 * CHRONIC_FROM)});
}

static bool is_calm(const af_anger *a)
{
    return a->built_up.count < AF_CALM_BELOW;
}

static bool is_angry(const af_anger *a)
{
    return a->built_up.count >= (float)(AF_ANGRY_FROM * a->patience);
}

static bool is_bottled_up(const af_anger *a)
{
    return is_angry(a) && a->expressiveness < AF_PASSIVE_BELOW;
}

static bool is_repeated(const af_anger *a)
{
    return a->built_up.count >= (float)(IRRITATED_FROM * a->patience);
}

static bool is_blocked(const af_anger *a)
{
    return is_repeated(a) && a->built_up.trigger == AF_TRIGGER_GOAL;
}

static bool is_disgusted(const af_anger *a)
{
    return a->built_up.bouts >= 3 * BOUTS_PER_GRUDGE;
}

static bool is_contemptuous(const af_anger *a)
{
    return a->built_up.bouts >= 2 * BOUTS_PER_GRUDGE;
}

static bool hates(const af_anger *a)
{
    return a->built_up.bouts >= BOUTS_PER_GRUDGE || a->envy_bouts >= 2 * BOUTS_PER_GRUDGE;
}

static bool envies(const af_anger *a)
{
    return a->envy_bouts >= BOUTS_PER_GRUDGE;
}

/* By priority: the first row that holds gives the temper, and likewise the grudge. */
static const struct {
    bool (*holds)(const af_anger *anger);
    AfTemper temper;
    AfGrudge grudge;
} transitions[] = {
    {is_calm, .temper = AF_TEMPER_CALM},
    {is_bottled_up, .temper = AF_TEMPER_PASSIVE_AGGRESSIVE},
    {is_angry, .temper = AF_TEMPER_ANGRY},
    {is_blocked, .temper = AF_TEMPER_FRUSTRATED},
    {is_repeated, .temper = AF_TEMPER_IRRITATED},
    {NULL, .temper = AF_TEMPER_ANNOYED},
    {is_disgusted, .grudge = AF_GRUDGE_DISGUST},
    {is_contemptuous, .grudge = AF_GRUDGE_CONTEMPT},
    {hates, .grudge = AF_GRUDGE_HATE},
    {envies, .grudge = AF_GRUDGE_ENVY},
};

void af_anger_find_states(af_anger *a)
{
    for (size_t i = 0; i < AF_COUNT(transitions); i++) {
        if (!transitions[i].holds || transitions[i].holds(a)) {
            a->temper = a->temper ? a->temper : transitions[i].temper;
            a->grudge = a->grudge ? a->grudge : transitions[i].grudge;
        }
    }
}

AfFocus af_focus_of(const af_world *world, af_name who, af_name toward)
{
    if (toward == who || toward == AF_STRANGER)
        return toward == who ? AF_FOCUS_SELF : AF_FOCUS_PERSON;
    AfFocus focus = AF_FOCUS_PERSON;
    AF_EACH_DIRECT_MEMBERSHIP (membership, world, toward)
        focus = AF_GREATER(focus, af_group_of(world, membership->group)->kind);
    return focus;
}

af_rated af_rate(const af_world *world, af_name who, af_name of)
{
    return (af_rated){50 * (1 - af_opinion(world, who, of)),
                      50 * (1 - af_usefulness(world, who, of)), 100 * af_threat(world, who, of)};
}

unsigned af_anger_level(const af_rules *rules, const af_traits *traits, double annoyance,
                        double held, double look, double present)
{
    double r = af_infer(rules->anger, traits, annoyance, held, look);
    r += 0.5 * present * (1 - r);
    return AF_LESSER((unsigned)(9 * r + 1e-6), LEVEL_MAX);
}

static double uncontrolled(const af_anger *a)
{
    return a->is_chronic ? 1 : 1 - a->control;
}

static void find_level(af_anger *a, const af_world *world, af_name who, af_name toward)
{
    const af_rules *rules = &world->definition->rules;
    const af_traits *traits = &af_character_find(world, who)->traits;
    af_rated rated = af_rate(world, who, toward);
    a->annoyance = af_infer(rules->annoyance, traits, rated.liking, rated.usefulness, rated.threat);
    a->level = af_anger_level(rules, traits, a->annoyance, a->held,
                              100.0 * a->built_up.look / AF_FELT_SCALE, a->present);
    unsigned least = (a->built_up.least + AF_LEAST_SCALE - 1u) / AF_LEAST_SCALE;
    a->is_at_least_level = least > a->level;
    a->level = AF_GREATER(a->level, least);
    /* The slack rounds 5 x (1 - 0.9f) as the half that it stands for. */
    a->shown = a->temper == AF_TEMPER_PASSIVE_AGGRESSIVE
                   ? 1
                   : (unsigned)(a->level * uncontrolled(a) + 0.5 + 1e-6);
}

/* Whether they have just attacked it. A forgotten deed has no target. */
static bool is_under_attack(const af_world *world, af_name who, const af_bond *bond)
{
    AF_EACH_TRACE (trace, bond) {
        const af_act *act = af_act_of(world->definition, trace);
        if (act && act->provokes == AF_TRIGGER_DANGER && trace->stake < 0 &&
            (trace->target == who || !trace->target) &&
            world->header.now_ms - af_happened_ms(world, trace) < THREAT_PRESENT_MS)
            return true;
    }
    return false;
}

/* A memory sums the stakes of its repeats, but wounds no deeper than the gravest of them. */
static void find_wound(af_anger *a, const af_bond *bond, int64_t now_ms)
{
    AF_EACH_TRACE (trace, bond) {
        if (!af_is_wound(trace))
            continue;
        double depth =
            fmin(af_severity(trace->gravity), -trace->stake * af_trace_fading(trace, now_ms));
        if (depth * depth > a->wound) {
            a->wound = depth * depth;
            a->worst = trace;
        }
    }
}

/* A grudge adds only to the light part of a harm. A grave harm makes its own grudge, and to count
 * it twice would make the anger jump at the size where that happens. */
static double anger_held(const af_anger *a, const af_constants *k)
{
    double harm = fmax(a->built_up.sting, a->wound),
           light = fmin(harm, (double)k->ceiling_from * k->ceiling_from);
    int grudges = a->grudge > AF_GRUDGE_ENVY ? (int)a->grudge - AF_GRUDGE_ENVY : 0;
    return fmin(100, fmax(100 * harm, 100 * light + HELD_PER_GRUDGE * grudges));
}

af_anger af_anger_toward(const af_world *world, af_name who, af_name toward)
{
    const af_character *character = af_character_find(world, who);
    const af_profile *profile = af_profile_of(world, character);
    const af_bond *bond = af_bond_find(world, who, toward);
    int64_t now_ms = world->header.now_ms;
    af_anger a = {.built_up = af_temper_now(world, bond),
                  .patience = af_patience(profile, &character->traits),
                  .expressiveness = profile->temper.expressiveness,
                  .control = profile->temper.control,
                  .present = af_anger_felt(character, toward, now_ms),
                  .envy_bouts = af_envy_bouts(world, who, toward)};
    find_wound(&a, bond, now_ms);
    a.is_chronic = a.control > 0 && is_chronically_angry(world, who);
    af_anger_find_states(&a);
    a.held = anger_held(&a, af_constants_of(world));
    if (a.temper != AF_TEMPER_CALM)
        find_level(&a, world, who, toward);
    if (a.temper != AF_TEMPER_CALM || a.present > 0)
        a.focus = af_focus_of(world, who, toward);
    if (a.level)
        a.aggression =
            is_under_attack(world, who, bond) ? AF_AGGRESSION_INSTRUMENTAL : AF_AGGRESSION_HOSTILE;
    return a;
}

double af_share_shown(const af_world *world, af_name who, af_name toward)
{
    af_anger a = af_anger_toward(world, who, toward ? toward : AF_STRANGER);
    return a.temper == AF_TEMPER_PASSIVE_AGGRESSIVE ? fmin(1.0 / LEVEL_MAX, uncontrolled(&a))
                                                    : uncontrolled(&a);
}
