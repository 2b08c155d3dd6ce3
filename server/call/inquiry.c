#include "server/call/inquiry.h"

#include <assert.h>

void af_inquiry_end(af_call *asker)
{
    assert(asker->inquiries);
    if (!--asker->inquiries)
        asker->then(asker);
}

static void on_answered(af_call *call)
{
    if (call->heard)
        call->heard(call->maker, call->index, af_call_reply(call));
    af_inquiry_end(call->maker);
}

af_call *af_inquiry(af_call *asker, const AfRequest *request, size_t index, af_heard *heard)
{
    af_call *call = af_call_make(asker->calls, request, on_answered, asker);
    call->index = index;
    call->heard = heard;
    asker->inquiries++;
    return call;
}

void af_inquiry_must_succeed(af_call *asker, size_t index, const AfReply *reply)
{
    (void)index;
    if (asker->valid && af_reply_code(reply)) {
        af_error_from_message(&asker->error, reply->error);
        asker->valid = false;
    }
}

void af_inquiry_keep_reply(af_call *asker, size_t index, const AfReply *reply)
{
    (void)index;
    asker->job.reply = *(AfReply *)af_arena_clone(&asker->arena, &reply->base);
}

void af_inquiries_then(af_call *asker, af_then *then, void *context)
{
    af_call_set_then(asker, then, context);
    if (!asker->inquiries)
        then(asker);
}
