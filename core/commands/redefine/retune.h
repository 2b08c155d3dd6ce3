/* Brings existing memories and thoughts into line with a new definition. Whatever it would drop
 * can be counted beforehand, so that an apply can be refused for the loss. */
#pragma once

#include "core/world/job/losses.h"
#include "core/world/world.h"

/* Whether any act has gone, or now fades or repeats otherwise. */
bool af_acts_differ(const af_definition *old, const af_definition *next);
/* The character's traces of acts that have gone. */
size_t af_traces_dropped(const af_world *world, af_name who, const af_definition *old,
                         const af_definition *next);
/* Drops those, and lets the others follow their acts from now on. */
void af_retune_traces(af_world *world, af_name who, const af_definition *old,
                      const af_definition *next);
/* Called on both sides of the install, so that a sorrow fades by the old constants until now, and
 * its timer is set by the new. */
void af_retune_sorrows(af_world *world, const af_definition *old, const af_definition *next);
/* Once the next definition is installed: a concept that is gone leaves the focus and working
 * memory. Its uses and links are kept, in case it comes back. */
void af_retune_thoughts(af_world *world, const af_definition *old);
/* Lists what that would take from one character, which is to have that profile. */
void af_thoughts_list_losses(const af_world *world, af_name who, const af_definition *next,
                             const af_profile *profile, af_losses *losses);
