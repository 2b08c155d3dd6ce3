/* Small things that only some names have: a fact's value, a belief, a sorrow. They share one shape,
 * so that storing, moving, renaming and erasing are each written once. */
#pragma once

#include "core/world/state.h"

enum { AF_NOTE_NAMES = 4 };

/* Stored. */
typedef struct {
    uint8_t kind, flag;
    uint16_t unused;
    float extra;
    af_name names[AF_NOTE_NAMES];
    double value;
    int64_t at_ms;
} af_note;

_Static_assert(sizeof(af_note) == 40, "stored");

typedef AF_ARRAY(af_note) af_notes;

extern const af_table_type af_notes_type;

/* Never NULL. Notes move when their owner gains or loses one. */
const af_notes *af_notes_of(const af_world *world, af_name owner);
/* The one of that kind and those names, or NULL. */
const af_note *af_note_find(const af_world *world, af_name owner, af_note key);
/* Adds it or replaces its like, stamped with the present time. True if it was added. */
bool af_note_put(af_world *world, af_name owner, af_note note);
/* The same for an owner that is given by its text, and may be new. */
void af_note_put_under(af_world *world, const char *text, af_note note);
/* Adds one that has no like, as it is. */
void af_note_append(af_world *world, af_name owner, const af_note *note);
void af_note_remove(af_world *world, af_name owner, af_note key);

typedef bool af_note_test(const af_world *world, af_name owner, const af_note *note,
                          const void *context);
/* With no test, all. */
void af_notes_remove(af_world *world, af_name owner, af_note_test *test, const void *context);

/* Removes the oldest of that kind, until there are no more than `most`. */
void af_notes_limit(af_world *world, af_name owner, af_note_kind kind, size_t most);

/* Follows a person's new name or, with none, takes the old one out, with the notes that it is the
 * key of. */
void af_notes_substitute(af_world *world, af_name owner, af_name old, af_name new);

/* Its value, halving since it was stamped; 0 for no note. */
double af_note_faded(const af_world *world, const af_note *note, double half_life_ms);

/* For what is loaded or arrives from another world: see validation.h. */
bool af_note_is_valid(const af_world *world, const af_note *note);
