/* A serial tells a character from its namesakes, in any world and under any later name. One is
 * issued when the character first leaves or is renamed. It follows from the world, the name and
 * how many were issued under that name before, so an earlier state of the world can work out which
 * serial each of its characters has been given since. Only restores and rewinds read serials.
 * No other outcome may depend on them, since a replay with aliases comes to other ones.
 *
 * They are notes in the book of guests.h. Those that outlast a character hold no name. */
#pragma once

#include "core/world/notes.h"

/* Of a character or of an absence; 0 if it has none yet. */
uint64_t af_serial_of(const af_world *world, af_name who);
/* For one whose parcel is only its name, it is 0 unless it was removed. */
uint64_t af_serial_of_absent(const af_world *world, af_name who);
/* The one that it has, or else the one that it would be given. */
uint64_t af_serial_foreseen(const af_world *world, af_name who);
/* Unless it has one. */
void af_serial_issue(af_world *world, af_name who);
/* A serial of 0 does nothing. */
void af_serial_put(af_world *world, af_name who, uint64_t serial);

/* The first that this world issues under that name. The others follow it. */
uint64_t af_serial_first(const af_world *world, const char *name);
/* Whether that world has issued it, under that name. */
bool af_serial_is_from(uint64_t serial, const char *world, uint32_t birth, const char *name);
/* Whether it is one of those that follow `first`, and has yet to be issued. */
bool af_serial_is_to_come(const af_world *world, uint64_t first, uint64_t serial);
/* Sees to it that it is not. */
void af_serial_use_up(af_world *world, uint64_t first, uint64_t serial);

/* Whether its bearer ended here. Only about the last 65,000 are known. */
bool af_serial_is_removed(const af_world *world, uint64_t serial);
void af_serial_set_removed(af_world *world, uint64_t serial, bool is_removed);

/* For a copy of a world, whose characters are not the original's. */
void af_serials_forget_all(af_world *world);
