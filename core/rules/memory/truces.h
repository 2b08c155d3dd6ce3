/* Opinions that the game holds at a value for a time. Each is a note of the character, whose timer
 * is set for the first of them to end. */
#pragma once

#include "core/world/notes.h"

enum { AF_TRUCES_MAX = 1024 }; /* Of one character. */

/* NULL if none holds. */
static inline const af_note *af_truce_find(const af_world *world, af_name who, af_name of)
{
    return world->derived.note_counts[AF_NOTE_TRUCE]
               ? af_note_find(world, who, (af_note){AF_NOTE_TRUCE, .truce.of = of})
               : NULL;
}

static inline int64_t af_truce_end(const af_note *truce)
{
    return truce->at_ms + (int64_t)truce->holds_ms;
}

size_t af_truces_count(const af_world *world, af_name who);
/* Ends those that are due, and sets the timer: for that timer, and after any has come or gone. */
void af_truces_review(af_world *world, af_name who);
