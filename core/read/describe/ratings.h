/* Describes a character in hedged ratings, after Slater, Moreton and Buckley. */
#pragma once

#include "core/read/describe/speech.h"

/* Whether the world has put these phrases in its own words, and none of everyday speech. */
bool af_prefers_ratings(const af_phrases *phrases);

void af_rate_in_short(af_speech *speech, const char *of);
void af_rate_at_length(af_speech *speech, const char *of, AfCharacterState *state);
