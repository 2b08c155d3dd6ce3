#include "core/read/describe/ratings.h"

#include <math.h>
#include <string.h>

#include "core/read/describe/others.h"
#include "core/read/describe/rated_memories.h"
#include "core/read/describe/self.h"
#include "core/read/describe/stance.h"
#include "core/rules/anger/temper.h"
#include "core/rules/memory/ties.h"

/* After the paper. The slack keeps a membership of 0.2 from rounding below it. */
#define SURE_FROM (0.9 - 1e-6)
#define RUNNER_UP_FROM (0.2 - 1e-6)

/* These figures, and each importance below, are our own. */
#define WARY 40
enum { FEELINGS_IN_SHORT = 3, FEELINGS_TOLD = 6, OPINIONS_TOLD = 4 };

/* `starts` ends with NULL. */
static bool gives_any(const af_phrases *phrases, const char *const *starts)
{
    for (; *starts; starts++)
        for (size_t i = 0; i < phrases->count; i++)
            if (!strncmp(phrases->items[i].key, *starts, strlen(*starts)))
                return true;
    return false;
}

bool af_prefers_ratings(const af_phrases *phrases)
{
    static const char *const rated[] = {"liking.",     "usefulness.", "threat.",      "aimed.",
                                        "feeling.low", "feeling.mid", "feeling.high", "mood.",
                                        "memory.did",  "memory.seen", "memory.heard", NULL},
                             *const spoken[] = {"stance.",  "feel.", "demeanour.",
                                                "concern.", "told.", NULL};
    return gives_any(phrases, rated) && !gives_any(phrases, spoken);
}

/* The key for a rating from 0 to 100, such as "liking.low.hedged". */
static const char *rating_key(const af_speech *s, const char *subject, double rating)
{
    static const char *const sets[] = {"low", "mid", "high"};
    af_memberships is = af_fuzzify(rating, &(af_traits){0});
    int outer = is.of[AF_LOW] > is.of[AF_HIGH] ? AF_LOW : AF_HIGH;
    int first = is.of[outer] > is.of[AF_MID] ? outer : AF_MID,
        second = first == AF_MID ? outer : AF_MID;
    if (is.of[first] >= SURE_FROM)
        return AF_KEY(s, "%s.%s", subject, sets[first]);
    return AF_KEY(s, "%s.%s.%s", subject, sets[first],
                  is.of[second] >= RUNNER_UP_FROM ? sets[second] : "hedged");
}

static void say_mood(af_speech *s, const AfCharacterState *state)
{
    if (state->condition != AF_CONDITION_WELL)
        AF_SAY(s, 0.85, AF_KEY(s, "condition.%s", AF_WORD(condition, state->condition)));
    af_term *mood = AF_TERM(s->voice, AF_KEY(s, "mood.%s", AF_WORD(mood, state->mood)));
    if (state->mood_strength)
        mood = AF_TERM(s->voice, AF_KEY(s, "mood.%s", AF_WORD(mood_strength, state->mood_strength)),
                       {"mood", mood});
    af_say(s, 0.35 + 0.15 * state->mood_strength, mood);
}

static af_term *feeling_words(const af_speech *s, const af_feeling *feeling)
{
    af_term *emotion = af_emotion_word(s->voice, feeling->emotion);
    af_name toward = af_feeling_toward(feeling);
    const char *aim = af_aim_of(feeling);
    if (!toward || (toward == s->who && (!aim || af_is_mourning(feeling))))
        return emotion;
    return AF_TERM(s->voice,
                   AF_KEY(s, "aimed.%s",
                          toward == s->who ? "self"
                          : aim            ? aim
                                           : "because"),
                   {"emotion", emotion}, {"name", af_person_by_name(s->voice, toward)});
}

/* For a language that has no noun for each act. NULL unless a deed caused it. */
static af_term *deed_behind(const af_speech *s, const af_feeling *feeling)
{
    const af_episode *episode = af_history_cause(&s->history, feeling);
    af_cause cause = af_feeling_cause(feeling);
    af_deed_told deed = episode
                            ? af_deed_in(s->voice, s->who, episode->deed.actor, episode->deed.trace)
                            : (af_deed_told){cause.name, .actor = cause.by};
    return episode || cause.is_act ? af_clause(s->voice, &deed) : NULL;
}

/* Returns how many it has told of. */
static size_t say_feelings(af_speech *s, af_name toward)
{
    af_ranking ranking;
    af_feelings_to_tell(s, toward, &ranking);
    bool has_told_concern = false;
    size_t count =
        AF_LESSER(ranking.count, (size_t)(s->is_long ? FEELINGS_TOLD : FEELINGS_IN_SHORT));
    for (size_t i = 0; i < count; i++) {
        const af_feeling *feeling = ranking.entries[i].feeling;
        double intensity = ranking.entries[i].weight;
        AF_SAY(s, 0.5 + 0.35 * intensity, rating_key(s, "feeling", 100 * intensity),
               {"feeling", feeling_words(s, feeling)});
        if (s->is_long && feeling->cause)
            AF_SAY_ASIDE(s, 0.5, "feeling.cause", {"deed", deed_behind(s, feeling)},
                         {"cause", af_word_for(s->voice, af_text(s->world, feeling->cause))});
        if (feeling->is_concern && !has_told_concern)
            AF_SAY_ASIDE(s, 0.6, "feeling.stays");
        has_told_concern |= feeling->is_concern;
    }
    return count;
}

static void say_of(af_speech *s, double importance, const char *key, af_name of)
{
    AF_SAY(s, importance, key, {"name", af_person_by_name(s->voice, of)},
           {"them", af_pronoun(s->voice, of)});
}

static void say_tie(af_speech *s, af_name of, double importance)
{
    const af_tie_kind *tie = af_tie(s->world, s->who, of);
    if (tie)
        AF_SAY(s, importance, AF_KEY(s, "tie.%s", tie->is_built_in ? tie->name : "other"),
               {"name", af_person_by_name(s->voice, of)}, {"tie", af_tie_word(s->voice, of)});
}

static void say_opinion(af_speech *s, const char *name)
{
    af_regard regard = af_regard_of(s->world, s->who, s->of);
    if (regard.stance == AF_STANCE_STRANGER) {
        AF_SAY(s, 0.95, "stranger", {"name", af_person_called(s->voice, name)});
        return;
    }
    say_tie(s, s->of, 0.92);
    af_rated rated = af_rate(s->world, s->who, s->of);
    say_of(s, 0.95, rating_key(s, "liking", rated.liking), s->of);
    bool unforgiven = af_is_unforgiven(s->world, s->who, s->of);
    if (unforgiven) /* Beside that, nobody talks of being helped or of feeling safe. */
        say_of(s, 0.9, "unforgiven", s->of);
    if (regard.is_dead)
        return;
    if (!unforgiven)
        say_of(s, 0.2 + fabs(rated.usefulness - 50) / 125,
               rating_key(s, "usefulness", rated.usefulness), s->of);
    /* A little danger is enough not to feel safe, so the words rise sooner than the rating. */
    double unease = 10 * sqrt(rated.threat);
    if (!unforgiven || unease >= WARY)
        say_of(s, 0.2 + unease / 160, rating_key(s, "threat", unease), s->of);
    af_say_anger(s, s->of, af_person_by_name(s->voice, s->of), AF_STANCE_INDIFFERENT, 0.9);
}

static void say_strongest_opinions(af_speech *s, const AfCharacterState *state)
{
    for (size_t i = 0; i < state->n_opinions && i < OPINIONS_TOLD; i++) {
        af_name of = af_name_find(&s->world->names, state->opinions[i]->of);
        say_tie(s, of, 0.6);
        say_of(s, 0.2 + 0.4 * fabsf(state->opinions[i]->opinion),
               rating_key(s, "liking", af_rate(s->world, s->who, of).liking), of);
        af_say_anger(s, of, af_person_by_name(s->voice, of), AF_STANCE_INDIFFERENT, 0.7);
    }
}

void af_rate_in_short(af_speech *s, const char *of)
{
    if (s->of == s->who) {
        if (!say_feelings(s, s->who))
            AF_SAY(s, 1, "feeling.none.self");
    } else if (s->of) {
        say_opinion(s, of);
        say_feelings(s, s->of);
    } else {
        if (!say_feelings(s, 0))
            AF_SAY(s, 0.3, "feeling.none");
        say_mood(s, af_state_of(s->world, s->who, &(af_state_options){.detail = AF_DETAIL_BRIEF},
                                s->arena));
    }
}

void af_rate_at_length(af_speech *s, const char *of, AfCharacterState *state)
{
    af_speech_new_line(s);
    say_mood(s, state);
    af_speech_new_line(s);
    if (!say_feelings(s, 0))
        AF_SAY(s, 0.3, "feeling.none");
    af_speech_new_line(s);
    af_say_goals(s, state);
    af_speech_new_line(s);
    if (s->of && s->of != s->who)
        say_opinion(s, of);
    else
        say_strongest_opinions(s, state);
    af_speech_new_line(s);
    af_say_rated_memories(s);
}
