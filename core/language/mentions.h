/* Finds and changes the places where a definition or a profile names a person, for renames and
 * erases. It works on the messages, before they are compiled. Free text, such as a backstory, is
 * left alone. */
#pragma once

#include "affect/v1/world.pb-c.h"
#include "core/world/world.h"

/* Each changes the message in place, and says whether the name was there. With no `replacement`,
 * each entry that names it is taken out, each goal that does is always met, and each output or
 * decision has AF_ERASED in its place. To only look, pass the name itself. */
bool af_profile_substitute(const af_world *world, AfProfile *profile, const char *name,
                           const char *replacement, af_arena *arena);
bool af_definition_substitute(const af_world *world, AfDefinition *definition, const char *name,
                              const char *replacement, af_arena *arena);

/* Notes that files which use `name` mean `replacement`. */
void af_note_renamed(AfDefinition *definition, const char *name, const char *replacement,
                     af_arena *arena);
/* `given`, or a copy of it with the names that the game has changed since `before` was applied. */
const AfDefinition *af_follow_renames(const af_world *world, const AfDefinition *before,
                                      const AfDefinition *given, af_arena *arena);
