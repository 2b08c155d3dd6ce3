/* The kinds of note. Their numbers are stored, so a new kind goes at the end. */
#pragma once

/* Each comment names the fields of af_note that the kind uses. */
typedef enum {
    /* A fact's `value`, kept under its owner: `fact`, `is_final`, and `left_behind` once the owner
     * has gone. */
    AF_NOTE_FACT,
    /* A `value` that a character believes and that is not so: `belief`, `is_final`. */
    AF_NOTE_BELIEF,
    /* A goal that the game gave: `goal`, and `importance`, which is 0 if it was dropped. */
    AF_NOTE_GOAL,
    /* A fact that such a goal mentions: `care`. */
    AF_NOTE_CARE,
    /* The fact that last moved a goal: `moved`. */
    AF_NOTE_MOVED,
    /* The change that a hope or a fear waits for: `awaited`, `is_worse`, and the goal's
     * `loss_then` and `loss_foreseen`. */
    AF_NOTE_AWAIT,
    /* The `bouts` of resentment toward one other: `envy`. */
    AF_NOTE_ENVY,
    /* The bouts of anger at anyone, as a `value` that fades. */
    AF_NOTE_CHRONIC,
    /* An anger that could not be shown, as a `value`: `displaced`. */
    AF_NOTE_DISPLACED,
    /* What weighs on a character, as a `value`: `sorrow`, `origin`, `unresolved_ms`. */
    AF_NOTE_SORROW,
    /* How often a `thought` has been used, as a `value`, with a concept's `first_use_ms` or a
     * memory's `habit`. A thought is a concept's name alone, or a memory's act and the rest. */
    AF_NOTE_USE,
    /* A learnt `link` between two thoughts, with its strength as a `value`. */
    AF_NOTE_LINK,
    /* A `thought` in working memory, with its activation as a `value`. */
    AF_NOTE_HELD,
    /* The `thought` that is attended to, with the steps ever thought as a `value`. */
    AF_NOTE_FOCUS,
    /* A `membership` that a character had when it went. See former_members.h. */
    AF_NOTE_FORMER,
    /* A traveller's `membership` of a group that this world lacks, and whether it `has_left`. */
    AF_NOTE_ABROAD,
    /* A `membership` that was ended in play, and that the definition has since stopped giving.
     * With no group, it is the character that was removed. */
    AF_NOTE_UNDONE,

    /* The rest are in the book that guests.h describes. */

    /* A world that this one was made from: `source`. */
    AF_NOTE_SOURCE,
    /* A visitor and the worlds to go back to, nearest first: `traveller`, `guest_flags`, and its
     * `serial` once it has been removed. */
    AF_NOTE_GUEST,
    /* The `passage` of a character's last arrival: `traveller`. */
    AF_NOTE_PASSAGE,
    /* Where one of this world's own has gone: `gone`, `is_visit`, and that world's `birth`. */
    AF_NOTE_GONE,

    /* Not in the book: a `membership` that was begun in play, and that the definition has since
     * come to give as well. */
    AF_NOTE_JOINED,
    /* In the book: one `stamp` of a passport, with `stamp_kind`, `birth`, `point`. See passport.h.
     */
    AF_NOTE_STAMP,

    /* A `tie` that was made or ended in play, with the attachment that an earlier one has left as a
     * `value`, the count of its changes as a `revision`, and whether the other `has_left`. See
     * ties.h. */
    AF_NOTE_TIE,
    /* A `tie` to a character that is no longer in this world. */
    AF_NOTE_FORMER_TIE,
    /* Its owner is dead. */
    AF_NOTE_DEAD,
    /* A `mourned` death that the character knows of, with its share of the sorrow as a `value`, its
       `conviction`, and whether he `was_alive` all the while. */
    AF_NOTE_MOURNED,
    /* An alleged deed that the character knows to be made up: `exposed`. */
    AF_NOTE_EXPOSED,
    /* When its owner began a `membership` in play or, if it `has_left`, ended it. */
    AF_NOTE_TENURE,
    /* An opinion that the game holds at a `value`: `truce`, `holds_ms`. */
    AF_NOTE_TRUCE,
    /* Its owner is away from the game. */
    AF_NOTE_AWAY,
    /* A `label` that the game gave, and its `pronouns`. With a `value` of 1, they are those of a
       character that has gone. */
    AF_NOTE_LABEL,
    /* A name whose wearer the character has found out: `unmasked`. */
    AF_NOTE_UNMASKED,
    /* A world that guests have come from: `source`. See past_guests.h. */
    AF_NOTE_HOME,
    /* In the book: the `serial` of a `traveller` that this world has. See serials.h. */
    AF_NOTE_SERIAL,
    /* In the book: how many serials have been `issued` under one name, and the first `serial`. */
    AF_NOTE_ISSUED,
    /* In the book: the `serial` of one who was removed here. */
    AF_NOTE_REMOVED,
    /* In the book: a `copy` that has been made of a character, and whether it `is_discarded`. See
     * copies.h. */
    AF_NOTE_COPY,
    /* Not in the book: the label and `pronouns` that someone had where a traveller came from:
     * `carried`, and a `value` of 1 if the label came in play. See labels.h. */
    AF_NOTE_CARRIED_LABEL,
    AF_NOTE_KINDS
} af_note_kind;
