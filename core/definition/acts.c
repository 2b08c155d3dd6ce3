#include "core/definition/acts.h"

#include <math.h>
#include <string.h>

#include "core/model/trace.h"
#include "proto/wire/limits.h"

const af_act af_plain_act = {.provokes = AF_TRIGGER_EGO,
                             .news = 0.3f,
                             .lasts_ms = 7 * AF_DAY_MS,
                             .repeats = AF_AMOUNT_SCALE * 7 / 10};

typedef struct {
    AfTag tag;
    float strength;
} rated;

#define T(tag, strength)                                                                           \
    {                                                                                              \
        AF_TAG_##tag, strength##f                                                                  \
    }

/* The tags of actor, target and witness. The strengths are our own guesses. */
static const struct {
    const char *name;
    rated roles[AF_ROLES][2];
} standard[] = {
    {"greet", {{{0}}, {T(GOOD_EVENT, .1)}}},
    {"joke", {{T(GOOD_EVENT, .2)}, {T(GOOD_EVENT, .3)}, {T(GOOD_EVENT, .2)}}},
    {"praise",
     {{T(GOOD_ACT_OTHER, .4)},
      {T(GOOD_EVENT, .5), T(GOOD_ACT_SELF, .5)},
      {T(GOOD_EVENT_FOR_GOOD_OTHER, .2)}}},
    {"compliment", {{T(NICE_THING, .3)}, {T(GOOD_EVENT, .4), T(GOOD_ACT_OTHER, .3)}}},
    {"thank", {{T(GOOD_EVENT, .4), T(GOOD_ACT_OTHER, .4)}, {T(GOOD_ACT_SELF, .4)}}},
    {"congratulate",
     {{T(GOOD_EVENT_FOR_GOOD_OTHER, .4)}, {T(GOOD_EVENT, .5)}, {T(GOOD_EVENT_FOR_GOOD_OTHER, .2)}}},
    {"encourage", {{T(GOOD_ACT_SELF, .2)}, {T(GOOD_LIKELY_FUTURE_EVENT, .5)}}},
    {"promise", {{T(GOOD_ACT_SELF, .2)}, {T(GOOD_LIKELY_FUTURE_EVENT, .6)}}},
    {"calm", {{T(GOOD_ACT_SELF, .3)}, {T(GOOD_ACT_OTHER, .3), T(GOOD_LIKELY_FUTURE_EVENT, .3)}}},
    {"console",
     {{T(BAD_EVENT_FOR_GOOD_OTHER, .4)},
      {T(GOOD_EVENT, .3), T(GOOD_ACT_OTHER, .4)},
      {T(GOOD_ACT_OTHER, .2)}}},
    {"reassure", {{T(GOOD_ACT_SELF, .2)}, {T(EVENT_DISCONFIRMED, .5)}}},
    {"apologise",
     {{T(BAD_EVENT, .3), T(BAD_ACT_SELF, .5)}, {T(GOOD_ACT_OTHER, .3)}, {T(GOOD_ACT_OTHER, .1)}}},
    {"forgive",
     {{T(GOOD_ACT_SELF, .4)}, {T(GOOD_EVENT, .5), T(GOOD_ACT_OTHER, .5)}, {T(GOOD_ACT_OTHER, .3)}}},
    {"boast", {{T(GOOD_ACT_SELF, .5)}, {T(BAD_ACT_OTHER, .2)}, {T(BAD_ACT_OTHER, .1)}}},
    {"complain", {{T(BAD_EVENT, .3)}, {T(BAD_EVENT, .2)}}},
    {"warn",
     {{T(BAD_LIKELY_FUTURE_EVENT, .2)},
      {T(BAD_LIKELY_FUTURE_EVENT, .5)},
      {T(BAD_UNLIKELY_FUTURE_EVENT, .2)}}},
    {"refuse", {{{0}}, {T(BAD_EVENT, .3)}}},
    {"criticise", {{T(BAD_ACT_OTHER, .3)}, {T(BAD_EVENT, .3), T(BAD_ACT_SELF, .3)}}},
    {"mock",
     {{T(BAD_EVENT_FOR_BAD_OTHER, .4)},
      {T(BAD_EVENT, .4), T(BAD_ACT_OTHER, .5)},
      {T(BAD_ACT_OTHER, .2)}}},
    {"accuse",
     {{T(BAD_ACT_OTHER, .6)},
      {T(BAD_EVENT, .5), T(BAD_ACT_OTHER, .6)},
      {T(BAD_EVENT_FOR_GOOD_OTHER, .1)}}},
    {"insult",
     {{T(NASTY_THING, .4)}, {T(BAD_EVENT, .5), T(BAD_ACT_OTHER, .7)}, {T(BAD_ACT_OTHER, .3)}}},
    {"condemn",
     {{T(BAD_ACT_OTHER, .8)},
      {T(BAD_EVENT, .7), T(BAD_ACT_OTHER, .8)},
      {T(BAD_EVENT_FOR_GOOD_OTHER, .3)}}},
    {"threaten",
     {{T(BAD_ACT_OTHER, .4)},
      {T(BAD_LIKELY_FUTURE_EVENT, .7), T(BAD_ACT_OTHER, .5)},
      {T(BAD_UNLIKELY_FUTURE_EVENT, .2), T(BAD_ACT_OTHER, .3)}}},
};

const char *af_standard_act(size_t index, af_act *act)
{
    if (index >= AF_COUNT(standard))
        return NULL;
    *act = af_plain_act;
    for (int role = 0; role < AF_ROLES; role++) {
        for (size_t i = 0; i < AF_COUNT(standard->roles[role]); i++) {
            rated entry = standard[index].roles[role][i];
            if (entry.tag) {
                act->roles.given |= AF_BIT(role);
                act->roles.tags[role].given |= AF_BIT(entry.tag);
                act->roles.tags[role].strength[entry.tag] = entry.strength;
            }
        }
    }
    act->apology = strcmp(standard[index].name, "apologise") == 0;
    return standard[index].name;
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
        (given->has_news_case && !af_check_range("news", act->news = given->news, 0, 1, error)) ||
        (given->has_repeats_case && !af_check_range("repeats", given->repeats, 0, 1, error)) ||
        (given->has_least_level_case &&
         !af_check_range("least_level", given->least_level, 0, 8, error)) ||
        (given->has_lasts_case &&
         !af_check_duration("lasts", given->lasts_ms, 1, 10000 * AF_YEAR_MS, error)))
        return false;
    act->lasts_ms = given->has_lasts_case ? (float)given->lasts_ms : af_plain_act.lasts_ms;
    act->repeats =
        given->has_repeats_case ? lrintf(given->repeats * AF_AMOUNT_SCALE) : af_plain_act.repeats;
    act->provokes = given->provokes ? given->provokes : af_plain_act.provokes;
    act->least_level = given->has_least_level_case ? given->least_level : 0;
    act->apology = given->has_apology_case && given->apology;
    return af_roles_read(&act->roles, given->actor, given->target, given->witness, error);
}
