/* Works out a character's mood. Mood moves in steps on a fixed grid of world time, so it
 * needs no timer: the steps are taken when the mood is next wanted. Concerns take no part in the
 * steps, and shift the result, so a month of grief costs no more to read than a month of calm. */
#pragma once

#include "core/world/character.h"

/* Halving never arrives, and a mood just short of a default of 0 would keep the wrong word. */
#define AF_MOOD_ARRIVED 1e-5
#define AF_MOOD_NEUTRAL_WITHIN 0.01

/* What the mood returns to: the default of its personality, lowered while it is depressed. */
af_pad af_home_mood(const af_model *model, const af_character *character);

/* The first point of the grid after `now_ms`. */
int64_t af_mood_step_after(const af_nature *nature, int64_t now_ms);

/* The mood after every step up to `now_ms`, less the shift of its concerns. It takes at most
 * lifetime / step steps. */
af_pad af_mood_at(const af_model *model, const af_nature *nature, const af_character *character,
                  int64_t now_ms);

/* What one concern adds to an axis of the shift, before the sum is limited. */
double af_concern_pull(const af_model *model, AfEmotion emotion, int axis, double intensity);

/* That mood, moved by its concerns; with a `sign` of -1, moved back. The shift follows from the
 * time alone, so it takes no steps. */
af_pad af_mood_shifted(const af_model *model, const af_character *character, af_pad mood, int sign,
                       int64_t now_ms);

AfMood af_mood_word(af_pad mood);
AfMoodStrength af_mood_strength(af_pad mood);
