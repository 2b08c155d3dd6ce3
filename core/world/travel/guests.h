/* The book in which a world notes where it was made from, where its visitors came from and
 * where its own characters have gone. Its pages are notes under names that no user can write.
 * So no parcel carries them, they outlast the character, and the digest leaves them out. */
#pragma once

#include "core/world/notes.h"
#include "core/world/travel/lineage.h"
#include "core/world/types/state.h"

/* The flags of an AF_NOTE_GUEST. Stored. */
enum {
    AF_GUEST_FROZEN = 1,    /* Its nearest home keeps a copy. */
    AF_GUEST_HOMEWARD = 2,  /* It was sent off because this world ends. */
    AF_GUEST_GONE = 4,      /* It will not come home, and its home is yet to learn that. */
    AF_GUEST_COPY = 8,      /* In a fork. The original is the one to go home. */
    AF_GUEST_STAND_IN = 16, /* It was made by a `copy` event, and its original is at home. */
};

typedef enum { AF_BOOK_NOWHERE, AF_BOOK_PERSONAL, AF_BOOK_GENERAL } af_book_place;

/* On what kind of page such a note must lie. */
af_book_place af_book_place_of(af_note_kind kind);
bool af_is_book_page(const af_world *world, af_name owner);
/* Whether it is one of those that af_book_page gives. The world's own stamps have one too. */
bool af_is_personal_page(const af_world *world, af_name owner);
/* The owner of the notes about someone, or 0. */
af_name af_book_page(const af_world *world, af_name who);
/* Another name for such a page, from which af_book_follow_spellings moves it to the right one. */
char *af_book_spare_page(af_name page, af_arena *arena);
/* That kind of note about someone, or NULL. */
const af_note *af_book_find(const af_world *world, af_name who, af_note_kind kind);
/* `note.traveller.who` says whom it is about. */
void af_book_put(af_world *world, af_note note);
void af_book_remove(af_world *world, af_name who, af_note_kind kind);
/* Copies all the notes of a kind, for the caller to free. */
af_notes af_book_list(const af_world *world, af_note_kind kind);
/* Gives one name's notes to another or, with 0, removes them. */
void af_book_move(af_world *world, af_name old, af_name new);
/* A page is found by the text of its person's name, so call this after af_name_respell. */
void af_book_follow_spellings(af_world *world);

/* 0 for one who is no guest. */
unsigned af_guest_flags(const af_world *world, af_name who);
void af_guest_set_flags(af_world *world, af_name who, unsigned flags);
/* Whether that world is one of those that it came from. */
bool af_guest_is_from(const af_world *world, const af_note *guest, const char *home);
/* Whether it has a home to go to, should this world end. May be NULL. */
bool af_guest_goes_home(const af_world *world, const af_note *guest);
/* The character is being removed. */
void af_guest_remove(af_world *world, af_name who);
/* Whether it has left, and may be back: it is on its way, or visits another world. */
bool af_is_expected(const af_world *world, af_name who);
