/* What affectd does to a data folder in place of serving it. Each prints its result. */
#pragma once

#include "server/os/settings.h"

/* Reads every page of a folder or a backup, loads it and replays its journal, all in memory. */
bool af_verify(const char *path, af_error *error);
bool af_restore(const af_settings *settings, af_error *error);
/* For the first token, and for an admin who has lost theirs. */
bool af_create_admin_token(const af_settings *settings, af_error *error);
