/* What a world knows of the copies that it has made of its characters. Each copy has a note in the
 * book, on the page of its original, and a key: a name that no user can write. The key has the
 * copy's passport, whose last crossing says whether it is still out, so no report counts twice.
 * While the copy is on its way out, or its report waits for the original, the key has an absence.
 */
#pragma once

#include "core/world/notes.h"

/* The to_world of an absence that is a report, and waits here. */
#define AF_WAITS_HERE ""

bool af_is_copy_key(const af_world *world, af_name name);
/* Notes a copy that the event in hand makes, and returns its key. */
af_name af_copies_add(af_world *world, af_name who, const char *to_world, bool is_discarded);
/* The notes of one name's copies, oldest first, or with 0 those of all. The caller frees them. */
af_notes af_copies_of(const af_world *world, af_name who);
/* 0 if that copy has been forgotten. */
af_name af_copy_original(const af_world *world, af_name key);
/* Whether it has yet to report, or its report waits. */
bool af_copy_is_out(const af_world *world, const af_note *copy);
bool af_copy_waits(const af_world *world, const af_note *copy);
bool af_has_copies_out(const af_world *world);
/* For a key whose copy is no longer on its way. */
void af_copy_release(af_world *world, af_name key);
/* It has reported. The last few are kept, for amends that crossed with their reports. */
void af_copy_close(af_world *world, af_note copy);
/* None of that name's copies will count; with 0, nobody's. */
void af_copies_forget(af_world *world, af_name who);
