/* Changes a character that exists only as a parcel. It is unpacked into a scratch world with
 * this world's definition, changed by the same code as anyone who is present, and packed again. */
#pragma once

#include "core/world/world.h"

/* A quick search of encoded bytes. It may be wrongly true, but is never wrongly false. */
bool af_may_hold_name(const char *text, const void *bytes, size_t size);

/* Changes the only character of a scratch world. */
typedef void af_reviser(af_world *scratch, const af_ids *who, const void *context);
/* True if the reviser found anything. If it has erased the character, the parcel is left empty. */
bool af_parcel_revise(af_world *world, af_buffer *parcel, af_reviser *revise, const void *context);
/* The same for one who has left, if its parcel may hold that name. */
bool af_absence_revise(af_world *world, af_name who, const char *text, af_reviser *revise,
                       const void *context);
