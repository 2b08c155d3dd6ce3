/* Holds saves that are too large for one message, while a client fetches or sends them in pieces.
 * Each has a random handle, and whoever knows that may use it. One that has not been used for a
 * minute is freed. This is part of engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/record.h"
#include "proto/wire/error.h"

typedef struct af_shipment af_shipment;
typedef void af_randomise(void *bytes, size_t size);

typedef struct {
    af_randomise *randomise;
    int64_t wall_ms;
    af_shipment *all;
} af_shipping;

/* Any thread may call it. If the piece has a handle, offer the save under that. */
AfSavePiece af_shipping_first_piece(const af_shipping *shipping, const AfSave *request,
                                    const af_buffer *save, af_arena *arena);
/* Takes it over. */
void af_shipping_offer(af_shipping *shipping, const char *handle, af_buffer save);
/* Frames the reply, since the last piece frees the save. */
bool af_shipping_download(af_shipping *shipping, uint64_t id, const AfDownload *request,
                          af_buffer *frames, af_error *error);

/* NULL on failure. */
AfUploaded *af_shipping_upload(af_shipping *shipping, const AfUpload *request, size_t memory_left,
                               af_arena *arena, af_error *error);
/* The save of a Restore. It is good until time advances. */
bool af_shipping_peek(af_shipping *shipping, const AfRestore *request, af_reader *save,
                      af_error *error);
/* Gives the caller the bytes that were uploaded for it, if any. */
af_buffer af_shipping_take(af_shipping *shipping, const AfRestore *request);

/* With AF_NEVER, it frees them all. */
void af_shipping_advance(af_shipping *shipping, int64_t wall_ms);
