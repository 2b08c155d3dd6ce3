#include "server/durable/backups.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "storage/folder/backup.h"

enum { PIECE_BYTES = 768 << 10 };

static void read_piece(af_call *call)
{
    uint64_t offset = call->request->backup->offset;
    struct stat status;
    AfBackupPiece piece = AF_BACKUP_PIECE__INIT;
    piece.data.data = af_arena_alloc(&call->arena, PIECE_BYTES);
    ssize_t size = fstat(call->file, &status)
                       ? -1
                       : pread(call->file, piece.data.data, PIECE_BYTES, (off_t)offset);
    if (!(call->valid = size >= 0)) {
        af_error_set(&call->error, AF_CODE_UNAVAILABLE, "cannot read the backup: %s",
                     strerror(errno));
        return;
    }
    piece.data.len = (size_t)size;
    piece.size = (uint64_t)status.st_size;
    af_call_frame_as(call, AF_REPLY__KIND_BACKUP_PIECE, &piece);
    if (offset + piece.data.len >= piece.size) {
        close(call->file);
        call->file = -1;
    }
}

/* A call has the file to itself, and hands it back if there is more to fetch. */
void af_backup_finish(af_call *call)
{
    af_connection *connection = af_connection_of(call);
    af_connection_discard_backup(connection);
    connection->backup = call->file;
    connection->has_backup = call->file >= 0;
    (call->valid ? af_call_finish : af_call_refuse)(call);
}

void af_backup_adopt(af_call *call, int file)
{
    call->file = file;
    if ((call->valid = file >= 0))
        read_piece(call);
}

static void make(af_task *task)
{
    af_call *call = AF_OWNER(task, af_call, task);
    const af_checkpoints *checkpoints = call->context;
    af_backup_adopt(
        call, af_backup_make(checkpoints->folder, af_wall_ms(checkpoints->loop), &call->error));
}

static void on_made(af_task *task)
{
    af_backup_finish(AF_OWNER(task, af_call, task));
}

static void on_checkpointed(af_call *call)
{
    af_checkpoints *checkpoints = call->context;
    if (checkpoints->was_full) {
        af_refuse_for_full_disk(call);
        return;
    }
    const af_folder *folder = checkpoints->folder;
    if (!af_capacity_has_disk(checkpoints->capacity, af_folder_state_size(folder) +
                                                         af_folder_size(folder, "state.db-wal"))) {
        af_error_set(&call->error, AF_CODE_UNAVAILABLE,
                     "the daemon's disk has no room for a copy of its worlds; free some space");
        af_call_refuse(call);
        return;
    }
    call->task = (af_task){.work = make, .done = on_made};
    af_writer_submit(&checkpoints->writer, &call->task);
}

static void fetch(uv_work_t *work)
{
    read_piece(AF_OWNER(work, af_call, work));
}

static void on_fetched(uv_work_t *work, int status)
{
    (void)status;
    af_backup_finish(AF_OWNER(work, af_call, work));
}

void af_backups_route(af_checkpoints *checkpoints, af_call *call)
{
    af_connection *connection = af_connection_of(call);
    if (!call->request->backup->offset) {
        af_checkpoints_await(checkpoints, call, on_checkpointed, checkpoints);
    } else if (connection->has_backup) {
        call->file = connection->backup;
        connection->has_backup = false;
        uv_queue_work(&checkpoints->loop->uv, &call->work, fetch, on_fetched);
    } else {
        af_error_set(&call->error, AF_CODE_NOT_FOUND,
                     "this connection has no backup under way; start again from offset 0");
        af_call_refuse(call);
    }
}
