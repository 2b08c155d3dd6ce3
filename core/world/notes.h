/* Small things that only some names have: a fact's value, a belief, a sorrow. They share one shape,
 * so that storing, moving, renaming and erasing are each written once. */
#pragma once

#include "core/base/names.h"

/* Stored. Each kind lists its names; those before the bar tell one note of the kind from another.
 */
typedef enum {
    AF_NOTE_FACT,      /* attribute |; under its owner. Flag: final. Extra: left behind. */
    AF_NOTE_BELIEF,    /* owner, attribute |; only where it differs from the fact. Flag: final. */
    AF_NOTE_GOAL,      /* goal | want; the game's own. Value: the importance, 0 if it is dropped. */
    AF_NOTE_CARE,      /* goal, fact |; one that such a goal mentions. */
    AF_NOTE_MOVED,     /* goal | owner, attribute; the fact that last moved it. */
    AF_NOTE_AWAIT,     /* cause, goal, owner, attribute |. Value: the loss foreseen; extra: the loss
                          then. Flag: worse. */
    AF_NOTE_ENVY,      /* other |. Value: bouts of resentment. */
    AF_NOTE_CHRONIC,   /* Value: bouts of anger at anyone. */
    AF_NOTE_DISPLACED, /* | who caused it. Value: an anger that could not be shown. */
    AF_NOTE_SORROW,    /* | cause, who is blamed. See condition.c. */
    /* A thought is named by a concept, or by a memory's act, actor, target and id. */
    AF_NOTE_USE,    /* thought |. See network.c. */
    AF_NOTE_LINK,   /* act or concept, actor; the same of the other end |. Value: its strength. */
    AF_NOTE_HELD,   /* thought |; in working memory. Value: its activation. */
    AF_NOTE_FOCUS,  /* | thought. Value: the steps ever thought. */
    AF_NOTE_FORMER, /* group |; that a character was in when it went. See former.h. */
    AF_NOTE_ABROAD, /* group |; of a traveller, that this world lacks. Flag: it has left it. */
    AF_NOTE_UNDONE, /* group |; that it left in play or, with none, it was removed in play, and the
                       definition has since stopped putting it there. */
    /* The book of guests.h. All but a source start with whom they are about. */
    AF_NOTE_SOURCE,  /* world |; that this one was made from. */
    AF_NOTE_GUEST,   /* | who, the worlds to go back to. See guests.h for the flag. */
    AF_NOTE_PASSAGE, /* | who. Value: Transfer.passage of its last arrival. */
    AF_NOTE_GONE,    /* | who, the world that it went to. Flag: that is a visit. */
    AF_NOTE_KINDS
} af_note_kind;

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
