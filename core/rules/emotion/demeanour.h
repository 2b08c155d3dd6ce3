/* An everyday word for how a character is now. It reads the feelings, which show at once, and how
 * far the mood lies from the default of its personality, which lingers. */
#pragma once

#include "core/world/character.h"

enum { AF_BEARINGS = 4, AF_BEARING_WORDS = 3 };

#define AF_MOOD_SAY 0.5 /* Against a feeling, in which way the character leans. */

/* One way to look, such as glad. */
typedef struct {
    af_pad heading;
    AfDemeanour words[AF_BEARING_WORDS];
    double from[AF_BEARING_WORDS]; /* The size at which each word begins. */
    double when_unwell;            /* Its least size under a condition. */
} af_bearing;

/* Which way an emotion shows, and how much of it does. */
typedef struct {
    int way;
    float share;
} af_showing;

extern const af_bearing af_bearings[AF_BEARINGS];
extern const af_showing af_showings[AF_EMOTION_END];

/* `mood` is its present one. */
AfDemeanour af_demeanour(const af_world *world, const af_character *character, af_pad mood);
/* The word stays while no level, and no sum of the mood's axes, moves by this much. */
double af_demeanour_margin(const af_world *world, const af_character *character, af_pad mood);
