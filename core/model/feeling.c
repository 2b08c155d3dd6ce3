#include "core/model/feeling.h"

#include <math.h>

#include "core/base/powers.h"

double af_feeling_slope(const af_feeling *feeling)
{
    static const double steepest[] = {[AF_DECAY_UNSPECIFIED] = 2,
                                      [AF_DECAY_LINEAR] = 1,
                                      [AF_DECAY_EXPONENTIAL] = 5.53,
                                      [AF_DECAY_HYPERBOLIC] = 2.5};
    return steepest[feeling->decay] * feeling->peak / (double)af_feeling_life_ms(feeling);
}

double af_feeling_sway(const af_feeling *feeling, int64_t now_ms, double half_life_ms)
{
    if (feeling->is_concern) /* It counts as a feeling that has been there for a while. */
        return af_feeling_intensity(feeling, now_ms) * half_life_ms;
    int64_t until_ms = AF_LESSER(now_ms, af_feeling_end(feeling));
    double mean = (feeling->peak + af_feeling_intensity(feeling, now_ms)) / 2;
    return mean * (double)(until_ms - feeling->onset_ms) *
           af_exp2((double)(until_ms - now_ms) / half_life_ms);
}

static inline void find_levels(af_levels *levels, const af_feeling *feelings, size_t count,
                               af_name toward, int64_t now_ms, bool with_concerns)
{
    uint32_t live = 0;
    for (const af_feeling *feeling = feelings; count--; feeling++) {
        if (!af_feeling_is_live(feeling, now_ms) || (feeling->is_concern && !with_concerns) ||
            (toward && af_feeling_toward(feeling) != toward))
            continue;
        double intensity = af_live_intensity(feeling, now_ms);
        unsigned emotion = feeling->emotion;
        if (!(live & AF_BIT(emotion)) || intensity > levels->intensity[emotion]) {
            live |= AF_BIT(emotion);
            levels->intensity[emotion] = intensity;
            levels->strongest[emotion] = feeling;
        }
    }
    levels->live = live;
}

void af_levels_at(af_levels *levels, const af_feeling *feelings, size_t count, af_name toward,
                  int64_t now_ms)
{
    find_levels(levels, feelings, count, toward, now_ms, true);
}

void af_passing_levels_at(af_levels *levels, const af_feeling *feelings, size_t count,
                          int64_t now_ms)
{
    find_levels(levels, feelings, count, 0, now_ms, false);
}

AfEmotion af_dominant(const af_levels *levels)
{
    AfEmotion dominant = AF_EMOTION_UNSPECIFIED;
    double furthest = -1;
    AF_EACH_BIT (emotion, levels->live) {
        double above =
            levels->intensity[emotion] - (double)levels->strongest[emotion]->floor / AF_FLOOR_SCALE;
        if (above > furthest) {
            furthest = above;
            dominant = emotion;
        }
    }
    return dominant;
}
