/* Does what affectd can do to a data folder or a cluster in place of serving it. Each function
 * prints its result, and none starts a loop or a thread. */
#pragma once

#include "server/os/settings.h"

/* Reads every page of a folder or a backup, loads it and replays its journal, all in memory. */
bool af_verify(const char *path, af_error *error);
bool af_restore(const af_settings *settings, af_error *error);
/* Writes one world of a folder or a backup to stdout, as a save. */
bool af_print_save(const af_settings *settings, af_error *error);
/* For the first token, and for an admin who has lost theirs. */
bool af_create_admin_token(const af_settings *settings, af_error *error);
