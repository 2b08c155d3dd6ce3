/* The built-in phrases of explanations, memories and tellings. */
#include "core/definition/phrasebook.h"

const af_phrase af_why_phrases[] = {
    {0},
};
