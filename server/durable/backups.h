/* Serves backups. One is made after a checkpoint, as a file without a name, and its connection then
 * fetches it piece by piece. A connection has at most one, and the loop never reads it. */
#pragma once

#include "server/durable/checkpoint.h"

/* Serves a Backup request. */
void af_backups_route(af_checkpoints *checkpoints, af_call *call);

/* Off the loop: takes a backup that has just been made, or -1 with call->error, and frames its
 * first piece. */
void af_backup_adopt(af_call *call, int file);
/* Then on the loop. */
void af_backup_finish(af_call *call);
