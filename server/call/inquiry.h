/* Calls of the daemon's own that another call, the asker, waits for. */
#pragma once

#include "server/call/call.h"

/* A call for the caller to send. `heard` may be NULL. */
af_call *af_inquiry(af_call *asker, const AfRequest *request, size_t index, af_heard *heard);
/* Makes the asker unsound, with the first error that it hears. */
void af_inquiry_must_succeed(af_call *asker, size_t index, const AfReply *reply);
/* For whatever else was counted in asker->inquiries. */
void af_inquiry_end(af_call *asker);

/* Goes on once all are answered. */
void af_inquiries_then(af_call *asker, void (*then)(af_call *));
/* The same for a client's call that is being routed: its connection's later requests wait too. */
void af_call_hold(af_call *asker, void (*resume)(af_call *));
