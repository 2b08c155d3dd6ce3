/* Remembers the groups of a character that is gone, so that others still judge its deeds, and
 * those done to it, as a member's, its label and a guest's homes. That lasts for as long as
 * anything in the world holds its name, and for a day at least. The notes of when a name joined and
 * left groups, and the death of one who is no character, go the same way, after 30 days at least.
 */
#pragma once

#include "core/world/types/state.h"

bool af_was_member(const af_world *world, af_name group, af_name name);
/* For a name that is a character again. */
void af_former_forget(af_world *world, af_name name);
/* After a name has gained or lost such notes. */
void af_former_review(af_world *world, af_name name);
/* For its timer. Holds by streams do not count, since a replay has no streams. Nor do
 * the labels that travellers carry, since no outcome may depend on a label. */
void af_former_expire(af_world *world, af_name name, uint32_t held_by_streams);
