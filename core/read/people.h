/* Chooses how a sentence names someone: "I", a pronoun, "my daughter Mia" or a plain name. */
#pragma once

#include "core/read/voice.h"

/* 0 is "someone", which has no value. */
af_term *af_person(const af_voice *voice, af_name name);
af_term *af_person_as(const af_voice *voice, af_naming naming);
/* Never by a tie or a pronoun, but for "I": for "Mia is my daughter". */
af_term *af_person_by_name(const af_voice *voice, af_name name);
/* Always a pronoun: "they" for one who has none. */
af_term *af_pronoun(const af_voice *voice, af_name name);
/* The same as af_person, for a name that the world may never have met. */
af_term *af_person_called(const af_voice *voice, const char *name);
/* "Kay, Tom and I"; or, as a pronoun, "we". */
af_term *af_people(const af_voice *voice, const af_name *names, size_t count, bool is_pronoun);
/* "Kay, Tom and 40 others", of `all` people. `each` has those who are named, and room for one more
 * if they are not all. */
af_term *af_crowd(const af_voice *voice, const af_term **each, size_t named, size_t all);
/* What `name` is to the voice's character, such as "daughter"; NULL if they have no tie. */
af_term *af_tie_word(const af_voice *voice, af_name name);

/* For voice.c: the phrase that names that person at this point. */
const af_term *af_person_now(const af_voice *voice, const af_naming *naming);
void af_mention_add(af_mentions *mentions, af_name name);
