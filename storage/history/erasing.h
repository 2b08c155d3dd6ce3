/* Takes erased names out of a history. A scrub goes through all that came before the erase, a slice
 * at a time, and rewrites the parts that have the name: see core/past/aliases/aliases.h. Nobody
 * reads that world's history meanwhile. A scrub goes on after a crash, and erases that wait
 * together share one. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "storage/base/journal.h"
#include "storage/history/history.h"

/* The command is the last that is stored. This may drop the logbook. */
void af_history_note_erasures(af_history *history, af_logbook *logbook, const af_command *command,
                              const AfReply *answer, af_arena *arena);
bool af_history_owes_scrub(af_history *history, const af_logbook *logbook);
/* One slice for each world that is scrubbing. True if one has taken the last of a name out. */
bool af_history_scrub(af_history *history);
