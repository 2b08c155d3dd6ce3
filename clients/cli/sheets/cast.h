/* The sheets of a world: lists of its characters or groups, and tables of their opinions. */
#pragma once

#include "clients/cli/files/source.h"

#define AF_CAST_LISTS_MAX 64u /* Under one world's `cast`. */

/* Whether its extension is that of a table. */
bool af_cast_is_list(const char *path);
/* Reads the sheets under the world's `cast` into its parts, unless that has been done. Mistakes in
 * rows and columns go to its findings. It fails if a whole sheet cannot be read. */
bool af_cast_read(af_written_world *world, af_fault *fault);
/* Gives a world, still to be built, that has only this list, to be merged into `into`. A heading
 * such as Opinions.Mia takes its letter case from the names there and in the list. */
bool af_cast_read_alone(af_arena *arena, const char *path, const AfDefinition *into,
                        af_written_world *world, af_fault *fault);
/* Adds the world's parts to its definition. */
bool af_cast_join(af_arena *arena, af_written_world *world, af_fault *fault);
/* Prints CSV on stdout. False, with nothing printed, after reporting too many columns. */
bool af_cast_print(const AfDefinition *world);
