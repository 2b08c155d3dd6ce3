/* Works out a character's mood. Mood moves in steps on a fixed grid of world time, so it
 * needs no timer: the steps are taken when the mood is next wanted. */
#pragma once

#include "core/world/character.h"

/* What the mood returns to: the default of its personality, lowered while it is depressed. */
af_pad af_home_mood(const af_model *model, const af_character *character);

/* The first point of the grid after `now_ms`. */
int64_t af_mood_step_after(const af_nature *nature, int64_t now_ms);

/* The mood after every step up to `now_ms`, less the shift of its concerns. It takes at most
 * lifetime / step steps. */
af_pad af_mood_at(const af_model *model, const af_nature *nature, const af_character *character,
                  int64_t now_ms);

/* That mood, moved by its concerns; with a `sign` of -1, moved back. The shift follows from the
 * time alone, so it takes no steps. */
af_pad af_mood_shifted(const af_model *model, const af_character *character, af_pad mood, int sign,
                       int64_t now_ms);

AfMood af_mood_word(af_pad mood);
AfMoodStrength af_mood_strength(af_pad mood);
