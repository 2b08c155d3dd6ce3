/* Brings a data folder or a backup of an older format to the present one. Nothing outside
 * storage/upgrade knows an older format, so this must run before anything else loads the worlds. */
#pragma once

#include "storage/folder/folder.h"
#include "storage/upgrade/report.h"

/* Does nothing to a folder of the present format. Otherwise it rebuilds the worlds in memory, the
 * journal's tail included, and replaces all of state.db in one transaction, so a kill leaves either
 * the old folder or the new one. A folder that is only being read stays as it is, and its state is
 * replaced by a temporary one. Appends lines for the log. */
bool af_upgrade_folder(af_folder *folder, af_buffer *log, af_error *error);
