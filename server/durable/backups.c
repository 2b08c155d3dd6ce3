#include "server/durable/backups.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/cluster/cluster.h"
#include "storage/folder/backup.h"
#include "storage/postgres/backup.h"

enum { PIECE_BYTES = 768 << 10 };

void af_backups_discard(af_connection *connection)
{
    if (connection->has_backup)
        close(connection->backup);
    connection->has_backup = false;
}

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
static void finish(af_call *call)
{
    af_backups_discard(call->connection);
    call->connection->backup = call->file;
    call->connection->has_backup = call->file >= 0;
    (call->valid ? af_call_finish : af_call_refuse)(call);
}

static void make(af_task *task)
{
    af_call *call = AF_OWNER(task, af_call, task);
    if ((call->valid = (call->file = af_backup_make(&call->server->folder, af_wall_ms(call->server),
                                                    &call->error)) >= 0))
        read_piece(call);
}

static void on_made(af_task *task)
{
    finish(AF_OWNER(task, af_call, task));
}

static void on_checkpointed(af_call *call)
{
    if (call->server->checkpoints.was_full) {
        af_room_refuse(call);
        return;
    }
    const af_folder *folder = &call->server->folder;
    if (!af_room_on_disk(call->server, af_folder_size(folder, "state.db") +
                                           af_folder_size(folder, "state.db-wal"))) {
        af_error_set(&call->error, AF_CODE_UNAVAILABLE,
                     "the daemon's disk has no room for a copy of state.db; free some space");
        af_call_refuse(call);
        return;
    }
    call->task = (af_task){.work = make, .done = on_made};
    af_writer_submit(&call->server->checkpoints.writer, &call->task);
}

static void make_shared(uv_work_t *work)
{
    af_call *call = AF_OWNER(work, af_call, work);
    af_server *server = call->server;
    call->file = af_postgres_backup_make(server->cluster->postgres, &server->folder,
                                         af_wall_ms(server), &call->error);
    if ((call->valid = call->file >= 0))
        read_piece(call);
}

static void on_made_shared(uv_work_t *work, int status)
{
    (void)status;
    af_call *call = AF_OWNER(work, af_call, work);
    call->server->cluster->is_backing_up = false;
    finish(call);
}

/* It comes from the database, so checkpoints go on meanwhile. */
static void back_up_cluster(af_call *call)
{
    af_cluster *cluster = call->server->cluster;
    if (cluster->is_backing_up) {
        af_error_set(&call->error, AF_CODE_UNAVAILABLE,
                     "this node is making another backup; try again when that is done");
        af_call_refuse(call);
        return;
    }
    cluster->is_backing_up = true;
    uv_queue_work(&call->server->loop, &call->work, make_shared, on_made_shared);
}

static void fetch(uv_work_t *work)
{
    read_piece(AF_OWNER(work, af_call, work));
}

static void on_fetched(uv_work_t *work, int status)
{
    (void)status;
    finish(AF_OWNER(work, af_call, work));
}

void af_backups_route(af_call *call)
{
    af_connection *connection = call->connection;
    if (!call->request->backup->offset && call->server->cluster) {
        back_up_cluster(call);
    } else if (!call->request->backup->offset) {
        af_checkpoints_await(call, on_checkpointed);
    } else if (connection->has_backup) {
        call->file = connection->backup;
        connection->has_backup = false;
        uv_queue_work(&call->server->loop, &call->work, fetch, on_fetched);
    } else {
        af_error_set(&call->error, AF_CODE_NOT_FOUND,
                     "this connection has no backup under way; start again from offset 0");
        af_call_refuse(call);
    }
}
