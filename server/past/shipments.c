#include "server/past/shipments.h"

void af_shipment_frame(const af_shipments *shipments, af_call *call, af_buffer *save,
                       const char *world, int64_t time_ms)
{
    AfSavePiece piece =
        af_shipping_first_piece(&shipments->shipping, call->request->save, save, &call->arena);
    piece.world = (char *)world;
    piece.time_ms = time_ms;
    call->handle = piece.handle;
    af_call_frame_as(call, AF_REPLY__KIND_SAVE_PIECE, &piece);
    if (!*piece.handle)
        af_buffer_free(save);
}

void af_shipment_offer(af_shipments *shipments, af_call *call, af_buffer *save)
{
    if (save->size)
        af_shipping_offer(&shipments->shipping, call->handle, *save);
    af_call_finish(call);
}

static bool upload(af_shipments *shipments, af_call *call)
{
    const AfUploaded *uploaded = af_shipping_upload(&shipments->shipping, call->request->upload,
                                                    af_capacity_memory_left(shipments->capacity),
                                                    &call->arena, &call->error);
    if (uploaded)
        af_call_frame_as(call, AF_REPLY__KIND_UPLOADED, uploaded);
    return uploaded;
}

void af_shipments_answer(af_shipments *shipments, af_call *call)
{
    const AfRequest *request = call->request;
    bool ok = request->kind_case == AF_REQUEST__KIND_UPLOAD
                  ? upload(shipments, call)
                  : af_shipping_download(&shipments->shipping, request->id, request->download,
                                         &call->reply, &call->error);
    (ok ? af_call_finish : af_call_refuse)(call);
}
