#include "core/definition/acts.h"

#include <math.h>
#include <string.h>

#include "core/model/trace.h"
#include "proto/wire/limits.h"

const af_act af_plain_act = {
    .provokes = AF_TRIGGER_EGO, .news = 0.3f, .repeats = -1, .trust = NAN, .respect = NAN};

static bool is_listed(const af_act *act, af_name other)
{
    AF_EACH (undone, &act->undoes)
        if (*undone == other)
            return true;
    return false;
}

bool af_act_undoes(const af_act *act, af_name other)
{
    if (!act->undoes.count || other == act->name)
        return false;
    const af_act *done = af_catalog_get(act->fellows, other);
    if (act->revives && done && done->kills)
        return true; /* So that raising one's own victim earns nothing. */
    while (!is_listed(act, other)) {
        if (!done || !done->like)
            return false;
        done = af_catalog_get(act->fellows, other = done->like);
    }
    return true;
}

unsigned af_keyword_fit(const AfAct *act, const char *word)
{
    enum { FIRST = 16 };
    for (size_t i = 0; i < act->n_keywords; i++)
        if (af_same_keyword(act->keywords[i], word))
            return (i ? 0 : FIRST) + (unsigned)AF_LESSER(act->n_keywords, FIRST);
    return 0;
}

double af_danger(const af_act *act, const af_constants *constants, double harm)
{
    return harm * (act->danger >= 0 ? act->danger
                                    : constants->implied_danger *
                                          af_ramp(harm, constants->implied_danger_from, 1));
}

bool af_act_read(af_act *act, const AfAct *given, af_arena *arena, af_error *error)
{
    *act = af_plain_act;
    act->given = given;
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
    af_roles roles = {0};
    if (!af_roles_read(&roles, given->actor, given->target, given->witness, error))
        return false;
    act->roles = roles.given ? af_arena_copy(arena, &roles, sizeof roles) : NULL;
    act->danger = given->provokes ? given->provokes == AF_TRIGGER_DANGER : -1;
    act->danger = given->has_danger_case ? given->danger : act->danger;
    act->words = *given->words ? given->words : NULL;
    act->routine = *given->routine ? given->routine : NULL;
    return true;
}
