/* Notes keep the small things that only some names have, such as a fact's value, a belief or
 * a sorrow. All kinds share one struct, so that storing, moving, renaming and erasing are
 * each written once. A note holds its names, and an owner has at most one note of each kind
 * and key. */
#pragma once

#include "core/world/types/state.h"

enum { AF_NOTE_NAMES = 4, AF_HOMES_MAX = AF_NOTE_NAMES - 1 };

/* Stored. Each union gives one field the names that it has in the different kinds; note_kinds.h
 * says which a kind uses. The first name of each is for code that handles any kind. */
typedef struct {
    uint8_t kind;
    union {
        uint8_t flag, is_final, is_worse, was_alive, origin, has_left, guest_flags, is_visit,
            stamp_kind, pronouns, is_discarded;
    };
    uint16_t odds; /* Of what is awaited, of AF_AMOUNT_SCALE. */
    union {
        float extra, left_behind, loss_then, unresolved_ms, conviction, first_use_ms, habit,
            holds_ms;
        uint32_t birth, revision, issued;
    };
    /* Each struct fills the union, so that an initialiser leaves no name unset. */
    union {
        af_name names[AF_NOTE_NAMES];
        struct {
            af_name attribute, unused[3];
        } fact;
        struct {
            af_name owner, attribute, unused[2];
        } belief;
        struct {
            af_name name, want, unused[2];
        } goal;
        struct {
            af_name goal, fact, unused[2];
        } care;
        struct {
            af_name goal, owner, attribute, unused;
        } moved;
        af_name about_goal; /* For reading the goal of any of the last three. */
        struct {
            af_name cause, goal, owner, attribute;
        } awaited;
        struct {
            af_name other, unused[3];
        } envy;
        struct {
            af_name from, unused[3];
        } displaced;
        struct {
            af_name cause, blamed, unused[2];
        } sorrow;
        struct {
            af_name name, actor, target, id;
        } thought;
        struct {
            af_name from, from_actor, to, to_actor;
        } link;
        struct {
            af_name group, unused[3];
        } membership;
        struct {
            af_name world, unused[3];
        } source;
        struct {
            af_name who, homes[AF_HOMES_MAX];
        } traveller;
        struct {
            af_name who, to_world, unused[2];
        } gone;
        struct {
            af_name who, to_world, key, unused;
        } copy;
        struct {
            af_name who, world, unused[2];
        } stamp;
        struct {
            af_name other, kind, inverse, unused; /* No kind: it has ended. */
        } tie;
        struct {
            af_name who, unused[3];
        } mourned;
        struct {
            af_name id, act, actor, unused;
        } exposed;
        struct {
            af_name mask, wearer, unused[2];
        } unmasked;
        struct {
            af_name of, unused[3];
        } truce;
        struct {
            af_name text, unused[3];
        } label;
        struct {
            af_name of, text, unused[2];
        } carried;
    };
    union {
        double value, importance, loss_foreseen, bouts, passage, point;
        uint64_t serial;
    };
    int64_t at_ms;
} af_note;

_Static_assert(sizeof(af_note) == 40, "stored");

static inline bool af_note_is_tie(const af_note *note)
{
    return note->kind == AF_NOTE_TIE || note->kind == AF_NOTE_FORMER_TIE;
}

typedef AF_ARRAY(af_note) af_notes;

extern const af_table_type af_notes_type;

/* Never NULL. Notes move when their owner gains or loses one. */
const af_notes *af_notes_of(const af_world *world, af_name owner);
/* The one with that key, or NULL. A key is the kind and the first few names: see notes.c. */
const af_note *af_note_find(const af_world *world, af_name owner, af_note key);
/* Adds it or replaces the one with the same key, stamped with the present time. True if it was
 * added. */
bool af_note_put(af_world *world, af_name owner, af_note note);
/* The same for an owner that is given by its text, and may be new. */
void af_note_put_under(af_world *world, const char *text, af_note note);
/* Adds one whose key is new, and keeps its time. */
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
