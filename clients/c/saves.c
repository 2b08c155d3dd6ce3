/* Fetches and sends a save of any size, in pieces. */
#include <string.h>

#include "clients/c/client.h"
#include "clients/c/save_header.h"

enum { PIECE_BYTES = 4 << 20, ATTEMPTS_MAX = 3 };

/* A daemon forgets a handle when it restarts, and another node has never known it. */
static bool lost_handle(const af_error *error)
{
    return error->code == AF_CODE_NOT_FOUND;
}

static bool add_piece(AfSavePiece *save, const AfReply *reply, af_error *error)
{
    const AfSavePiece *piece = reply->save_piece;
    if (reply->kind_case != AF_REPLY__KIND_SAVE_PIECE || !piece->data.len ||
        piece->data.len > save->size - save->data.len)
        return af_fail(error, AF_CODE_PROTOCOL, "the daemon's reply is no piece of this save");
    memcpy(save->data.data + save->data.len, piece->data.data, piece->data.len);
    save->data.len += piece->data.len;
    return true;
}

/* Makes the first piece into the whole. */
static bool download(af_client *client, char *world, AfSavePiece *save, af_arena *arena,
                     af_error *error)
{
    if (save->data.len >= save->size)
        return true;
    save->data.data = memcpy(af_arena_take(arena, save->size), save->data.data, save->data.len);
    AfDownload rest = AF_DOWNLOAD__INIT;
    rest.handle = save->handle;
    AfRequest request = AF_REQUEST_OF(DOWNLOAD, download, &rest);
    request.world = world;
    bool ok = true;
    while (ok && (rest.offset = save->data.len) < save->size) {
        af_arena scratch = {0};
        const AfReply *reply = af_client_call(client, &request, &scratch, error);
        ok = reply && add_piece(save, reply, error);
        af_arena_free(&scratch);
    }
    save->handle = "";
    return ok;
}

AfSavePiece *af_client_save(af_client *client, const char *world, af_arena *arena, af_error *error)
{
    AfRequest request = AF_REQUEST_OF(SAVE, save, AF_NEW(arena, save));
    request.world = (char *)world;
    for (int attempt = 1;; attempt++) {
        const AfReply *reply = af_client_call(client, &request, arena, error);
        if (!reply)
            return NULL;
        if (download(client, request.world, reply->save_piece, arena, error))
            return reply->save_piece;
        if (!lost_handle(error) || attempt == ATTEMPTS_MAX)
            return NULL;
    }
}

/* Returns its handle. */
static char *upload(af_client *client, char *world, ProtobufCBinaryData save, af_arena *arena,
                    af_error *error)
{
    AfUpload piece = AF_UPLOAD__INIT;
    piece.size = save.len;
    AfRequest request = AF_REQUEST_OF(UPLOAD, upload, &piece);
    request.world = world;
    for (; piece.offset < save.len; piece.offset += piece.data.len) {
        piece.data.data = save.data + piece.offset;
        piece.data.len = AF_LESSER(save.len - piece.offset, PIECE_BYTES);
        const AfReply *reply = af_client_call(client, &request, arena, error);
        if (!reply)
            return NULL;
        piece.handle = reply->uploaded->handle;
    }
    return piece.handle;
}

static AfRestored *restore(af_client *client, char *world, AfRestore command, af_arena *arena,
                           af_error *error)
{
    if (command.data.len > PIECE_BYTES) {
        command.source_case = AF_RESTORE__SOURCE_HANDLE;
        if (!(command.handle = upload(client, world, command.data, arena, error)))
            return NULL;
    }
    AfRequest request = AF_REQUEST_OF(RESTORE, restore, &command);
    request.world = world;
    const AfReply *reply = af_client_call(client, &request, arena, error);
    return reply ? reply->restored : NULL;
}

AfRestored *af_client_restore(af_client *client, const char *world, const void *save, size_t size,
                              bool replace, af_arena *arena, af_error *error)
{
    char *own = af_saved_world(save, size, error);
    if (!own)
        return NULL;
    char *name = world && *world ? (char *)world : *client->queue.world ? client->queue.world : own;
    AfRestore command = AF_RESTORE__INIT;
    command.source_case = AF_RESTORE__SOURCE_DATA;
    command.data = (ProtobufCBinaryData){size, (uint8_t *)save};
    command.replace = replace;
    AfRestored *restored;
    int attempt = 0;
    do
        restored = restore(client, name, command, arena, error);
    while (!restored && lost_handle(error) && ++attempt < ATTEMPTS_MAX);
    free(own);
    return restored;
}
