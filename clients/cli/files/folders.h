/* Finds the files that the arguments stand for. */
#pragma once

#include "clients/cli/os/os.h"

/* Appends the paths that an argument names, in order of name. False if it has wildcards that are
 * ours to expand, and they match nothing. */
bool af_paths_expand(af_arena *arena, char *argument, af_file_names *paths);

/* `failure` is 0 for a file, and an errno for a folder that cannot be read. False ends the walk. */
typedef bool af_file_visitor(void *context, const char *path, int failure);
/* Visits `path` if it is no folder, or else all that is in it, in depth and in order of name. It
 * follows links, though not in circles, and passes over what is hidden. */
void af_folder_walk(const char *path, af_file_visitor *visit, void *context);
