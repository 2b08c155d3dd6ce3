#include "core/past/shipping.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <utlist.h>

#include "proto/wire/frame.h"
#include "proto/wire/limits.h"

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

static char *make_handle(const af_shipping *shipping, af_arena *arena)
{
    uint8_t random[HANDLE_BYTES];
    shipping->randomise(random, sizeof random);
    return sodium_bin2hex(af_arena_alloc(arena, 2 * sizeof random + 1), 2 * sizeof random + 1,
                          random, sizeof random);
}

static af_shipment *add(af_shipping *shipping, const char *handle, af_buffer bytes, uint64_t size)
{
    af_shipment *shipment = af_alloc(sizeof *shipment);
    *shipment = (af_shipment){.handle = af_copy_text(handle),
                              .bytes = bytes,
                              .size = size,
                              .is_upload = bytes.size < size,
                              .used_wall_ms = shipping->wall_ms};
    DL_APPEND(shipping->all, shipment);
    return shipment;
}

static void destroy(af_shipping *shipping, af_shipment *shipment)
{
    DL_DELETE(shipping->all, shipment);
    af_buffer_free(&shipment->bytes);
    free(shipment->handle);
    free(shipment);
}

static af_shipment *find(af_shipping *shipping, const char *handle, bool is_upload, af_error *error)
{
    af_shipment *shipment;
    DL_FOREACH (shipping->all, shipment) {
        if (shipment->is_upload == is_upload && strlen(handle) == strlen(shipment->handle) &&
            sodium_memcmp(handle, shipment->handle, strlen(handle)) == 0) {
            shipment->used_wall_ms = shipping->wall_ms;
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

AfSavePiece af_shipping_first_piece(const af_shipping *shipping, const AfSave *request,
                                    const af_buffer *save, af_arena *arena)
{
    uint32_t asked = request->piece_bytes;
    AfSavePiece piece =
        piece_of(save, 0, asked ? AF_LESSER(asked, (uint32_t)FIRST_PIECE_BYTES_MAX) : PIECE_BYTES);
    if (piece.data.len < piece.size)
        piece.handle = make_handle(shipping, arena);
    return piece;
}

void af_shipping_offer(af_shipping *shipping, const char *handle, af_buffer save)
{
    add(shipping, handle, save, save.size);
}

bool af_shipping_download(af_shipping *shipping, uint64_t id, const AfDownload *request,
                          af_buffer *frames, af_error *error)
{
    af_shipment *shipment = find(shipping, request->handle, false, error);
    if (!shipment ||
        !af_check_range("offset", (double)request->offset, 0, (double)shipment->size - 1, error))
        return false;
    AfSavePiece piece = piece_of(&shipment->bytes, request->offset, PIECE_BYTES);
    piece.handle = request->handle;
    af_frame_reply(frames, id, AF_REPLY__KIND_SAVE_PIECE, &piece);
    if (request->offset + piece.data.len == piece.size)
        destroy(shipping, shipment);
    return true;
}

/* What has been promised counts as taken, and a save needs several times its size to be loaded. */
static af_shipment *begin_upload(af_shipping *shipping, uint64_t size, size_t memory_left,
                                 af_arena *arena, af_error *error)
{
    uint64_t promised = 0, count = 0;
    for (const af_shipment *other = shipping->all; other; other = other->next) {
        promised += other->size - other->bytes.size;
        count += other->is_upload;
    }
    uint64_t room = memory_left / 4;
    if (!size)
        af_error_set(error, AF_CODE_INVALID, "size is 0; give that of the whole save");
    else if (count >= UPLOADS_MAX)
        af_error_set(error, AF_CODE_LIMIT,
                     "the daemon is at its limit of %d uploads; try again in a minute",
                     UPLOADS_MAX);
    else if (size > room - AF_LESSER(room, promised))
        af_error_set(error, AF_CODE_LIMIT,
                     "a save of %" PRIu64 " bytes would pass the daemon's max-memory", size);
    else
        return add(shipping, make_handle(shipping, arena), (af_buffer){0}, size);
    return NULL;
}

AfUploaded *af_shipping_upload(af_shipping *shipping, const AfUpload *request, size_t memory_left,
                               af_arena *arena, af_error *error)
{
    af_shipment *shipment = *request->handle
                                ? find(shipping, request->handle, true, error)
                                : begin_upload(shipping, request->size, memory_left, arena, error);
    if (!shipment)
        return NULL;
    af_buffer *bytes = &shipment->bytes;
    if (request->offset > bytes->size || request->data.len > shipment->size - request->offset) {
        (void)af_fail_at(error, "offset", AF_CODE_INVALID,
                         "the upload has %zu of its %" PRIu64
                         " bytes, and this piece does not fit there",
                         bytes->size, shipment->size);
        return NULL;
    }
    size_t known = AF_LESSER(bytes->size - request->offset, request->data.len);
    af_buffer_reserve(bytes, shipment->size - bytes->size); /* So that it never moves. */
    if (known < request->data.len)
        af_buffer_append(bytes, request->data.data + known, request->data.len - known);
    AfUploaded *uploaded = AF_NEW(arena, uploaded);
    uploaded->handle = shipment->handle;
    return uploaded;
}

bool af_shipping_peek(af_shipping *shipping, const AfRestore *request, af_reader *save,
                      af_error *error)
{
    if (request->source_case != AF_RESTORE__SOURCE_HANDLE) {
        *save = request->source_case ? (af_reader){request->data.data, request->data.len}
                                     : (af_reader){0};
        return true;
    }
    const af_shipment *shipment = find(shipping, request->handle, true, error);
    if (!shipment)
        return false;
    *save = (af_reader){shipment->bytes.bytes, shipment->bytes.size};
    return save->size == shipment->size ||
           af_fail(error, AF_CODE_INVALID, "the upload has only %zu of its %" PRIu64 " bytes",
                   save->size, shipment->size);
}

af_buffer af_shipping_take(af_shipping *shipping, const AfRestore *request)
{
    af_shipment *shipment = request->source_case == AF_RESTORE__SOURCE_HANDLE
                                ? find(shipping, request->handle, true, &(af_error){0})
                                : NULL;
    if (!shipment)
        return (af_buffer){0};
    af_buffer bytes = shipment->bytes;
    shipment->bytes = (af_buffer){0};
    destroy(shipping, shipment);
    return bytes;
}

void af_shipping_advance(af_shipping *shipping, int64_t wall_ms)
{
    shipping->wall_ms = wall_ms;
    af_shipment *shipment, *next;
    DL_FOREACH_SAFE (shipping->all, shipment, next)
        if (shipment->used_wall_ms < wall_ms - KEPT_MS)
            destroy(shipping, shipment);
}
