/* Says who a character is, and how it feels. */
#pragma once

#include "core/read/describe/speech.h"
#include "core/read/state.h"

/* Fills `ranking` with those that are worth a mention, strongest first, and none twice. */
void af_feelings_to_tell(const af_speech *speech, af_name toward, af_ranking *ranking);
/* One sentence. */
af_term *af_feeling_term(const af_speech *speech, const af_feeling *feeling, double intensity);

/* The one thing that is uppermost, and its reason. */
void af_say_how_it_is(af_speech *speech);

/* With `one_by_one` each trait has a sentence, so that no words for a list are needed. */
void af_say_identity(af_speech *speech, bool one_by_one, AfPortrait *data);
/* Its demeanour, what is weighing on it and what it feels. */
void af_say_state(af_speech *speech, const AfCharacterState *state, AfPortrait *data);
void af_say_goals(af_speech *speech, AfCharacterState *state);
