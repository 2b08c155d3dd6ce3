/* What can be told of a request by looking at it. */
#pragma once

#include <stdbool.h>

#include "affect/v1/protocol.pb-c.h"

bool af_is_stream(AfRequest__KindCase kind);
bool af_request_has_event(const AfRequest *request, AfEvent__KindCase kind);
/* Whether it has a move or a copy. */
bool af_request_sends_anyone(const AfRequest *request);
/* The field that names the world to which an event sends someone, or NULL. */
char **af_event_destination(const AfEvent *event);
bool af_events_have(AfEvent *const *events, size_t count, AfEvent__KindCase kind);
bool af_request_is_fork(const AfRequest *request);
/* A Restore, or an Apply that is no merge. */
bool af_request_may_make_world(const AfRequest *request);
/* 0 unless it is an error. */
AfCode af_reply_code(const AfReply *reply);
