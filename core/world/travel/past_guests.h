/* A guest leaves names behind when it goes: its own, and those of others in the ids of deeds and in
 * kept answers. So a world notes the homes of the guests that it has had, by which an erase in one
 * of those homes still finds it. */
#pragma once

#include "core/world/notes.h"

/* `guest` is the book's note of one who has arrived. */
void af_past_guests_add(af_world *world, af_note guest);
/* The guest has gone. Its name is known as a guest's for as long as former_members.h says. An empty
 * note does nothing. */
void af_past_guest_mark(af_world *world, af_note guest);

bool af_has_had_guests_from(const af_world *world, const char *home);
/* Whether the last character of that name was a guest from there, and has gone. */
bool af_was_guest_from(const af_world *world, af_name who, const char *home);
