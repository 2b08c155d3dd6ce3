#include "proto/wire/requests.h"

bool af_is_stream(AfRequest__KindCase kind)
{
    return kind == AF_REQUEST__KIND_SUBSCRIBE || kind == AF_REQUEST__KIND_WATCH ||
           kind == AF_REQUEST__KIND_OVERHEAR || kind == AF_REQUEST__KIND_RECORD;
}

bool af_events_have(AfEvent *const *events, size_t count, AfEvent__KindCase kind)
{
    for (size_t i = 0; i < count; i++)
        if (events[i]->kind_case == kind)
            return true;
    return false;
}

bool af_request_has_event(const AfRequest *request, AfEvent__KindCase kind)
{
    if (request->kind_case == AF_REQUEST__KIND_TRANSFER &&
        request->transfer->stage_case == AF_TRANSFER__STAGE_AMENDS)
        return af_events_have(request->transfer->amends->events,
                              request->transfer->amends->n_events, kind);
    return request->kind_case == AF_REQUEST__KIND_PUBLISH &&
           af_events_have(request->publish->events, request->publish->n_events, kind);
}

bool af_request_sends_anyone(const AfRequest *request)
{
    return af_request_has_event(request, AF_EVENT__KIND_MOVE) ||
           af_request_has_event(request, AF_EVENT__KIND_COPY);
}

char **af_event_destination(const AfEvent *event)
{
    if (event->kind_case == AF_EVENT__KIND_COPY)
        return &event->copy->to_world;
    return event->kind_case == AF_EVENT__KIND_MOVE ? &event->move->to_world : NULL;
}

bool af_request_is_fork(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_APPLY && request->apply->with_state;
}

bool af_request_may_make_world(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_RESTORE ||
           (request->kind_case == AF_REQUEST__KIND_APPLY && !request->apply->merge);
}

AfCode af_reply_code(const AfReply *reply)
{
    return reply->kind_case == AF_REPLY__KIND_ERROR ? reply->error->code : AF_CODE_UNSPECIFIED;
}
