#include "core/read/describe/self.h"

#include <math.h>
#include <string.h>

#include "core/read/describe/episodes.h"
#include "core/read/describe/stance.h"
#include "core/read/recollection.h"
#include "core/rules/anger/temper.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/social/bereavement.h"
#include "core/world/cast.h"

/* These figures, and each importance below, are our own. */
#define SOMEWHAT 0.2f
#define VERY 0.6f
#define WORTH_SPEAKING 0.1 /* Of a feeling, in the short form. */
#define PLAINLY 0.25
#define STRONGLY 0.65
enum { FEELINGS_TOLD = 6, GOALS_TOLD = 6 };

/* Such as for an apology. "I'm impressed" would hide that the wrong is not yet made good. */
static bool is_grudging(const af_speech *s, const af_feeling *feeling)
{
    return feeling->emotion == AF_EMOTION_ADMIRATION && af_feeling_toward(feeling) &&
           af_history_latest_wrong(&s->history, af_feeling_toward(feeling)) &&
           af_opinion(s->world, s->who, af_feeling_toward(feeling)) < 0;
}

void af_feelings_to_tell(const af_speech *s, af_name toward, af_ranking *ranking)
{
    af_rank_live(ranking, af_character_find(s->world, s->who), toward, s->world->header.now_ms);
    size_t kept = 0;
    for (size_t i = 0; i < ranking->count && ranking->entries[i].weight >= AF_NOTICEABLE; i++) {
        const af_feeling *feeling = ranking->entries[i].feeling;
        if (is_grudging(s, feeling))
            continue;
        size_t at = 0;
        while (at < kept &&
               !(ranking->entries[at].feeling->emotion == feeling->emotion &&
                 af_feeling_toward(ranking->entries[at].feeling) == af_feeling_toward(feeling)))
            at++;
        if (at == kept)
            ranking->entries[kept++] = ranking->entries[i];
        else if (feeling->is_concern) /* That it stays says more. */
            ranking->entries[at].feeling = feeling;
    }
    ranking->count = kept;
}

af_term *af_feeling_term(const af_speech *s, const af_feeling *feeling, double intensity)
{
    const char *emotion = AF_WORD(emotion, feeling->emotion);
    af_name toward = af_feeling_toward(feeling) == s->who ? 0 : af_feeling_toward(feeling);
    bool is_distress = feeling->emotion == AF_EMOTION_DISTRESS;
    const char *concern = emotion;
    if (is_distress && toward && af_is_heartbreak(s->world, feeling))
        concern = "heartbreak";
    else if (is_distress && !af_is_mourning(feeling))
        toward = 0; /* It is toward whoever caused it. */
    else if (is_distress && af_believes_dead(s->world, s->who, toward))
        concern = "grief";
    const af_term *name =
        toward ? af_person_as(s->voice, (af_naming){toward, .is_not_late = is_distress}) : NULL;
    af_term *lasting = feeling->is_concern
                           ? AF_TERM(s->voice, AF_KEY(s, "concern.%s", concern), {"name", name})
                           : NULL;
    return lasting ? lasting
                   : AF_TERM(s->voice,
                             intensity < PLAINLY    ? "feel.slightly"
                             : intensity < STRONGLY ? "feel.plainly"
                                                    : "feel.strongly",
                             {"feeling",
                              AF_TERM(s->voice, AF_KEY(s, "feel.%s", emotion), {"name", name})});
}

static void say_demeanour(af_speech *s, double importance, AfDemeanour demeanour)
{
    const char *key = AF_KEY(s, "demeanour.%s", AF_WORD(demeanour, demeanour));
    AF_SAY(s, importance, af_speech_manner(s, key, ""));
}

static void say_condition(af_speech *s, AfCondition condition)
{
    AF_SAY(s, 0.85, AF_KEY(s, "condition.%s", AF_WORD(condition, condition)));
}

/* How much a feeling asks to be spoken of. Grief comes before the anger that goes with it, and a
 * feeling about someone says more than plain joy or distress. */
static double urgency(const af_feeling *feeling, double intensity)
{
    bool is_plain = feeling->emotion == AF_EMOTION_JOY || feeling->emotion == AF_EMOTION_DISTRESS;
    return intensity * (af_is_mourning(feeling) ? 2 : is_plain ? 0.7 : 1);
}

void af_say_how_it_is(af_speech *s)
{
    af_ranking live, felt;
    af_feelings_to_tell(s, s->of, &live);
    felt.count = 0;
    for (size_t i = 0; i < live.count && live.entries[i].weight >= WORTH_SPEAKING; i++)
        af_rank(&felt, live.entries[i].feeling,
                urgency(live.entries[i].feeling, live.entries[i].weight));
    const AfCharacterState *state =
        af_state_of(s->world, s->who, &(af_state_options){.detail = AF_DETAIL_BRIEF}, s->arena);
    if (!felt.count && s->of)
        AF_SAY(s, 1, "feeling.none.self");
    else if (!felt.count && state->condition != AF_CONDITION_WELL)
        say_condition(s, state->condition);
    else if (!felt.count)
        say_demeanour(s, 1, state->demeanour);
    for (size_t i = 0; i < felt.count && s->remarks.count < 2; i++) {
        const af_feeling *feeling = felt.entries[i].feeling;
        double intensity = felt.entries[i].weight / urgency(feeling, 1);
        af_say(s, i ? 0.5 : 1, af_feeling_term(s, feeling, intensity));
        const af_episode *cause = i ? NULL : af_history_cause(&s->history, feeling);
        if (cause)
            af_say_aside(s, 0.8, af_episode_term(s, cause));
    }
}

static void say_traits(af_speech *s, bool is_very, bool one_by_one, AfPortrait *data)
{
    const af_traits *traits = &af_character_find(s->world, s->who)->traits;
    const af_term *words[AF_TRAITS];
    size_t count = 0;
    for (int i = 0; i < AF_TRAITS; i++) {
        float size = fabsf(traits->trait[i]);
        if (size < SOMEWHAT || (size >= VERY) != is_very)
            continue;
        words[count] =
            AF_TERM(s->voice, AF_KEY(s, "trait.%s.%s", af_personality__descriptor.fields[i].name,
                                     traits->trait[i] < 0 ? "low" : "high"));
        AF_APPEND(s->arena, data, traits) = af_fragment(s->voice, words[count++]);
    }
    for (size_t i = 0, step = one_by_one ? 1 : count; i < count; i += step)
        AF_SAY(s, is_very ? 0.6 : 0.42, is_very ? "trait.very" : "trait.somewhat",
               {"trait", af_series(s->voice, words + i, step)});
}

void af_say_identity(af_speech *s, bool one_by_one, AfPortrait *data)
{
    AF_SAY(s, 1, "identity", {"name", af_name_term(s->voice, s->who)});
    if (af_focus_of(s->world, 0, s->who) == AF_FOCUS_ANIMAL)
        AF_SAY(s, 0.98, "identity.animal");
    if (data->dead)
        AF_SAY(s, 0.98, "identity.dead");
    say_traits(s, true, one_by_one, data);
    say_traits(s, false, one_by_one, data);
}

static bool is_grief(const af_speech *s, const af_feeling *feeling)
{
    return af_is_mourning(feeling) && af_believes_dead(s->world, s->who, feeling->toward);
}

static AfReason *say_feeling(af_speech *s, const af_feeling *feeling, double intensity,
                             bool follows_grief)
{
    size_t first = s->remarks.count;
    af_remark *remark = af_say(s, (feeling->is_concern ? 0.6 : 0.45) + 0.3 * intensity,
                               af_feeling_term(s, feeling, intensity));
    if (follows_grief && is_grief(s, feeling)) {
        remark->alone = remark->term;
        remark->term = AF_TERM(
            s->voice, "concern.grief.too",
            {"name", af_person_as(s->voice, (af_naming){feeling->toward, .is_not_late = true})});
    }
    /* A deed that is remembered is told in its place, further on. */
    const af_episode *cause = af_history_cause(&s->history, feeling);
    if (!cause && feeling->cause && !feeling->cause_is_act)
        AF_SAY_ASIDE(s, 0.5, "feeling.cause",
                     {"cause", af_word_for(s->voice, af_text(s->world, feeling->cause))});
    AfReason *data = AF_NEW(s->arena, reason);
    data->text = af_speech_since(s, first);
    data->weight = intensity;
    data->feeling = af_feeling_message(s->world, s->who, feeling, s->arena);
    data->memory = cause ? af_recalled_message(s, &cause->deed) : NULL;
    return data;
}

void af_say_state(af_speech *s, const AfCharacterState *state, AfPortrait *data)
{
    af_ranking felt;
    af_feelings_to_tell(s, 0, &felt);
    bool says_grief = false;
    for (size_t i = 0; i < felt.count; i++)
        says_grief |= is_grief(s, felt.entries[i].feeling);
    if (!felt.count || state->demeanour != AF_DEMEANOUR_CALM)
        say_demeanour(s, state->demeanour == AF_DEMEANOUR_CALM ? 0.35 : 0.7, state->demeanour);
    if (state->condition != AF_CONDITION_WELL &&
        !(state->condition == AF_CONDITION_GRIEVING && says_grief))
        say_condition(s, state->condition);
    bool follows_grief = false;
    for (size_t i = 0; i < felt.count; i++) {
        const af_feeling *feeling = felt.entries[i].feeling;
        if (!feeling->is_concern)
            continue;
        AF_APPEND(s->arena, data, concerns) =
            say_feeling(s, feeling, felt.entries[i].weight, follows_grief);
        follows_grief = is_grief(s, feeling);
    }
    for (size_t i = 0; i < felt.count && data->n_concerns + data->n_feelings < FEELINGS_TOLD; i++)
        if (!felt.entries[i].feeling->is_concern)
            AF_APPEND(s->arena, data, feelings) =
                say_feeling(s, felt.entries[i].feeling, felt.entries[i].weight, false);
}

static double goal_importance(const AfGoalState *goal)
{
    return 0.2 + goal->importance * (goal->loss > 0 ? 0.45 : 0.2);
}

static int most_important_first(const void *a, const void *b)
{
    const AfGoalState *x = *(AfGoalState *const *)a, *y = *(AfGoalState *const *)b;
    int order = AF_ORDER(goal_importance(y), goal_importance(x));
    return order ? order : strcmp(x->name, y->name);
}

void af_say_goals(af_speech *s, AfCharacterState *state)
{
    if (state->n_goals)
        qsort(state->goals, state->n_goals, sizeof *state->goals, most_important_first);
    for (size_t i = 0; i < state->n_goals && i < GOALS_TOLD; i++) {
        const AfGoalState *goal = state->goals[i];
        const char *key = goal->loss == 0  ? "want.met"
                          : goal->loss < 1 ? "want.unmet"
                                           : "want.lost";
        AF_SAY(s, goal_importance(goal), key, {"goal", af_word_for(s->voice, goal->name)});
    }
}
