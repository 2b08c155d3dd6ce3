#include "core/definition/acts.h"

#include <math.h>
#include <string.h>

#include "core/model/trace.h"
#include "proto/wire/limits.h"

const af_act af_plain_act = {
    .provokes = AF_TRIGGER_EGO, .news = 0.3f, .repeats = -1, .trust = NAN, .respect = NAN};

typedef struct {
    AfTag tag;
    float strength;
} rated;

#define T(tag, strength)                                                                           \
    {                                                                                              \
        AF_TAG_##tag, strength##f                                                                  \
    }

/* The effect is what an act weighs, and what a witness goes by. The tags are what its actor and its
 * target feel. All are model-labelled; the effects follow the order of people's ratings in the US
 * survey of 2015 by Smith-Lovin, Robinson and others. */
static const struct {
    const char *name;
    float effect;
    rated roles[AF_WITNESS][2];
} standard[] = {
    {"greet", .1f, {{{0}}, {T(GOOD_EVENT, .1)}}},
    {"joke", .15f, {{T(GOOD_EVENT, .2)}, {T(GOOD_EVENT, .3)}}},
    {"praise", .25f, {{T(GOOD_ACT_OTHER, .4)}, {T(GOOD_EVENT, .5), T(GOOD_ACT_SELF, .5)}}},
    {"compliment", .2f, {{T(NICE_THING, .3)}, {T(GOOD_EVENT, .4), T(GOOD_ACT_OTHER, .3)}}},
    {"thank", .22f, {{T(GOOD_EVENT, .4), T(GOOD_ACT_OTHER, .4)}, {T(GOOD_ACT_SELF, .4)}}},
    {"congratulate", .22f, {{T(GOOD_EVENT_FOR_GOOD_OTHER, .4)}, {T(GOOD_EVENT, .5)}}},
    {"encourage", .25f, {{T(GOOD_ACT_SELF, .2)}, {T(GOOD_LIKELY_FUTURE_EVENT, .5)}}},
    {"promise", .1f, {{T(GOOD_ACT_SELF, .2)}, {T(GOOD_LIKELY_FUTURE_EVENT, .6)}}},
    {"calm",
     .2f,
     {{T(GOOD_ACT_SELF, .3)}, {T(GOOD_ACT_OTHER, .3), T(GOOD_LIKELY_FUTURE_EVENT, .3)}}},
    {"console",
     .25f,
     {{T(BAD_EVENT_FOR_GOOD_OTHER, .4)}, {T(GOOD_EVENT, .3), T(GOOD_ACT_OTHER, .4)}}},
    {"reassure", .2f, {{T(GOOD_ACT_SELF, .2)}, {T(EVENT_DISCONFIRMED, .5)}}},
    {"apologise", 0, {{T(BAD_EVENT, .3), T(BAD_ACT_SELF, .5)}, {T(GOOD_ACT_OTHER, .3)}}},
    {"forgive", .3f, {{T(GOOD_ACT_SELF, .4)}, {T(GOOD_EVENT, .5), T(GOOD_ACT_OTHER, .5)}}},
    {"boast", -.05f, {{T(GOOD_ACT_SELF, .5)}, {T(BAD_ACT_OTHER, .2)}}},
    {"complain", -.05f, {{T(BAD_EVENT, .3)}, {T(BAD_EVENT, .2)}}},
    {"warn", .1f, {{T(BAD_LIKELY_FUTURE_EVENT, .2)}, {T(BAD_LIKELY_FUTURE_EVENT, .5)}}},
    {"refuse", -.08f, {{{0}}, {T(BAD_EVENT, .3)}}},
    {"criticise", -.15f, {{T(BAD_ACT_OTHER, .3)}, {T(BAD_EVENT, .3), T(BAD_ACT_SELF, .3)}}},
    {"mock", -.25f, {{T(BAD_EVENT_FOR_BAD_OTHER, .4)}, {T(BAD_EVENT, .3), T(BAD_ACT_OTHER, .4)}}},
    {"accuse", -.22f, {{T(BAD_ACT_OTHER, .6)}, {T(BAD_EVENT, .4), T(BAD_ACT_OTHER, .45)}}},
    {"insult", -.3f, {{T(NASTY_THING, .4)}, {T(BAD_EVENT, .4), T(BAD_ACT_OTHER, .5)}}},
    {"condemn", -.33f, {{T(BAD_ACT_OTHER, .8)}, {T(BAD_EVENT, .5), T(BAD_ACT_OTHER, .6)}}},
    {"threaten",
     -.45f,
     {{T(BAD_ACT_OTHER, .4)}, {T(BAD_LIKELY_FUTURE_EVENT, .7), T(BAD_ACT_OTHER, .5)}}},
};

const char *af_standard_act(size_t index, af_act *act)
{
    if (index >= AF_COUNT(standard))
        return NULL;
    const char *name = standard[index].name;
    *act = af_plain_act;
    act->effect = standard[index].effect;
    for (int role = 0; role < AF_WITNESS; role++) {
        act->roles.given |= AF_BIT(role);
        for (size_t i = 0; i < AF_COUNT(standard->roles[role]); i++) {
            rated entry = standard[index].roles[role][i];
            if (entry.tag) {
                act->roles.tags[role].given |= AF_BIT(entry.tag);
                act->roles.tags[role].strength[entry.tag] = entry.strength;
            }
        }
    }
    act->is_pleasantry = act->effect > 0; /* All of these are speech. */
    act->apology = strcmp(name, "apologise") == 0;
    if (strcmp(name, "threaten") == 0) {
        act->provokes = AF_TRIGGER_DANGER;
        act->danger = 1;
    }
    return name;
}

double af_danger(const af_act *act, const af_constants *constants, double harm)
{
    return harm * (act->danger >= 0 ? act->danger
                                    : constants->implied_danger *
                                          af_ramp(harm, constants->implied_danger_from, 1));
}

bool af_act_read(af_act *act, const AfAct *given, af_error *error)
{
    *act = af_plain_act;
    if (*given->breaks && *given->upholds)
        return af_fail_at(error, "upholds", AF_CODE_INVALID,
                          "an act is judged by one value; give breaks or upholds");
    if ((given->has_effect_case &&
         !af_check_range("effect", act->effect = given->effect, -1, 1, error)) ||
        (given->has_appeal_case &&
         !af_check_range("appeal", act->appeal = given->appeal, -1, 1, error)) ||
        (given->has_trust_case &&
         !af_check_range("trust", act->trust = given->trust, -1, 1, error)) ||
        (given->has_respect_case &&
         !af_check_range("respect", act->respect = given->respect, -1, 1, error)) ||
        (given->has_danger_case && !af_check_range("danger", given->danger, 0, 1, error)) ||
        (given->has_news_case && !af_check_range("news", act->news = given->news, 0, 1, error)) ||
        (given->has_repeats_case && !af_check_range("repeats", given->repeats, 0, 1, error)) ||
        (given->has_least_level_case &&
         !af_check_range("least_level", given->least_level, 0, 8, error)) ||
        (given->has_lasts_case &&
         !af_check_duration("lasts", given->lasts_ms, 1, 10000 * AF_YEAR_MS, error)))
        return false;
    act->lasts_ms = given->has_lasts_case ? (float)given->lasts_ms : 0;
    act->repeats = given->has_repeats_case ? given->repeats : af_plain_act.repeats;
    act->breaks = *given->breaks;
    act->is_pleasantry = strcmp(given->counts_as, AF_PLEASANTRY) == 0;
    act->provokes = given->provokes ? given->provokes : af_plain_act.provokes;
    act->least_level = given->has_least_level_case ? given->least_level : 0;
    act->kills = given->has_kills_case && given->kills;
    act->intimate = given->has_intimate_case && given->intimate;
    act->apology = given->has_apology_case && given->apology;
    if (!af_roles_read(&act->roles, given->actor, given->target, given->witness, error))
        return false;
    act->danger = given->provokes ? given->provokes == AF_TRIGGER_DANGER : -1;
    act->danger = given->has_danger_case ? given->danger : act->danger;
    act->words = *given->words ? given->words : NULL;
    act->routine = *given->routine ? given->routine : NULL;
    return true;
}
