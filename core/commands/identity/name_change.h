/* Puts another name, or none, wherever a person is named: in the definition, in others' feelings
 * and memories, and in parcels. Indexes reach most of those places, and the rest are searched
 * only while something still holds the name. The whole search is paid for first, so it never
 * pauses halfway. */
#pragma once

#include "core/world/world.h"

/* With no new text, it erases. The new name must be no character, and nobody may remember it. */
bool af_replace_person(af_world *world, const char *old_text, const char *new_text,
                       af_error *error);
/* An erase that is neither paid for nor checked. */
void af_erase_regardless(af_world *world, const char *text);
/* Only in what these characters feel, remember and are. */
void af_change_name_among(af_world *world, const af_ids *characters, const char *old_text,
                          const char *new_text);
/* Pays for so many renames or erases. */
bool af_afford_searches(af_world *world, size_t count);
