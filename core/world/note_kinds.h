/* The kinds of note. Their numbers are stored, so a new kind goes at the end. */
#pragma once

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
