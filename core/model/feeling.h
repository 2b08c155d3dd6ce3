/* One episode of an emotion. Its intensity is worked out from its onset, so it needs no tick. */
#pragma once

#include <math.h>

#include "core/base/names.h"
#include "core/base/powers.h"
#include "core/model/model.h"

/* Why something is felt. */
typedef struct {
    af_name name;
    af_name by;
    bool is_act; /* The name is an act's, so the actor is part of the cause. */
} af_cause;

/* Fixed-point scales, chosen so that numbers with four decimals are exact. */
enum { AF_FLOOR_SCALE = 50000, AF_POINT_SCALE = 30000 };

/* A concern may last for years, so its life is counted in units of 1,024 ms. */
enum { AF_CONCERN_LIFE_SHIFT = 10 };

/* Stored. Once it has ended it stays a while, as a record of what moved the mood. An open prospect
 * has the same shape: its peak is the strength of the appraisal, and it has no life. So has a
 * concern, which is a feeling that stays: see core/rules/emotion/concerns.h. */
typedef struct {
    int64_t onset_ms;
    uint32_t life;
    float peak;
    union {
        struct {
            af_name cause, by, toward;
        };
        af_name names[3];
        struct {
            af_name sensed;
            int16_t point[4]; /* A sensation has a point in mood space after its cause. */
        };
    };
    union {
        uint16_t floor;
        uint16_t odds; /* Of a prospect, on the same scale; 0 if it was given none. */
    };
    uint8_t emotion;
    uint8_t decay : 2, cause_is_act : 1, is_prospect : 1, is_concern : 1, unused : 3;
} af_feeling;

_Static_assert(sizeof(af_feeling) == 32, "stored");

static inline int64_t af_feeling_life_ms(const af_feeling *feeling)
{
    return feeling->is_concern ? (int64_t)feeling->life << AF_CONCERN_LIFE_SHIFT : feeling->life;
}

static inline int64_t af_feeling_end(const af_feeling *feeling)
{
    return feeling->onset_ms + af_feeling_life_ms(feeling);
}

static inline bool af_feeling_is_live(const af_feeling *feeling, int64_t now_ms)
{
    return now_ms < af_feeling_end(feeling);
}

static inline size_t af_feeling_name_count(const af_feeling *feeling)
{
    return feeling->emotion == AF_EMOTION_SENSATION ? 1 : 3;
}

/* After ten half-lives, a thousandth is left of what it did to the mood. */
static inline bool af_feeling_has_settled(const af_feeling *feeling, int64_t now_ms,
                                          double half_life_ms)
{
    return !feeling->is_prospect && (double)(now_ms - af_feeling_end(feeling)) > 10 * half_life_ms;
}

static inline af_name af_feeling_toward(const af_feeling *feeling)
{
    return feeling->emotion == AF_EMOTION_SENSATION ? 0 : feeling->toward;
}

/* The fields from `toward` on, as one number. A search that compares them all at once has one
 * branch, which nearly always goes the same way. */
static inline uint64_t af_feeling_tail(const af_feeling *feeling)
{
    uint64_t tail;
    memcpy(&tail, (const char *)feeling + offsetof(af_feeling, toward), sizeof tail);
    return tail;
}

/* Of that emotion, toward that name. Not for sensations. */
static inline bool af_feeling_is(const af_feeling *feeling, AfEmotion emotion, af_name toward)
{
    uint64_t mask = af_feeling_tail(&(af_feeling){.toward = UINT32_MAX, .emotion = UINT8_MAX});
    return (af_feeling_tail(feeling) & mask) ==
           af_feeling_tail(&(af_feeling){.toward = toward, .emotion = emotion});
}

/* Distress that stays, at what befell the one whom it is toward. */
static inline bool af_is_mourning(const af_feeling *feeling)
{
    return feeling->is_concern && feeling->emotion == AF_EMOTION_DISTRESS &&
           feeling->toward != feeling->by;
}

static inline af_cause af_feeling_cause(const af_feeling *feeling)
{
    return (af_cause){feeling->cause, feeling->emotion == AF_EMOTION_SENSATION ? 0 : feeling->by,
                      feeling->cause_is_act};
}

static inline bool af_feeling_has_cause(const af_feeling *feeling, af_cause cause)
{
    /* As one comparison, which nearly always fails, so that the branch is foreseen. */
    if (cause.is_act && feeling->cause_is_act)
        return memcmp(feeling->names, (af_name[]){cause.name, cause.by}, 2 * sizeof(af_name)) == 0;
    return feeling->cause == cause.name;
}

/* A concern has no kind of decay. It falls fastest at first, and ends gently. */
#define AF_CONCERN_REMAINING(left) ((left) * (left))

static inline double af_remaining(AfDecay decay, double age)
{
    switch (__builtin_expect(decay, AF_DECAY_LINEAR)) {
    case AF_DECAY_EXPONENTIAL:
        return af_pow(0.004, age);
    case AF_DECAY_HYPERBOLIC:
        return (1 - af_tanh(5 * (age - 0.5))) / 2;
    case AF_DECAY_LINEAR:
        return 1 - age;
    default:
        return AF_CONCERN_REMAINING(1 - age);
    }
}

static inline double af_live_intensity(const af_feeling *feeling, int64_t now_ms)
{
    double floor = feeling->floor * (1.0 / AF_FLOOR_SCALE);
    double age = (double)(now_ms - feeling->onset_ms) / (double)af_feeling_life_ms(feeling);
    return floor + (feeling->peak - floor) * af_remaining(feeling->decay, age);
}

/* 0 once it has ended. */
static inline double af_feeling_intensity(const af_feeling *feeling, int64_t now_ms)
{
    return af_feeling_is_live(feeling, now_ms) ? af_live_intensity(feeling, now_ms) : 0;
}

/* The same to six places, and quicker, since a concern has no floor and no kind of decay. */
static inline float af_concern_intensity(const af_feeling *concern, int64_t now_ms)
{
    int64_t life_ms = (int64_t)concern->life << AF_CONCERN_LIFE_SHIFT,
            left_ms = concern->onset_ms + life_ms - now_ms;
    if (left_ms <= 0)
        return 0;
    float left = (float)left_ms / (float)life_ms;
    return concern->peak * AF_CONCERN_REMAINING(left);
}

/* The most that its intensity changes in a millisecond. */
double af_feeling_slope(const af_feeling *feeling);
/* How much of the mood is still owed to it, in no unit: for ranking. */
double af_feeling_sway(const af_feeling *feeling, int64_t now_ms, double half_life_ms);

/* Each emotion's strongest feeling. Only the emotions in `live` have entries. */
typedef struct {
    uint32_t live;
    double intensity[AF_EMOTION_END];
    const af_feeling *strongest[AF_EMOTION_END];
} af_levels;

/* With `toward`, of the feelings toward that name alone. */
void af_levels_at(af_levels *levels, const af_feeling *feelings, size_t count, af_name toward,
                  int64_t now_ms);

/* The same, of the feelings that push the mood: all but concerns. */
void af_passing_levels_at(af_levels *levels, const af_feeling *feelings, size_t count,
                          int64_t now_ms);

static inline double af_level(const af_levels *levels, AfEmotion emotion)
{
    return levels->live & AF_BIT(emotion) ? levels->intensity[emotion] : 0;
}

/* The emotion furthest above its floor, or 0. */
AfEmotion af_dominant(const af_levels *levels);
