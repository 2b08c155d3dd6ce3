/* Says how a character stands toward others. */
#pragma once

#include "core/read/describe/speech.h"
#include "core/read/describe/stance.h"

/* Its stance toward the one who is asked about, and the reason that matters most. */
void af_say_in_a_line(af_speech *speech, const char *of);
/* What can be seen of an animal, or of the dead. False for one who can speak. */
bool af_say_for_the_mute(af_speech *speech, const char *of);

/* A line for the one who is asked about or, with none, for each of those who matter most. */
void af_say_people(af_speech *speech, const char *of, const AfCharacterState *state,
                   AfDescription *data);
/* Its grudge, its temper and, in the long form, what it shows: all that `said` leaves open. */
void af_say_anger(af_speech *speech, af_name of, const af_term *name, af_stance said,
                  double importance);
