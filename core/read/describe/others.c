#include "core/read/describe/others.h"

#include <math.h>

#include "core/read/describe/episodes.h"
#include "core/read/describe/self.h"
#include "core/read/describe/stance.h"
#include "core/rules/anger/temper.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/ties.h"
#include "core/world/death.h"
#include "core/world/groups.h"
#include "core/world/people/labels.h"

/* These figures, and each importance below, are our own. */
#define MARKED 0.3 /* Of trust, respect, attraction, and an opinion that a group gave. */
#define WARY 0.16  /* Of a threat. */
#define MATTERS 0.3
enum { PEOPLE_TOLD = 4, DEEDS_OF_ONE = 8, DEEDS_OF_EACH = 2 };

static af_term *stance_term(const af_speech *s, af_name of, const char *text, af_stance stance)
{
    if (stance == AF_STANCE_STRANGER)
        return AF_TERM(s->voice, "stranger", {"name", af_person_called(s->voice, text)});
    const char *key = AF_KEY(s, "stance.%s", af_stance_word(stance));
    if (af_focus_of(s->world, 0, of) != AF_FOCUS_THING && !af_is_group(s->world, of))
        key = af_speech_manner(s, key, af_text(s->world, of));
    /* A stance toward the dead says so itself. */
    return AF_TERM(s->voice, key,
                   {"name", af_person_as(s->voice, (af_naming){of, .is_not_late = true})},
                   {"them", af_pronoun(s->voice, of)});
}

/* NULL unless it is mainly for their group that it thinks so. */
static af_term *group_term(const af_speech *s, af_name of, int sign)
{
    af_start start = af_opinion_start(s->world, s->who, of);
    if (af_tie(s->world, s->who, of) || !start.their_group || start.their_group == of ||
        sign * start.opinion < MARKED)
        return NULL;
    return AF_TERM(s->voice,
                   af_is_member(s->world, start.their_group, s->who) ? "regard.fellow"
                                                                     : "regard.group",
                   {"name", af_person(s->voice, of)},
                   {"group", af_person_by_name(s->voice, start.their_group)});
}

static const af_episode *deed_behind(const af_speech *s, const af_regard *regard)
{
    const af_history *history = &s->history;
    int sign = af_stance_sign(regard->stance);
    const af_episode *deed = af_history_reason(history, s->world, s->who, s->of, sign),
                     *death = regard->is_dead ? af_history_death(history, s->world, s->of) : NULL;
    if (death && (!deed || death->deed.actor == s->who))
        return death;
    if (regard->stance == AF_STANCE_VEXED)
        return af_history_latest_wrong(history, s->of);
    return deed || !regard->is_hearsay ? deed : af_history_weightiest(history, s->of);
}

static af_term *reason_term(const af_speech *s, const af_regard *regard)
{
    const af_episode *deed = deed_behind(s, regard);
    if (deed && regard->stance == AF_STANCE_MIXED)
        return af_contrast_term(s, af_history_reason(&s->history, s->world, s->who, s->of, 1),
                                deed);
    return deed              ? af_episode_term(s, deed)
           : regard->is_dead ? NULL
                             : group_term(s, s->of, af_stance_sign(regard->stance));
}

void af_say_in_a_line(af_speech *s, const char *of)
{
    af_regard regard = af_regard_of(s->world, s->who, s->of);
    af_ranking felt;
    af_feelings_to_tell(s, s->of, &felt);
    const af_feeling *feeling = felt.count ? felt.entries[0].feeling : NULL;
    af_term *felt_term = feeling ? af_feeling_term(s, feeling, felt.entries[0].weight) : NULL;
    if (feeling && regard.stance == AF_STANCE_INDIFFERENT &&
        feeling->emotion != AF_EMOTION_DISTRESS && feeling->emotion != AF_EMOTION_JOY) {
        const af_episode *cause = af_history_cause(&s->history, feeling);
        af_say(s, 1, felt_term);
        if (cause)
            af_say_aside(s, 0.8, af_episode_term(s, cause));
        return;
    }
    af_say(s, 1, stance_term(s, s->of, of, regard.stance));
    const af_term *reason = regard.stance == AF_STANCE_STRANGER ? NULL : reason_term(s, &regard);
    if (reason)
        af_say_aside(s, 0.8, reason);
}

static const char *bearing_toward(const af_regard *regard)
{
    switch (regard->stance) {
    case AF_STANCE_MOURNING:
    case AF_STANCE_PINING:
        return "sad";
    case AF_STANCE_HOSTILE:
    case AF_STANCE_LOATHING:
    case AF_STANCE_UNFORGIVING:
        return "hostile";
    case AF_STANCE_LOYAL:
        return "glad";
    default: {
        int sign = regard->is_dead ? 0 : af_stance_sign(regard->stance);
        return sign > 0 ? "glad" : sign < 0 ? "wary" : "calm";
    }
    }
}

static const char *bearing_alone(const af_speech *s)
{
    static const char *const words[] = {
        [AF_DEMEANOUR_CALM] = "calm",         [AF_DEMEANOUR_CONTENT] = "calm",
        [AF_DEMEANOUR_CHEERFUL] = "glad",     [AF_DEMEANOUR_ELATED] = "glad",
        [AF_DEMEANOUR_SAD] = "sad",           [AF_DEMEANOUR_MISERABLE] = "sad",
        [AF_DEMEANOUR_UNEASY] = "wary",       [AF_DEMEANOUR_FRIGHTENED] = "wary",
        [AF_DEMEANOUR_IRRITABLE] = "hostile", [AF_DEMEANOUR_FURIOUS] = "hostile"};
    return words[af_state_of(s->world, s->who, &(af_state_options){.detail = AF_DETAIL_BRIEF},
                             s->arena)
                     ->demeanour];
}

bool af_say_for_the_mute(af_speech *s, const char *of)
{
    bool is_dead = af_is_dead(s->world, s->who);
    if (!is_dead && af_focus_of(s->world, 0, s->who) != AF_FOCUS_ANIMAL)
        return false;
    const af_term *name = NULL;
    const char *bearing = "dead";
    if (!is_dead && s->of && s->of != s->who) {
        af_regard regard = af_regard_of(s->world, s->who, s->of);
        bearing = bearing_toward(&regard);
        name = s->of == AF_STRANGER ? af_person_called(s->voice, of)
                                    : af_person_by_name(s->voice, s->of);
    } else if (!is_dead) {
        bearing = bearing_alone(s);
    }
    AF_SAY(s, 1, AF_KEY(s, "mute.%s", bearing), {"who", af_name_term(s->voice, s->who)},
           {"name", name});
    return true;
}

void af_say_anger(af_speech *s, af_name of, const af_term *name, af_stance said, double importance)
{
    af_anger anger = af_anger_toward(s->world, s->who, of);
    bool is_settled =
        anger.grudge == AF_GRUDGE_HATE &&
        (said == AF_STANCE_LOATHING || said == AF_STANCE_PINING || af_stance_sign(said) > 0);
    bool is_evident = said == AF_STANCE_VEXED || (said != AF_STANCE_INDIFFERENT && anger.shown &&
                                                  anger.temper == AF_TEMPER_ANGRY);
    const struct {
        bool holds;
        double share;
        const char *key;
    } rows[] = {
        {anger.grudge && !is_settled, 0.9, AF_KEY(s, "grudge.%s", AF_WORD(grudge, anger.grudge))},
        {anger.temper != AF_TEMPER_CALM && !is_evident, 1,
         AF_KEY(s, "temper.%s", AF_WORD(temper, anger.temper))},
        {s->is_long && anger.shown, 0.75, AF_KEY(s, "shown.%u", anger.shown)},
        {s->is_long && anger.shown < anger.level, 0.7, "shown.less"},
    };
    for (size_t i = 0; i < AF_COUNT(rows); i++)
        if (rows[i].holds)
            AF_SAY(s, rows[i].share * importance, rows[i].key, {"name", name},
                   {"them", af_pronoun(s->voice, of)});
}

/* Only what the stance leaves open. */
static void say_readings(af_speech *s, const af_regard *regard, const AfRelationship *is)
{
    int sign = af_stance_sign(regard->stance);
    bool is_plain = regard->stance == AF_STANCE_UNFORGIVING || regard->stance == AF_STANCE_LOATHING;
    bool is_wary = regard->stance != AF_STANCE_AFRAID && af_threat(s->world, s->who, s->of) >= WARY;
    const struct {
        bool holds;
        const char *key;
    } rows[] = {
        {is->trust >= MARKED && sign >= 0 && !is_wary && !*is->tie, "regard.trust"},
        {is->trust <= -MARKED && !is_plain && !is_wary, "regard.distrust"},
        {is_wary, "regard.wary"},
        {is->respect >= MARKED && sign >= 0 && !*is->tie, "regard.respect"},
        {is->attraction >= MARKED, "regard.attraction"},
    };
    for (size_t i = 0; i < AF_COUNT(rows); i++)
        if (rows[i].holds)
            AF_SAY(s, 0.55, rows[i].key, {"name", af_person(s->voice, s->of)});
}

static AfAcquaintance *say_person(af_speech *s, af_name of, const char *text, double importance)
{
    af_regard regard = af_regard_of(s->world, s->who, of);
    const AfCharacterState *state = af_state_of(
        s->world, s->who, &(af_state_options){.toward = of, .detail = AF_DETAIL_LEVELS}, s->arena);
    AfAcquaintance *data = AF_NEW(s->arena, acquaintance);
    data->name = of == AF_STRANGER ? (char *)text : af_text(s->world, of);
    if (of != AF_STRANGER) {
        af_known_label known = af_label_known_to(s->world, s->who, of);
        const char *label = known.text;
        data->label = label ? (char *)label : data->label;
        data->pronouns = known.pronouns;
    }
    data->dead = regard.is_dead;
    data->hearsay = regard.is_hearsay;
    data->stance = (char *)af_stance_word(regard.stance);
    data->opinion = state->opinion;
    data->relationship = state->relationship;
    data->anger = state->anger;

    af_speech_new_line(s);
    size_t first = s->remarks.count;
    af_say(s, importance, stance_term(s, of, text, regard.stance));
    if (regard.stance != AF_STANCE_STRANGER && !regard.is_dead) {
        const af_term *group = group_term(s, of, regard.opinion < 0 ? -1 : 1);
        if (group)
            af_say_aside(s, 0.5, group);
        if (of == s->of)
            say_readings(s, &regard, state->relationship);
        af_say_anger(s, of, af_person(s->voice, of), regard.stance, 0.95 * importance);
    }
    data->text = af_speech_since(s, first);
    af_say_history(s, of, of == s->of ? DEEDS_OF_ONE : DEEDS_OF_EACH, importance, data);
    return data;
}

/* Takes the one who matters most out of the state's opinions. 0 if nobody matters much. */
static af_name take_foremost(const af_speech *s, AfOpinion **opinions, size_t count)
{
    size_t best = count;
    af_name foremost = 0;
    double most = MATTERS;
    for (size_t i = 0; i < count; i++) {
        if (!opinions[i])
            continue;
        af_name of = af_name_find(&s->world->names, opinions[i]->of);
        const af_episode *deed = af_history_weightiest(&s->history, of);
        double weight = fabsf(opinions[i]->opinion) + (deed ? deed->deed.weight : 0);
        if (weight > most) {
            best = i;
            foremost = of;
            most = weight;
        }
    }
    if (best < count)
        opinions[best] = NULL;
    return foremost;
}

void af_say_people(af_speech *s, const char *of, const AfCharacterState *state, AfDescription *data)
{
    if (s->of && s->of != s->who) {
        AF_APPEND(s->arena, data, people) = say_person(s, s->of, of, 0.95);
        return;
    }
    AfOpinion **left = af_arena_copy(s->arena, state->opinions, state->n_opinions * sizeof(void *));
    af_name next;
    for (int i = 0; i < PEOPLE_TOLD && (next = take_foremost(s, left, state->n_opinions)); i++)
        AF_APPEND(s->arena, data, people) =
            say_person(s, next, af_text(s->world, next), 0.7 - 0.05 * i);
}
