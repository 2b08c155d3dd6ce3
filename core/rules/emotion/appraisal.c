#include "core/rules/emotion/appraisal.h"

#include <assert.h>
#include <math.h>

#include "core/rules/emotion/concerns.h"
#include "core/rules/emotion/condition.h"

static const uint8_t emotion_of[AF_TAG_END] = {
    [AF_TAG_GOOD_EVENT] = AF_EMOTION_JOY,
    [AF_TAG_BAD_EVENT] = AF_EMOTION_DISTRESS,
    [AF_TAG_GOOD_EVENT_FOR_GOOD_OTHER] = AF_EMOTION_HAPPY_FOR,
    [AF_TAG_BAD_EVENT_FOR_GOOD_OTHER] = AF_EMOTION_PITY,
    [AF_TAG_GOOD_EVENT_FOR_BAD_OTHER] = AF_EMOTION_RESENTMENT,
    [AF_TAG_BAD_EVENT_FOR_BAD_OTHER] = AF_EMOTION_GLOATING,
    [AF_TAG_GOOD_LIKELY_FUTURE_EVENT] = AF_EMOTION_HOPE,
    [AF_TAG_GOOD_UNLIKELY_FUTURE_EVENT] = AF_EMOTION_HOPE,
    [AF_TAG_BAD_LIKELY_FUTURE_EVENT] = AF_EMOTION_FEAR,
    [AF_TAG_BAD_UNLIKELY_FUTURE_EVENT] = AF_EMOTION_FEAR,
    [AF_TAG_GOOD_ACT_SELF] = AF_EMOTION_PRIDE,
    [AF_TAG_BAD_ACT_SELF] = AF_EMOTION_SHAME,
    [AF_TAG_GOOD_ACT_OTHER] = AF_EMOTION_ADMIRATION,
    [AF_TAG_BAD_ACT_OTHER] = AF_EMOTION_REPROACH,
    [AF_TAG_NICE_THING] = AF_EMOTION_LIKING,
    [AF_TAG_NASTY_THING] = AF_EMOTION_DISLIKING,
};

static const struct {
    AfTag tag;
    AfEmotion awaited, emotion;
} outcomes[] = {
    {AF_TAG_EVENT_CONFIRMED, AF_EMOTION_HOPE, AF_EMOTION_SATISFACTION},
    {AF_TAG_EVENT_CONFIRMED, AF_EMOTION_FEAR, AF_EMOTION_FEARS_CONFIRMED},
    {AF_TAG_EVENT_DISCONFIRMED, AF_EMOTION_HOPE, AF_EMOTION_DISAPPOINTMENT},
    {AF_TAG_EVENT_DISCONFIRMED, AF_EMOTION_FEAR, AF_EMOTION_RELIEF},
};

/* After Ortony, Clore and Collins (1988); tried in this order. The second part names someone. */
static const struct {
    AfEmotion parts[2], emotion;
} compounds[] = {
    {{AF_EMOTION_JOY, AF_EMOTION_PRIDE}, AF_EMOTION_GRATIFICATION},
    {{AF_EMOTION_JOY, AF_EMOTION_ADMIRATION}, AF_EMOTION_GRATITUDE},
    {{AF_EMOTION_DISTRESS, AF_EMOTION_SHAME}, AF_EMOTION_REMORSE},
    {{AF_EMOTION_DISTRESS, AF_EMOTION_REPROACH}, AF_EMOTION_ANGER},
    {{AF_EMOTION_LIKING, AF_EMOTION_ADMIRATION}, AF_EMOTION_LOVE},
    {{AF_EMOTION_DISLIKING, AF_EMOTION_REPROACH}, AF_EMOTION_HATE},
};

enum {
    OUTCOME_TAGS = AF_BIT(AF_TAG_EVENT_CONFIRMED) | AF_BIT(AF_TAG_EVENT_DISCONFIRMED),
    EVENTS = AF_BIT(AF_EMOTION_JOY) | AF_BIT(AF_EMOTION_DISTRESS),
    FIRST_PARTS = EVENTS | AF_BIT(AF_EMOTION_LIKING) | AF_BIT(AF_EMOTION_DISLIKING),
    AWAITING = AF_BIT(AF_EMOTION_HOPE) | AF_BIT(AF_EMOTION_FEAR),
    ABOUT_OTHER = AF_BIT(AF_EMOTION_HAPPY_FOR) | AF_BIT(AF_EMOTION_PITY) |
                  AF_BIT(AF_EMOTION_RESENTMENT) | AF_BIT(AF_EMOTION_GLOATING),
    ABOUT_SELF = AF_BIT(AF_EMOTION_PRIDE) | AF_BIT(AF_EMOTION_SHAME),
};

void af_appraisal_add(af_appraisal *appraisal, AfTag kind, double strength)
{
    if (strength > (appraisal->kinds & AF_BIT(kind) ? appraisal->strength[kind] : 0)) {
        appraisal->kinds |= AF_BIT(kind);
        appraisal->strength[kind] = AF_LESSER(strength, 1);
    }
}

void af_appraisal_add_tags(af_appraisal *appraisal, const af_tags *tags, const af_profile *profile,
                           double intensity)
{
    AF_EACH_BIT (tag, tags->own)
        af_appraisal_add(appraisal, tag, profile->tag_strength[tag] * intensity);
    AF_EACH_BIT (tag, tags->given)
        af_appraisal_add(appraisal, tag, tags->strength[tag] * intensity);
}

static inline void add_signed(af_appraisal *appraisal, double amount, AfTag good, AfTag bad)
{
    af_appraisal_add(appraisal, amount > 0 ? good : bad, fabs(amount));
}

void af_appraisal_add_event(af_appraisal *appraisal, double desirability)
{
    add_signed(appraisal, desirability, AF_TAG_GOOD_EVENT, AF_TAG_BAD_EVENT);
}

void af_appraisal_add_prospect(af_appraisal *appraisal, double desirability)
{
    add_signed(appraisal, desirability, AF_TAG_GOOD_LIKELY_FUTURE_EVENT,
               AF_TAG_BAD_LIKELY_FUTURE_EVENT);
}

void af_appraisal_add_fortune(af_appraisal *appraisal, double desirability, double liking)
{
    if (liking > 0)
        add_signed(appraisal, desirability * liking, AF_TAG_GOOD_EVENT_FOR_GOOD_OTHER,
                   AF_TAG_BAD_EVENT_FOR_GOOD_OTHER);
    else
        add_signed(appraisal, desirability * -liking, AF_TAG_GOOD_EVENT_FOR_BAD_OTHER,
                   AF_TAG_BAD_EVENT_FOR_BAD_OTHER);
}

void af_appraisal_add_action(af_appraisal *appraisal, double praiseworthiness, bool is_own)
{
    if (is_own)
        add_signed(appraisal, praiseworthiness, AF_TAG_GOOD_ACT_SELF, AF_TAG_BAD_ACT_SELF);
    else
        add_signed(appraisal, praiseworthiness, AF_TAG_GOOD_ACT_OTHER, AF_TAG_BAD_ACT_OTHER);
}

void af_appraisal_add_thing(af_appraisal *appraisal, double appeal)
{
    add_signed(appraisal, appeal, AF_TAG_NICE_THING, AF_TAG_NASTY_THING);
}

static inline double floor_of(const af_self *self, AfEmotion emotion)
{
    const af_nature *nature = &self->profile->nature;
    if (nature->baseline == 0)
        return 0;
    return af_clamp(nature->influence * af_trait_sum(emotion, &self->character->traits), 0,
                    nature->baseline);
}

/* One with no life, if the peak is not above the floor. */
static inline af_feeling new_feeling(const af_self *self, AfEmotion emotion, double peak,
                                     double floor, af_cause cause, af_name toward)
{
    const af_nature *nature = &self->profile->nature;
    double lifetime_ms = nature->lifetime_ms;
    if (emotion == AF_EMOTION_SURPRISE)
        lifetime_ms *= af_constants_of(self->world)->surprise_life;
    return (af_feeling){
        .onset_ms = self->now_ms,
        .life = peak > floor ? llrint((peak - floor) * lifetime_ms) : 0,
        .peak = (float)peak,
        .cause = cause.name,
        .by = cause.by,
        .toward = toward,
        .floor = lrint(floor * AF_FLOOR_SCALE),
        .emotion = emotion,
        .decay = nature->decay,
        .cause_is_act = cause.is_act,
    };
}

/* The strength of an appraisal, as personality and mood colour it. */
static inline af_feeling adjusted(const af_self *self, AfEmotion emotion, double x, af_cause cause,
                                  af_name toward)
{
    if (emotion == AF_EMOTION_ANGER && toward) /* Anger feeds itself. */
        x += self->profile->temper.escalation *
             af_anger_felt(self->character, toward, self->now_ms) * (1 - x);
    double influence = self->profile->nature.influence;
    double peak = x * (1 + influence * af_trait_sum(emotion, &self->character->traits)) +
                  af_clamp(influence * af_trait_sum(emotion, &self->mood_traits), -x / 2, x / 2);
    return new_feeling(self, emotion, AF_LESSER(peak, 1), floor_of(self, emotion), cause, toward);
}

static af_feeling *find_twin(const af_character *character, const af_feeling *feeling)
{
    af_cause cause = af_feeling_cause(feeling);
    af_feeling same = {.toward = feeling->emotion == AF_EMOTION_SENSATION ? 0 : UINT32_MAX,
                       .emotion = UINT8_MAX,
                       .is_prospect = true,
                       .is_concern = true};
    uint64_t mask = af_feeling_tail(&same), tail = af_feeling_tail(feeling) & mask;
    AF_EACH_FEELING (old, character)
        if ((af_feeling_tail(old) & mask) == tail && af_feeling_has_cause(old, cause))
            return old;
    return NULL;
}

/* False if an earlier episode is still the stronger. */
static bool feel_anew(af_self *self, const af_feeling *feeling)
{
    af_feeling *twin = find_twin(self->character, feeling);
    bool renews = twin && af_feeling_is_live(twin, self->now_ms);
    if (renews && feeling->peak <= af_live_intensity(twin, self->now_ms))
        return false;
    if (!feeling->life || self->world->definition->model.disabled & AF_BIT(feeling->emotion))
        return true;
    if (AF_BIT(feeling->emotion) & AF_LASTING_EMOTIONS)
        af_condition_notice(self, feeling);
    if (renews)
        af_self_replace(self, twin, feeling);
    else
        af_self_admit(self, feeling, twin);
    return true;
}

/* Most of what a character in a crowd feels is too weak to stay, and costs no search. */
static inline void feel(af_self *self, const af_feeling *feeling)
{
    if (!af_is_below_bar(self->character, feeling->peak) ||
        AF_BIT(feeling->emotion) & AF_LASTING_EMOTIONS)
        feel_anew(self, feeling);
}

static af_feeling *strongest_with_cause(const af_character *character, AfEmotion emotion,
                                        af_cause cause, int64_t now_ms)
{
    af_feeling *strongest = NULL;
    double most = 0;
    AF_EACH_FEELING_AT (feeling, character, af_passing_places(character)) {
        if (!af_feeling_has_cause(feeling, cause) || feeling->emotion != emotion)
            continue;
        double intensity = af_feeling_intensity(feeling, now_ms);
        if (intensity > most) {
            strongest = feeling;
            most = intensity;
        }
    }
    return strongest;
}

bool af_prospect_is_open(const af_character *character, const af_nature *nature,
                         const af_feeling *prospect, int64_t now_ms)
{
    return nature->prospects == AF_PROSPECTS_STAY_OPEN ||
           strongest_with_cause(character, prospect->emotion, af_feeling_cause(prospect), now_ms);
}

static void open_prospect(af_self *self, af_feeling prospect, double x, double odds)
{
    prospect.odds = (uint16_t)lrint(odds * AF_FLOOR_SCALE);
    prospect.peak = (float)x;
    prospect.life = 0;
    prospect.is_prospect = true;
    af_feeling *twin = find_twin(self->character, &prospect);
    if (twin) {
        af_self_replace(self, twin, &prospect);
        return;
    }
    af_feeling *oldest = NULL;
    size_t open = 0;
    AF_EACH_FEELING (old, self->character) {
        open += old->is_prospect;
        if (old->is_prospect && (!oldest || old->onset_ms < oldest->onset_ms))
            oldest = old;
    }
    if (open == AF_PROSPECTS_MAX)
        af_self_remove(self, oldest);
    af_self_trim(self);
    af_self_add(self, &prospect);
}

static af_feeling *find_prospect(const af_self *self, AfEmotion emotion, af_cause cause)
{
    AF_EACH_FEELING (prospect, self->character)
        if (prospect->is_prospect && prospect->emotion == emotion &&
            af_feeling_has_cause(prospect, cause))
            return prospect;
    return NULL;
}

typedef enum { PASSING, CONCERN } feeling_kind;

static void remove_twin(af_self *self, af_feeling like, feeling_kind kind)
{
    like.is_prospect = false;
    like.is_concern = kind == CONCERN;
    af_feeling *twin = find_twin(self->character, &like);
    if (twin)
        af_self_remove(self, twin);
}

/* By how unlikely the outcome was, and by how much hung on it. */
static void be_surprised(af_self *self, const af_feeling *prospect, bool came_about)
{
    if (!prospect->odds)
        return;
    double odds = (double)prospect->odds / AF_FLOOR_SCALE;
    double unlikeliness = came_about ? 1 - odds : odds, at_stake = prospect->peak / odds;
    af_raise(self, AF_EMOTION_SURPRISE,
             af_constants_of(self->world)->surprise * unlikeliness * at_stake, 0,
             af_feeling_cause(prospect), prospect->toward);
}

void af_prospects_drop(af_self *self, af_name cause)
{
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i];
        if (AF_BIT(feeling->emotion) & AWAITING && feeling->cause == cause)
            af_self_remove(self, feeling);
    }
}

static void resolve_prospects(af_self *self, const af_appraisal *appraisal, size_t outcome)
{
    af_names *names = &self->world->names;
    for (af_feeling *found;
         (found = find_prospect(self, outcomes[outcome].awaited, appraisal->cause));) {
        af_feeling prospect = *found;
        prospect.is_prospect = false;
        af_feeling *felt = find_twin(self->character, &prospect);
        double present = felt ? af_feeling_intensity(felt, self->now_ms) : 0;
        double x = appraisal->outcome_as_awaited
                       ? prospect.peak
                       : AF_GREATER(appraisal->strength[outcomes[outcome].tag], present);
        af_name by = af_name_hold(names, prospect.by),
                toward = af_name_hold(names, prospect.toward);
        af_self_remove(self, found);
        if (present > 0)
            remove_twin(self, prospect, PASSING);
        remove_twin(self, prospect, CONCERN);
        if (present > 0 || self->profile->nature.prospects == AF_PROSPECTS_STAY_OPEN) {
            af_feeling feeling =
                adjusted(self, outcomes[outcome].emotion, x, af_feeling_cause(&prospect), toward);
            feel(self, &feeling);
            be_surprised(self, &prospect, outcomes[outcome].tag == AF_TAG_EVENT_CONFIRMED);
        }
        af_name_release(names, by);
        af_name_release(names, toward);
    }
}

/* The feelings that one appraisal raises, before any is felt. */
typedef struct {
    uint32_t raised, joined;
    af_stirred strongest;
    af_feeling feelings[AF_EMOTION_END];
} stirring;

static void note_strongest(const af_self *self, stirring *stir, const af_feeling *feeling)
{
    if (feeling->life && feeling->peak > stir->strongest.peak &&
        !(self->world->definition->model.disabled & AF_BIT(feeling->emotion)))
        stir->strongest = (af_stirred){feeling->emotion, feeling->peak};
}

static af_feeling scaled(const af_self *self, const af_feeling *feeling, double factor)
{
    return new_feeling(self, feeling->emotion, af_feeling_intensity(feeling, self->now_ms) * factor,
                       (double)feeling->floor / AF_FLOOR_SCALE, af_feeling_cause(feeling),
                       feeling->toward);
}

/* The share `apart` of each new part stays as a feeling of its own. */
static void join_compound(af_self *self, stirring *stir, af_cause cause, size_t compound,
                          double apart)
{
    const AfEmotion *emotions = compounds[compound].parts;
    af_feeling *parts[2], *earlier = NULL;
    double x = 0;
    for (int i = 0; i < 2; i++) {
        if (stir->raised & AF_BIT(emotions[i])) {
            parts[i] = &stir->feelings[emotions[i]];
            x = AF_GREATER(x, parts[i]->peak);
        } else if (cause.name && (earlier = strongest_with_cause(self->character, emotions[i],
                                                                 cause, self->now_ms))) {
            parts[i] = earlier;
            x = AF_GREATER(x, af_feeling_intensity(earlier, self->now_ms));
        } else {
            return;
        }
    }
    for (int i = 0; i < 2; i++)
        if (apart > 0 && parts[i] != earlier)
            *parts[i] = scaled(self, parts[i], apart);
        else
            stir->joined |= AF_BIT(emotions[i]);
    af_name toward = af_name_hold(&self->world->names, parts[1]->toward);
    if (earlier)
        af_self_remove(self, earlier);
    af_feeling feeling =
        adjusted(self, compounds[compound].emotion, x * (1 - apart), cause, toward);
    note_strongest(self, stir, &feeling);
    feel(self, &feeling);
    af_name_release(&self->world->names, toward);
}

static void join_compounds(af_self *self, stirring *stir, const af_appraisal *appraisal,
                           uint32_t at_hand)
{
#pragma GCC unroll 6
    for (size_t i = 0; i < AF_COUNT(compounds); i++) {
        uint32_t parts = AF_BIT(compounds[i].parts[0]) | AF_BIT(compounds[i].parts[1]);
        double apart = parts & EVENTS ? appraisal->apart : 0;
        if ((at_hand & parts) == parts && stir->raised & parts && apart < 1)
            join_compound(self, stir, appraisal->cause, i, apart);
    }
}

static af_name target_of(const af_self *self, const af_appraisal *appraisal, AfEmotion emotion)
{
    if (AF_BIT(emotion) & ABOUT_SELF)
        return self->name;
    return AF_BIT(emotion) & ABOUT_OTHER ? appraisal->other : appraisal->toward;
}

static void stir_up(af_self *self, const af_appraisal *appraisal, stirring *stir)
{
    stir->raised = stir->joined = 0;
    stir->strongest = (af_stirred){0};
    AF_EACH_BIT (kind, appraisal->kinds & ~OUTCOME_TAGS) {
        AfEmotion emotion = emotion_of[kind];
        af_feeling *feeling = &stir->feelings[emotion];
        *feeling = adjusted(self, emotion, appraisal->strength[kind], appraisal->cause,
                            target_of(self, appraisal, emotion));
        if (!(AF_BIT(emotion) & AWAITING)) {
            stir->raised |= (uint32_t)(feeling->life > 0) << emotion;
            continue;
        }
        note_strongest(self, stir, feeling);
        if (feel_anew(self, feeling))
            open_prospect(self, *feeling, appraisal->strength[kind], appraisal->odds);
    }
}

/* At least those of its passing feelings with that cause. */
static uint32_t emotions_over(const af_character *character, af_cause cause)
{
    uint32_t emotions = 0;
    /* Concerns last longest, so they gather at the start. */
    for (size_t i = __builtin_ctzll(~(uint64_t)character->concern_places); i < character->count;
         i++)
        if (__builtin_expect(af_feeling_has_cause(&character->feelings[i], cause), false))
            emotions |= AF_BIT(character->feelings[i].emotion);
    return emotions;
}

af_stirred af_appraise(af_self *self, const af_appraisal *appraisal)
{
    for (size_t i = 0; i < AF_COUNT(outcomes) && appraisal->kinds & OUTCOME_TAGS; i++)
        if (appraisal->kinds & AF_BIT(outcomes[i].tag) &&
            (!appraisal->only_awaited || appraisal->only_awaited == outcomes[i].awaited))
            resolve_prospects(self, appraisal, i);
    stirring stir;
    stir_up(self, appraisal, &stir);
    uint32_t at_hand = stir.raised | (stir.raised && appraisal->cause.name
                                          ? emotions_over(self->character, appraisal->cause)
                                          : 0);
    if (at_hand & FIRST_PARTS && at_hand & ~FIRST_PARTS)
        join_compounds(self, &stir, appraisal, at_hand);
    AF_EACH_BIT (emotion, stir.raised & ~stir.joined) {
        note_strongest(self, &stir, &stir.feelings[emotion]);
        feel(self, &stir.feelings[emotion]);
    }
    return stir.strongest;
}

void af_raise(af_self *self, AfEmotion emotion, double x, double present, af_cause cause,
              af_name toward)
{
    af_feeling feeling = adjusted(self, emotion, AF_LESSER(x, 1), cause, toward);
    if (present > 0) {
        double gained = AF_GREATER(feeling.peak, 0);
        feeling = new_feeling(self, emotion, gained + present - gained * present,
                              floor_of(self, emotion), cause, toward);
    }
    feel(self, &feeling);
}

void af_self_scale(af_self *self, af_feeling *feeling, double factor)
{
    assert(factor >= 0);
    if (feeling->is_concern) {
        af_concern_scale(self, feeling, factor);
        return;
    }
    af_feeling changed = scaled(self, feeling, factor);
    if (changed.life)
        af_self_replace(self, feeling, &changed);
    else
        af_self_remove(self, feeling);
}

void af_feel_exactly(af_self *self, AfEmotion emotion, double intensity, af_cause cause)
{
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *old = &self->character->feelings[i];
        if (old->emotion == emotion && (!cause.name || old->cause == cause.name) &&
            (!cause.by || af_feeling_toward(old) == cause.by) &&
            (!old->is_prospect || old->cause == cause.name))
            af_self_remove(self, old);
    }
    double floor = floor_of(self, emotion);
    af_feeling feeling =
        new_feeling(self, emotion, intensity, intensity > floor ? floor : 0, cause, cause.by);
    feel(self, &feeling);
    if (AF_BIT(emotion) & AWAITING && intensity > 0)
        open_prospect(self, feeling, intensity, 0);
}

void af_sense(af_self *self, af_pad point, double intensity, af_name cause)
{
    af_feeling feeling =
        new_feeling(self, AF_EMOTION_SENSATION, intensity, 0, (af_cause){.name = cause}, 0);
    for (int i = 0; i < AF_AXES; i++)
        feeling.point[i] = (int16_t)lrint((double)point.axis[i] * AF_POINT_SCALE);
    feel(self, &feeling);
}

bool af_read_intensity(bool given, float value, double *intensity, af_error *error)
{
    *intensity = given ? value : 1;
    return af_check_range("intensity", *intensity, 0, 1, error);
}
