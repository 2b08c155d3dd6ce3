/* Says what a character remembers: a deed with its amends, a routine, or several in order. */
#pragma once

#include "core/read/describe/speech.h"

/* One sentence that gives it as a reason. */
af_term *af_episode_term(const af_speech *speech, const af_episode *episode);
/* The same for two that pull different ways. */
af_term *af_contrast_term(const af_speech *speech, const af_episode *good, const af_episode *bad);
AfMemory *af_recalled_message(const af_speech *speech, const af_recalled *deed);

/* Its routine, and then the `most` weightiest deeds that have not been told, oldest first. */
void af_say_history(af_speech *speech, af_name of, size_t most, double importance,
                    AfAcquaintance *data);
/* The weightiest of all that has not been told, and backstory. */
void af_say_other_memories(af_speech *speech, AfDescription *data);
void af_say_backstory(af_speech *speech, AfDescription *data);
