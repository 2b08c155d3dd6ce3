#include "core/read/description.h"

#include <math.h>
#include <string.h>

#include "core/model/gravity.h"
#include "core/read/description_memories.h"
#include "core/read/recollection.h"
#include "core/read/state.h"
#include "core/rules/anger/temper.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/ties.h"
#include "core/world/cast.h"
#include "core/world/secrets.h"

/* These figures, and each importance below, are our own. */
#define SOMEWHAT 0.2f
#define VERY 0.6f
#define WARY 40
enum { FEELINGS_IN_SHORT = 3, FEELINGS_TOLD = 6, GOALS_TOLD = 6, OPINIONS_TOLD = 4 };

enum {
    FOR_OTHERS = AF_BIT(AF_EMOTION_HAPPY_FOR) | AF_BIT(AF_EMOTION_PITY) |
                 AF_BIT(AF_EMOTION_LIKING) | AF_BIT(AF_EMOTION_DISLIKING) |
                 AF_BIT(AF_EMOTION_ADMIRATION) | AF_BIT(AF_EMOTION_LOVE),
    TOWARD_OTHERS = AF_BIT(AF_EMOTION_GLOATING) | AF_BIT(AF_EMOTION_RESENTMENT) |
                    AF_BIT(AF_EMOTION_REPROACH) | AF_BIT(AF_EMOTION_GRATITUDE) |
                    AF_BIT(AF_EMOTION_ANGER) | AF_BIT(AF_EMOTION_HATE) |
                    AF_BIT(AF_EMOTION_JEALOUSY),
};

static void say_personality(af_speech *s, const af_traits *traits)
{
    af_say(s, AF_TOPIC_SELF, 1,
           AF_PHRASE(s, "identity", "name", af_speech_name(s, af_text(s->world, s->who))));
    for (int i = 0; i < AF_TRAITS; i++) {
        float size = fabsf(traits->trait[i]);
        const char *key = AF_KEY(s, "trait.%s.%s", af_personality__descriptor.fields[i].name,
                                 traits->trait[i] < 0 ? "low" : "high");
        if (size >= SOMEWHAT)
            af_say(s, AF_TOPIC_SELF, 0.35 + 0.3 * size,
                   AF_PHRASE(s, size >= VERY ? "trait.very" : "trait.somewhat", "trait",
                             AF_PHRASE(s, key, NULL)));
    }
}

static void say_mood(af_speech *s, const AfCharacterState *state)
{
    if (state->condition != AF_CONDITION_WELL)
        af_say(s, AF_TOPIC_MOOD, 0.85,
               AF_PHRASE(s, AF_KEY(s, "condition.%s", AF_WORD(condition, state->condition)), NULL));
    const char *mood = AF_PHRASE(s, AF_KEY(s, "mood.%s", AF_WORD(mood, state->mood)), NULL);
    if (state->mood_strength)
        mood = AF_PHRASE(s, AF_KEY(s, "mood.%s", AF_WORD(mood_strength, state->mood_strength)),
                         "mood", mood);
    af_say(s, AF_TOPIC_MOOD, 0.35 + 0.15 * state->mood_strength, mood);
}

static const char *feeling_words(const af_speech *s, const af_feeling *feeling)
{
    const char *emotion = af_speech_emotion(s, feeling->emotion);
    af_name toward = af_feeling_toward(feeling);
    uint32_t kind = AF_BIT(feeling->emotion);
    if (!toward || (toward == s->who && !(kind & (FOR_OTHERS | TOWARD_OTHERS))))
        return emotion;
    return AF_PHRASE(s,
                     toward == s->who                               ? "aimed.self"
                     : kind & FOR_OTHERS || af_is_mourning(feeling) ? "aimed.for"
                     : kind & TOWARD_OTHERS                         ? "aimed.toward"
                                                                    : "aimed.because",
                     "emotion", emotion, "name", af_speech_name(s, af_text(s->world, toward)));
}

static bool repeats_a_stronger(const af_ranking *ranking, size_t at)
{
    const af_feeling *feeling = ranking->entries[at].feeling;
    while (at-- > 0)
        if (ranking->entries[at].feeling->emotion == feeling->emotion &&
            af_feeling_toward(ranking->entries[at].feeling) == af_feeling_toward(feeling))
            return true;
    return false;
}

/* Returns how many it has told of. */
static size_t say_feelings(af_speech *s, af_topic topic, af_name toward)
{
    af_ranking ranking;
    af_rank_live(&ranking, af_character_find(s->world, s->who), toward, s->world->header.now_ms);
    bool has_told_concern = false;
    size_t told = 0, most = s->is_long ? FEELINGS_TOLD : FEELINGS_IN_SHORT;
    for (size_t i = 0; i < ranking.count && told < most; i++) {
        const af_feeling *feeling = ranking.entries[i].feeling;
        double intensity = ranking.entries[i].weight;
        if (intensity < AF_NOTICEABLE || repeats_a_stronger(&ranking, i))
            continue;
        told++;
        af_say(s, topic, 0.5 + 0.35 * intensity,
               AF_PHRASE(s, af_speech_rating(s, "feeling", 100 * intensity), "feeling",
                         feeling_words(s, feeling)));
        if (s->is_long && feeling->cause)
            af_say_aside(s, 0.5,
                         AF_PHRASE(s, "feeling.cause", "cause",
                                   af_speech_word(s, af_text(s->world, feeling->cause))));
        if (feeling->is_concern && !has_told_concern)
            af_say_aside(s, 0.6, AF_PHRASE(s, "feeling.stays", NULL));
        has_told_concern |= feeling->is_concern;
    }
    return told;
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

static void say_goals(af_speech *s, AfCharacterState *state)
{
    if (state->n_goals)
        qsort(state->goals, state->n_goals, sizeof *state->goals, most_important_first);
    for (size_t i = 0; i < state->n_goals && i < GOALS_TOLD; i++) {
        const AfGoalState *goal = state->goals[i];
        const char *key = goal->loss == 0  ? "want.met"
                          : goal->loss < 1 ? "want.unmet"
                                           : "want.lost";
        af_say(s, AF_TOPIC_GOALS, goal_importance(goal),
               AF_PHRASE(s, key, "goal", af_speech_word(s, goal->name)));
    }
}

static void say_of(af_speech *s, double importance, const char *key, const char *name)
{
    af_say(s, AF_TOPIC_OPINIONS, importance,
           AF_PHRASE(s, key, "name", af_speech_name(s, name), "them", af_speech_pronoun(s, name)));
}

static void say_anger(af_speech *s, af_name of, double importance)
{
    af_anger anger = af_anger_toward(s->world, s->who, of);
    const char *name = af_text(s->world, of);
    if (anger.grudge)
        say_of(s, 0.9 * importance, AF_KEY(s, "grudge.%s", AF_WORD(grudge, anger.grudge)), name);
    if (anger.temper != AF_TEMPER_CALM)
        say_of(s, importance, AF_KEY(s, "temper.%s", AF_WORD(temper, anger.temper)), name);
    if (s->is_long && anger.shown)
        say_of(s, 0.75 * importance, AF_KEY(s, "shown.%u", anger.shown), name);
    if (s->is_long && anger.shown < anger.level)
        say_of(s, 0.7 * importance, "shown.less", name);
}

static bool is_known(const af_speech *s)
{
    if (s->of == AF_STRANGER)
        return false;
    const af_character *character = af_character_find(s->world, s->who);
    af_start start = af_opinion_start(s->world, s->who, s->of);
    af_ranking felt;
    af_rank_live(&felt, character, s->of, s->world->header.now_ms);
    return felt.count || start.own_group || start.their_group || af_tie(s->world, s->who, s->of) ||
           af_ratings_find(&af_profile_of(s->world, character)->attitudes.opinions, s->of) ||
           af_bond_find(s->world, s->who, s->of) || af_memory_count(s->world, s->who, s->of) ||
           af_opinion(s->world, s->who, s->of) != 0 ||
           af_anger_toward(s->world, s->who, s->of).grudge;
}

/* A grave wrong of theirs rules out any liking. */
static bool is_unforgiven(const af_speech *s)
{
    af_evidence all = af_opinion_evidence(s->world, s->who, s->of);
    return af_ceiling(af_constants_of(s->world), all.hold, all.against) <= 0;
}

static void say_tie(af_speech *s, af_name of, double importance)
{
    const af_tie_kind *tie = af_tie(s->world, s->who, of);
    if (tie)
        af_say(s, AF_TOPIC_OPINIONS, importance,
               AF_PHRASE(s, AF_KEY(s, "tie.%s", tie->is_built_in ? tie->name : "other"), "name",
                         af_speech_name(s, af_text(s->world, of)), "tie",
                         af_speech_word(s, tie->name)));
}

static void say_opinion(af_speech *s, const char *name)
{
    if (!is_known(s)) {
        say_of(s, 0.95, "stranger", name);
        return;
    }
    say_tie(s, s->of, 0.92);
    af_rated rated = af_rate(s->world, s->who, s->of);
    say_of(s, 0.95, af_speech_rating(s, "liking", rated.liking), name);
    bool unforgiven = is_unforgiven(s);
    if (unforgiven) /* Beside that, nobody talks of being helped or of feeling safe. */
        say_of(s, 0.9, "unforgiven", name);
    else
        say_of(s, 0.2 + fabs(rated.usefulness - 50) / 125,
               af_speech_rating(s, "usefulness", rated.usefulness), name);
    /* A little danger is enough not to feel safe, so the words rise sooner than the rating. */
    double unease = 10 * sqrt(rated.threat);
    if (!unforgiven || unease >= WARY)
        say_of(s, 0.2 + unease / 160, af_speech_rating(s, "threat", unease), name);
    say_anger(s, s->of, 0.9);
}

static void say_strongest_opinions(af_speech *s, const AfCharacterState *state)
{
    for (size_t i = 0; i < state->n_opinions && i < OPINIONS_TOLD; i++) {
        const char *name = state->opinions[i]->of;
        af_name of = af_name_find(&s->world->names, name);
        say_tie(s, of, 0.6);
        say_of(s, 0.2 + 0.4 * fabsf(state->opinions[i]->opinion),
               af_speech_rating(s, "liking", af_rate(s->world, s->who, of).liking), name);
        say_anger(s, of, 0.7);
    }
}

static void say_in_short(af_speech *s, const char *of)
{
    if (s->of == s->who) {
        if (!say_feelings(s, AF_TOPIC_FEELINGS, s->who))
            af_say(s, AF_TOPIC_FEELINGS, 1, AF_PHRASE(s, "feeling.none.self", NULL));
    } else if (s->of) {
        say_opinion(s, of);
        say_feelings(s, AF_TOPIC_OPINIONS, s->of);
    } else {
        if (!say_feelings(s, AF_TOPIC_MOOD, 0))
            af_say(s, AF_TOPIC_MOOD, 0.3, AF_PHRASE(s, "feeling.none", NULL));
        say_mood(s, af_state_of(s->world, s->who, &(af_state_options){.detail = AF_DETAIL_BRIEF},
                                s->arena));
    }
}

static void say_at_length(af_speech *s, const char *of)
{
    AfCharacterState *state =
        af_state_of(s->world, s->who, &(af_state_options){.detail = AF_DETAIL_FULL}, s->arena);
    say_personality(s, &af_character_find(s->world, s->who)->traits);
    say_mood(s, state);
    if (!say_feelings(s, AF_TOPIC_FEELINGS, 0))
        af_say(s, AF_TOPIC_FEELINGS, 0.3, AF_PHRASE(s, "feeling.none", NULL));
    say_goals(s, state);
    if (s->of && s->of != s->who)
        say_opinion(s, of);
    else
        say_strongest_opinions(s, state);
    af_say_memories(s);
}

AfDescription *af_describe(af_world *world, af_name who, const char *of, const AfDescribe *asked,
                           af_arena *arena)
{
    af_arena scratch = {0}; /* A batch would otherwise keep every memory of every character. */
    af_speech speech = {world, who, af_known_as(world, who, af_name_or_stranger(world, of)),
                        asked->long_form, .arena = &scratch};
    (asked->long_form ? say_at_length : say_in_short)(&speech, of);
    AfDescription *description =
        af_arena_clone(arena, &af_speech_end(&speech, asked->max_bytes)->base);
    af_arena_free(&scratch);
    return description;
}
