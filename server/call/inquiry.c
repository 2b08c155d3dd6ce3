#include "server/call/inquiry.h"

void af_inquiry_end(af_call *asker)
{
    if (!--asker->inquiries)
        asker->then(asker);
}

static void on_answered(af_call *call)
{
    if (call->heard)
        call->heard(call->asker, call->index, af_call_reply(call));
    af_inquiry_end(call->asker);
}

af_call *af_inquiry(af_call *asker, const AfRequest *request, size_t index, af_heard *heard)
{
    af_call *call = af_call_make(asker->server, request, on_answered);
    call->asker = asker;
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

void af_inquiries_then(af_call *asker, void (*then)(af_call *))
{
    asker->then = then;
    if (!asker->inquiries)
        then(asker);
}

/* It goes on in its connection's turn, and not within that of the world that answered last. */
static void release(af_call *asker)
{
    if (asker->connection->closing) {
        asker->connection->parked = NULL;
        af_call_finish(asker);
    } else {
        af_connection_wake(asker->connection);
    }
}

void af_call_hold(af_call *asker, void (*resume)(af_call *))
{
    asker->connection->parked = asker;
    asker->resume = resume;
    af_inquiries_then(asker, release);
}
