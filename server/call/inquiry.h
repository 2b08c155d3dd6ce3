/* An inquiry is a call of the daemon's own that another call, the asker, waits for. It is never
 * answered at once, so the asker can send all of its inquiries and then say what is to follow them.
 */
#pragma once

#include "server/call/call.h"

/* A call for the caller to send. `heard` may be NULL. */
af_call *af_inquiry(af_call *asker, const AfRequest *request, size_t index, af_heard *heard);
/* A `heard` that makes the asker invalid, with the first error that it hears. */
void af_inquiry_must_succeed(af_call *asker, size_t index, const AfReply *reply);
/* A `heard` that makes the reply the asker's own. */
void af_inquiry_keep_reply(af_call *asker, size_t index, const AfReply *reply);
/* Ends any other wait that was counted in asker->inquiries. */
void af_inquiry_end(af_call *asker);
/* Goes on once all are answered. The context is there for `heard` too. */
void af_inquiries_then(af_call *asker, af_then *then, void *context);
