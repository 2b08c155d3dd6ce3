#include "server/cluster/backups.h"

#include "server/durable/backups.h"
#include "storage/postgres/backup.h"

static void make(uv_work_t *work)
{
    af_call *call = AF_OWNER(work, af_call, work);
    const af_cluster_backups *backups = call->context;
    af_backup_adopt(call, af_postgres_backup_make(backups->node->postgres, backups->folder,
                                                  af_wall_ms(backups->node->loop), &call->error));
}

static void on_made(uv_work_t *work, int status)
{
    (void)status;
    af_call *call = AF_OWNER(work, af_call, work);
    af_cluster_backups *backups = call->context;
    backups->is_busy = false;
    af_backup_finish(call);
}

void af_cluster_back_up(af_cluster_backups *backups, af_call *call)
{
    if (backups->is_busy) {
        af_error_set(&call->error, AF_CODE_UNAVAILABLE,
                     "this node is making another backup; try again when that is done");
        af_call_refuse(call);
        return;
    }
    backups->is_busy = true;
    call->context = backups;
    uv_queue_work(&backups->node->loop->uv, &call->work, make, on_made);
}
