/* The built-in phrases, in a file for each topic. Each list ends with a row that has no key. */
#pragma once

#include "core/definition/phrase.h"

/* Most rows leave `also` out. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

extern const af_phrase af_grammar_phrases[], af_why_phrases[], af_history_phrases[],
    af_phrasebook[];
