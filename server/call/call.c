#include "server/call/call.h"

#include <assert.h>
#include <string.h>
#include <utlist.h>

enum { SPARE_CALLS_MAX = 256 };

void af_call_frame(af_call *call, AfReply *reply)
{
    reply->id = call->request->id;
    af_frame_append(&call->reply, &reply->base);
}

void af_call_frame_as(af_call *call, AfReply__KindCase kind, const void *message)
{
    af_frame_reply(&call->reply, call->request->id, kind, message);
}

void af_call_frame_done(af_call *call)
{
    af_call_frame_as(call, AF_REPLY__KIND_DONE, &(AfDone)AF_DONE__INIT);
}

const AfReply *af_call_reply(af_call *call)
{
    af_unframer frames = {0};
    ProtobufCBinaryData message = {0};
    af_buffer_append(&frames.input, call->reply.bytes, call->reply.size);
    af_unframe(&frames, &message, &call->error);
    const AfReply *reply =
        af_arena_unpack_trusted(&call->arena, &af_reply__descriptor, message.data, message.len);
    af_unframer_free(&frames);
    return reply ? reply : AF_NEW(&call->arena, reply);
}

static void destroy(af_call *call)
{
    af_arena_free(&call->arena);
    af_buffer_free(&call->reply);
    free(call);
}

void af_call_finish(af_call *call)
{
    af_calls *calls = call->calls;
    assert(call->done && !call->inquiries && calls->open);
    call->done(call);
    call->done = NULL;
    calls->open--;
    if (calls->spare_count == SPARE_CALLS_MAX) {
        destroy(call);
        return;
    }
    call->reply.size = 0;
    af_arena_reset(&call->arena);
    LL_PREPEND(calls->spare, call);
    calls->spare_count++;
}

AfRequest af_transfer_request(AfTransfer *transfer)
{
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_TRANSFER;
    request.transfer = transfer;
    return request;
}

bool af_request_is_stage(const AfRequest *request, AfTransfer__StageCase stage)
{
    return request->kind_case == AF_REQUEST__KIND_TRANSFER &&
           request->transfer->stage_case == stage;
}

bool af_request_is_resend(const AfRequest *request)
{
    return request->ticket && request->ticket->age_ms;
}

bool af_request_swaps(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_RESTORE ||
           (request->kind_case == AF_REQUEST__KIND_REWIND && !request->rewind->dry_run);
}

void af_call_answer(af_call *call)
{
    af_call_frame(call, &call->job.reply);
    af_call_finish(call);
}

void af_call_refuse(af_call *call)
{
    call->calls->metrics->requests_refused++;
    af_frame_error(&call->reply, call->request->id, &call->error);
    af_call_finish(call);
}

void af_calls_free(af_calls *calls)
{
    af_call *call, *next;
    LL_FOREACH_SAFE (calls->spare, call, next)
        destroy(call);
}

af_call *af_call_new(af_calls *calls, af_then *done, void *maker)
{
    af_call *call = calls->spare;
    if (call) {
        calls->spare = call->next;
        calls->spare_count--;
    } else {
        call = af_alloc(sizeof *call);
    }
    /* Nothing of the last request stays but the memory that it used. */
    af_arena arena = call->arena;
    af_buffer reply = call->reply;
    *call = (af_call){.calls = calls, .done = done, .maker = maker, .arena = arena, .reply = reply};
    calls->open++;
    return call;
}

void af_call_copy_request(af_call *call, const AfRequest *request)
{
    uint8_t *bytes = af_arena_take(&call->arena, af_request__get_packed_size(request));
    call->bytes = (af_reader){bytes, af_request__pack(request, bytes)};
    call->request =
        af_arena_unpack_trusted(&call->arena, &af_request__descriptor, bytes, call->bytes.size);
}

void af_call_amend(af_call *call, const AfRequest *addition)
{
    size_t size = call->bytes.size;
    uint8_t *bytes = af_arena_take(&call->arena, size + af_request__get_packed_size(addition));
    memcpy(bytes, call->bytes.bytes, size);
    call->bytes = (af_reader){bytes, size + af_request__pack(addition, bytes + size)};
}

af_call *af_call_make(af_calls *calls, const AfRequest *request, af_then *done, void *maker)
{
    af_call *call = af_call_new(calls, done, maker);
    af_call_copy_request(call, request);
    call->client = "";
    call->valid = true;
    return call;
}
