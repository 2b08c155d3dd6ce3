#include "core/world/mood.h"

#include <assert.h>
#include <math.h>

#include "core/base/powers.h"
#include "proto/wire/limits.h"

typedef struct {
    double axis[AF_AXES];
} vector;

static vector widen(af_pad pad)
{
    return (vector){{pad.axis[0], pad.axis[1], pad.axis[2]}};
}

static double length_squared(vector v)
{
    return v.axis[0] * v.axis[0] + v.axis[1] * v.axis[1] + v.axis[2] * v.axis[2];
}

static double largest(vector v)
{
    return AF_GREATER(fabs(v.axis[0]), AF_GREATER(fabs(v.axis[1]), fabs(v.axis[2])));
}

static vector point_of(const af_model *model, const af_feeling *feeling)
{
    if (feeling->emotion != AF_EMOTION_SENSATION)
        return widen(model->points[feeling->emotion]);
    vector point;
    for (int i = 0; i < AF_AXES; i++)
        point.axis[i] = (double)feeling->point[i] / AF_POINT_SCALE;
    return point;
}

/* The emotions pull mood toward their centre, and push it on once it is past. */
static vector heading(vector mood, vector centre)
{
    vector pull;
    bool past = length_squared(mood) >= length_squared(centre);
    for (int i = 0; i < AF_AXES; i++) {
        past &= mood.axis[i] * centre.axis[i] > 0;
        pull.axis[i] = centre.axis[i] - mood.axis[i];
    }
    return past || largest(pull) == 0 ? centre : pull;
}

/* Emotions take the mood only so far from home as their peaks warrant, however often they recur. */
static void move(vector *mood, const af_model *model, af_pad home, const af_levels *levels,
                 uint32_t emotions, double pace)
{
    vector centre = {0};
    double weight = 0, peaks = 0;
    AF_EACH_BIT (emotion, emotions) {
        vector point = point_of(model, levels->strongest[emotion]);
        weight += levels->intensity[emotion];
        peaks += levels->strongest[emotion]->peak;
        for (int i = 0; i < AF_AXES; i++)
            centre.axis[i] += levels->intensity[emotion] * point.axis[i];
    }
    if (weight == 0)
        return;
    for (int i = 0; i < AF_AXES; i++)
        centre.axis[i] /= weight;
    vector way = heading(*mood, centre);
    double size = largest(way),
           reach = model->constants.mood_reach > 0 ? model->constants.mood_reach * peaks : INFINITY;
    for (int i = 0; i < AF_AXES && size > 0; i++) {
        double was = mood->axis[i], low = AF_LESSER(AF_GREATER(home.axis[i] - reach, -1), was),
               high = AF_GREATER(AF_LESSER(home.axis[i] + reach, 1), was);
        mood->axis[i] = af_clamp(was + way.axis[i] / size * weight * pace, low, high);
    }
}

/* A sensation draws the mood no further from home than its own point, however long it lasts. It
 * leaves alone an axis on which the mood is further already, so hunger never eases a worse mood. */
static void follow_sensation(vector *mood, const af_model *model, af_pad home,
                             const af_levels *levels, double pace)
{
    vector point = point_of(model, levels->strongest[AF_EMOTION_SENSATION]);
    double share =
        fmin(levels->intensity[AF_EMOTION_SENSATION] * pace * model->constants.sensation_pull, 1);
    for (int i = 0; i < AF_AXES; i++) {
        double way = af_clamp(home.axis[i] + point.axis[i], -1, 1) - mood->axis[i];
        mood->axis[i] += way * point.axis[i] > 0 ? way * share : 0;
    }
}

static void settle(vector *mood, af_pad home, double kept)
{
    for (int i = 0; i < AF_AXES; i++)
        mood->axis[i] = home.axis[i] + (mood->axis[i] - home.axis[i]) * kept;
}

af_pad af_home_mood(const af_model *model, const af_character *character)
{
    static const af_pad gloom = {{-.4f, -.2f, -.3f}}; /* Our own guess. */
    af_pad home = af_default_mood(model, &character->traits);
    for (int i = 0;
         i < AF_AXES && character->condition == AF_CONDITION_DEPRESSED - AF_CONDITION_WELL; i++)
        home.axis[i] = AF_GREATER(home.axis[i] + gloom.axis[i], -1);
    return home;
}

int64_t af_mood_step_after(const af_nature *nature, int64_t now_ms)
{
    return now_ms - now_ms % nature->step_ms + nature->step_ms;
}

af_pad af_mood_at(const af_model *model, const af_nature *nature, const af_character *character,
                  int64_t now_ms)
{
    int64_t step_ms = character->next_step_ms;
    if (now_ms < step_ms)
        return character->mood;
    af_pad home = af_home_mood(model, character);
    vector mood = widen(character->mood);
    double halvings = (double)nature->step_ms / nature->half_life_ms;
    double kept = nature->settles == AF_SETTLES_ALWAYS ? af_exp2(-halvings) : 1;
    double pace = (double)nature->step_ms / nature->inertia_ms;
    /* With no pull of its own, a sensation pushes as an emotion does, as in ALMA. */
    uint32_t sensed = model->constants.sensation_pull > 0 ? AF_BIT(AF_EMOTION_SENSATION) : 0;
    /* No feeling lasts this long, unless its record is damaged. */
    int64_t steps_left = 2 * (int64_t)AF_MOOD_STEPS_MAX;
    for (af_levels levels; step_ms <= now_ms; step_ms += nature->step_ms) {
        af_passing_levels_at(&levels, character->feelings, character->count, step_ms);
        if (!levels.live || !steps_left--) {
            int64_t calm_steps = (now_ms - step_ms) / nature->step_ms + 1;
            settle(&mood, home, af_exp2(-halvings * (double)calm_steps));
            for (int i = 0; i < AF_AXES; i++)
                if (fabs(mood.axis[i] - home.axis[i]) < AF_MOOD_ARRIVED)
                    mood.axis[i] = home.axis[i];
            break;
        }
        move(&mood, model, home, &levels, levels.live & ~sensed, pace);
        if (levels.live & sensed)
            follow_sensation(&mood, model, home, &levels, pace);
        settle(&mood, home, kept);
    }
    return (af_pad){{(float)mood.axis[0], (float)mood.axis[1], (float)mood.axis[2]}};
}

double af_concern_pull(const af_model *model, AfEmotion emotion, int axis, double intensity)
{
    return model->constants.concern_mood * intensity * model->points[emotion].axis[axis];
}

/* The last lane holds whatever follows the point in the model. */
static af_floats lanes_of(const af_model *model, AfEmotion emotion)
{
    return (af_floats)af_words_at((const char *)model + offsetof(af_model, points) +
                                  emotion * sizeof(af_pad));
}

af_pad af_mood_shifted(const af_model *model, const af_character *character, af_pad mood, int sign,
                       int64_t now_ms)
{
    assert(sign == 1 || sign == -1);
    af_floats sum = {0};
    AF_EACH_CONCERN (concern, character)
        sum += af_concern_intensity(concern, now_ms) * lanes_of(model, concern->emotion);
    /* However many concerns there are, they leave room for the mood to move. */
    const af_constants *k = &model->constants;
    af_floats shift = af_floats_tanh(sum * (float)(k->concern_mood / k->concern_mood_limit)) *
                      (float)(sign * k->concern_mood_limit);
    af_floats shifted =
        af_floats_within((af_floats){mood.axis[0], mood.axis[1], mood.axis[2]} + shift, 1);
    return (af_pad){{shifted[0], shifted[1], shifted[2]}};
}

AfMood af_mood_word(af_pad mood)
{
    if (length_squared(widen(mood)) <= AF_MOOD_NEUTRAL_WITHIN * AF_MOOD_NEUTRAL_WITHIN)
        return AF_MOOD_NEUTRAL;
    return AF_MOOD_EXUBERANT + 4 * (mood.axis[AF_PLEASURE] < 0) + 2 * (mood.axis[AF_AROUSAL] < 0) +
           (mood.axis[AF_DOMINANCE] < 0);
}

AfMoodStrength af_mood_strength(af_pad mood)
{
    if (af_mood_word(mood) == AF_MOOD_NEUTRAL)
        return AF_MOOD_STRENGTH_UNSPECIFIED;
    double squared = length_squared(widen(mood));
    return AF_MOOD_STRENGTH_SLIGHTLY + (squared > 0.5 * 0.5) + (squared > 1);
}
