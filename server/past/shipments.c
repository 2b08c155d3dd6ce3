#include "server/past/shipments.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <utlist.h>

enum {
    PIECE_BYTES = 4 << 20,
    FIRST_PIECE_BYTES_MAX = 48 << 20,
    KEPT_MS = AF_MINUTE_MS,
    UPLOADS_MAX = 256,
    HANDLE_BYTES = 16,
};

struct af_shipment {
    char *handle;
    af_buffer bytes;
    uint64_t size;
    bool is_upload;
    int64_t used_wall_ms;
    af_shipment *next, *prev;
};

static char *make_handle(af_arena *arena)
{
    uint8_t random[HANDLE_BYTES];
    randombytes_buf(random, sizeof random);
    return sodium_bin2hex(af_arena_alloc(arena, 2 * sizeof random + 1), 2 * sizeof random + 1,
                          random, sizeof random);
}

static af_shipment *add(af_shipments *shipments, const char *handle, af_buffer bytes, uint64_t size)
{
    af_shipment *shipment = af_alloc(sizeof *shipment);
    *shipment = (af_shipment){.handle = af_copy_text(handle),
                              .bytes = bytes,
                              .size = size,
                              .is_upload = bytes.size < size,
                              .used_wall_ms = af_wall_ms(shipments->capacity->loop)};
    DL_APPEND(shipments->all, shipment);
    return shipment;
}

static void destroy(af_shipments *shipments, af_shipment *shipment)
{
    DL_DELETE(shipments->all, shipment);
    af_buffer_free(&shipment->bytes);
    free(shipment->handle);
    free(shipment);
}

static af_shipment *find(af_shipments *shipments, const char *handle, bool is_upload,
                         af_error *error)
{
    af_shipment *shipment;
    DL_FOREACH (shipments->all, shipment) {
        if (shipment->is_upload == is_upload && strlen(handle) == strlen(shipment->handle) &&
            sodium_memcmp(handle, shipment->handle, strlen(handle)) == 0) {
            shipment->used_wall_ms = af_wall_ms(shipments->capacity->loop);
            return shipment;
        }
    }
    af_error_set(error, AF_CODE_NOT_FOUND,
                 "this daemon has no %s with that handle, or no longer; start it again",
                 is_upload ? "upload" : "save");
    return NULL;
}

static AfSavePiece piece_of(const af_buffer *save, uint64_t offset, size_t bytes)
{
    AfSavePiece piece = AF_SAVE_PIECE__INIT;
    piece.size = save->size;
    piece.data = (ProtobufCBinaryData){AF_LESSER(save->size - offset, bytes), save->bytes + offset};
    return piece;
}

void af_shipment_frame(af_call *call, af_buffer *save, const char *world, int64_t time_ms)
{
    uint32_t asked = call->request->save->piece_bytes;
    AfSavePiece piece =
        piece_of(save, 0, asked ? AF_LESSER(asked, (uint32_t)FIRST_PIECE_BYTES_MAX) : PIECE_BYTES);
    piece.world = (char *)world;
    piece.time_ms = time_ms;
    if (piece.data.len < piece.size)
        call->handle = piece.handle = make_handle(&call->arena);
    af_call_frame_as(call, AF_REPLY__KIND_SAVE_PIECE, &piece);
    if (piece.data.len == piece.size)
        af_buffer_free(save);
}

void af_shipment_offer(af_shipments *shipments, af_call *call, af_buffer *save)
{
    if (save->size)
        add(shipments, call->handle, *save, save->size);
    af_call_finish(call);
}

static bool download(af_shipments *shipments, af_call *call)
{
    const AfDownload *request = call->request->download;
    af_shipment *shipment = find(shipments, request->handle, false, &call->error);
    if (!shipment || !af_check_range("offset", (double)request->offset, 0,
                                     (double)shipment->size - 1, &call->error))
        return false;
    AfSavePiece piece = piece_of(&shipment->bytes, request->offset, PIECE_BYTES);
    piece.handle = request->handle;
    af_call_frame_as(call, AF_REPLY__KIND_SAVE_PIECE, &piece);
    if (request->offset + piece.data.len == piece.size)
        destroy(shipments, shipment);
    return true;
}

/* What has been promised counts as taken, and a save needs several times its size to be loaded. */
static af_shipment *begin_upload(af_shipments *shipments, af_call *call)
{
    uint64_t size = call->request->upload->size, promised = 0, count = 0;
    for (const af_shipment *other = shipments->all; other; other = other->next) {
        promised += other->size - other->bytes.size;
        count += other->is_upload;
    }
    uint64_t room = af_capacity_memory_left(shipments->capacity) / 4;
    if (!size)
        af_error_set(&call->error, AF_CODE_INVALID, "size is 0; give that of the whole save");
    else if (count >= UPLOADS_MAX)
        af_error_set(&call->error, AF_CODE_LIMIT,
                     "the daemon is at its limit of %d uploads; try again in a minute",
                     UPLOADS_MAX);
    else if (size > room - AF_LESSER(room, promised))
        af_error_set(&call->error, AF_CODE_LIMIT,
                     "a save of %" PRIu64 " bytes would pass the daemon's max-memory", size);
    else
        return add(shipments, make_handle(&call->arena), (af_buffer){0}, size);
    return NULL;
}

static bool upload(af_shipments *shipments, af_call *call)
{
    const AfUpload *request = call->request->upload;
    af_shipment *shipment = *request->handle ? find(shipments, request->handle, true, &call->error)
                                             : begin_upload(shipments, call);
    if (!shipment)
        return false;
    af_buffer *bytes = &shipment->bytes;
    if (request->offset > bytes->size || request->data.len > shipment->size - request->offset)
        return af_fail_at(&call->error, "offset", AF_CODE_INVALID,
                          "the upload has %zu of its %" PRIu64
                          " bytes, and this piece does not fit there",
                          bytes->size, shipment->size);
    size_t known = AF_LESSER(bytes->size - request->offset, request->data.len);
    af_buffer_reserve(bytes, shipment->size - bytes->size); /* So that it never moves. */
    if (known < request->data.len)
        af_buffer_append(bytes, request->data.data + known, request->data.len - known);
    AfUploaded uploaded = AF_UPLOADED__INIT;
    uploaded.handle = shipment->handle;
    af_call_frame_as(call, AF_REPLY__KIND_UPLOADED, &uploaded);
    return true;
}

void af_shipments_answer(af_shipments *shipments, af_call *call)
{
    bool ok =
        (call->request->kind_case == AF_REQUEST__KIND_UPLOAD ? upload : download)(shipments, call);
    (ok ? af_call_finish : af_call_refuse)(call);
}

bool af_shipment_peek(af_shipments *shipments, const AfRestore *request, af_reader *save,
                      af_error *error)
{
    if (request->source_case != AF_RESTORE__SOURCE_HANDLE) {
        *save = request->source_case ? (af_reader){request->data.data, request->data.len}
                                     : (af_reader){0};
        return true;
    }
    const af_shipment *shipment = find(shipments, request->handle, true, error);
    if (!shipment)
        return false;
    *save = (af_reader){shipment->bytes.bytes, shipment->bytes.size};
    return save->size == shipment->size ||
           af_fail(error, AF_CODE_INVALID, "the upload has only %zu of its %" PRIu64 " bytes",
                   save->size, shipment->size);
}

af_buffer af_shipment_take(af_shipments *shipments, const AfRestore *request)
{
    af_shipment *shipment = request->source_case == AF_RESTORE__SOURCE_HANDLE
                                ? find(shipments, request->handle, true, &(af_error){0})
                                : NULL;
    if (!shipment)
        return (af_buffer){0};
    af_buffer bytes = shipment->bytes;
    shipment->bytes = (af_buffer){0};
    destroy(shipments, shipment);
    return bytes;
}

void af_shipments_expire(af_shipments *shipments, int64_t wall_ms)
{
    af_shipment *shipment, *next;
    DL_FOREACH_SAFE (shipments->all, shipment, next)
        if (shipment->used_wall_ms < wall_ms - KEPT_MS)
            destroy(shipments, shipment);
}
