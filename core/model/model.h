/* The tables of coefficients that join personality, emotions and mood. Traits and the axes of
 * a mood run from -1 to 1. docs/reference/characters/model.md has the maths. */
#pragma once

#include "core/base/quick_maths.h"
#include "core/model/constants.h"

enum { AF_PLEASURE, AF_AROUSAL, AF_DOMINANCE, AF_AXES };
enum {
    AF_OPENNESS,
    AF_CONSCIENTIOUSNESS,
    AF_EXTRAVERSION,
    AF_AGREEABLENESS,
    AF_NEUROTICISM,
    AF_TRAITS
};
enum { AF_EMOTION_END = AF_EMOTION_JEALOUSY + 1, AF_TAG_END = AF_TAG_EVENT_DISCONFIRMED + 1 };

/* Sets of emotions and of tags are bit masks. */
#define AF_BIT(number) (1u << (number))
#define AF_EACH_BIT(number, mask) /* NOLINTNEXTLINE: declares it */                                \
    for (uint32_t left_ = (mask), number; left_ && ((number) = __builtin_ctz(left_), true);        \
         left_ &= left_ - 1)

typedef struct {
    float axis[AF_AXES];
} af_pad;

typedef struct {
    float trait[AF_TRAITS];
} af_traits;

typedef struct {
    _Alignas(8) af_pad points[AF_EMOTION_END]; /* It is stored, among 64-bit fields. */
    af_pad mood_traits[AF_TRAITS];
    af_traits default_mood[AF_AXES];
    uint32_t disabled;
    af_constants constants;
} af_model;

/* The built-in tables, with the rows of `given` (which may be NULL) in place of theirs. */
bool af_model_compile(af_model *model, const AfModel *given, af_error *error);

af_pad af_default_mood(const af_model *model, const af_traits *traits);

/* The model's `mood_traits`, as what each axis adds to the traits, four at a time. A trait follows
 * the mood only while the same axis leads in both, so there is a table for each leading axis, and
 * an empty one for none. */
typedef struct {
    af_floats adds[AF_AXES + 1][AF_AXES][2];
} af_mood_tables;

void af_mood_tables_fill(af_mood_tables *tables, const af_model *model);
/* Mood, as the second set of traits that it acts as. */
af_traits af_mood_as_traits(const af_mood_tables *tables, af_pad mood);
/* The signed sum of the traits that bear on an emotion. */
float af_trait_sum(AfEmotion emotion, const af_traits *traits);

/* What fear and the sense of threat are multiplied by. */
static inline double af_timidity(const af_constants *constants, const af_traits *traits)
{
    return 1 + constants->timidity * traits->trait[AF_NEUROTICISM];
}

bool af_traits_equal(const af_traits *a, const af_traits *b);

/* Both check the range, and leave alone what is not given. */
bool af_pad_read(af_pad *pad, const AfPad *given, af_error *error);
bool af_traits_read(af_traits *traits, const AfPersonality *given, af_error *error);
AfPad *af_pad_message(af_pad pad, af_arena *arena);
AfPersonality *af_traits_message(const af_traits *traits, af_arena *arena);
/* Has the profile give exactly these, whatever the name and the archetype. */
void af_traits_pin(AfProfile *profile, const af_traits *traits, af_arena *arena);
