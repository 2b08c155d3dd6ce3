/* A name changes, or leaves the world altogether. */
#pragma once

#include "core/world/world.h"

bool af_rename(af_world *world, const AfRename *event, af_error *error);
bool af_erase(af_world *world, const char *text, af_error *error);
/* What both do after their checks; with no new text, it erases. The new name must be no character,
 * and nobody may remember it. */
bool af_replace_person(af_world *world, const char *old_text, const char *new_text,
                       af_error *error);
/* Only in what these characters feel, remember and are. */
void af_change_name_among(af_world *world, const af_ids *characters, const char *old_text,
                          const char *new_text);
/* Pays for so many renames or erases. */
bool af_afford_searches(af_world *world, size_t count);

/* Changes the only character of a world that has been made for it. */
typedef void af_reviser(af_world *room, const af_ids *who, const void *context);
/* Thaws a parcel, has it changed and packs it again. True if the reviser found anything. */
bool af_parcel_revise(af_world *world, af_buffer *parcel, af_reviser *revise, const void *context);
/* The same for one who has left, if its parcel may hold that name. */
bool af_absence_revise(af_world *world, af_name who, const char *text, af_reviser *revise,
                       const void *context);
