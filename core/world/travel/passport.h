/* A traveller's passport says when it entered and left each of its homes, and which of their amends
 * it has taken. So an amends that comes late, or twice, reaches it only if it missed the event, and
 * a world that merely has the name of its home is not taken for that home. The stamps are notes in
 * the book of guests.h, and go with each move. Those under no name are the world's own. */
#pragma once

#include "core/world/notes.h"
#include "proto/wire/arena.h"

/* Stored. */
typedef enum { AF_STAMP_ENTERED, AF_STAMP_LEFT, AF_STAMP_AMENDED } af_stamp_kind;

typedef enum { AF_WAS_THERE, AF_WAS_AWAY, AF_HAD_NOT_COME } af_whereabouts;

/* Of the event in hand. */
AfStamp af_stamp_now(const af_world *world, af_stamp_kind kind);
void af_passport_add(af_world *world, af_name who, AfStamp stamp);
/* Appends its stamps to an array in the arena. */
void af_passport_copy(const af_world *world, af_name who, af_arena *arena, AfStamp ***stamps,
                      size_t *count);
/* For one who has just arrived, and whose homes are noted: takes over the stamps that it brought.
 */
void af_passport_admit(af_world *world, af_name who, const AfTransfer *arrival);
/* The same, but it has not entered yet. */
void af_passport_take_over(af_world *world, af_name who, const AfTransfer *arrival);
/* Whether the world of this name that the traveller left was an earlier one. */
bool af_passport_is_for_namesake(const af_world *world, const AfTransfer *arrival);

/* In that stamp's world, at its point. Without a stamp of that world, it was away. */
af_whereabouts af_passport_locate(const af_world *world, af_name who, AfStamp when);
/* Whether its last crossing of this world's border is among these stamps, and was on the way out.
 */
bool af_passport_left_by(const af_world *world, af_name who, AfStamp *const *stamps, size_t count);
/* Only the latest amends are kept. `if_forgotten` is the answer for one that is older than those.
 */
bool af_passport_has_taken(const af_world *world, af_name who, const AfStamp *amends,
                           bool if_forgotten);
