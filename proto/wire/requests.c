#include "proto/wire/requests.h"

bool af_request_has_event(const AfRequest *request, AfEvent__KindCase kind)
{
    for (size_t i = 0;
         request->kind_case == AF_REQUEST__KIND_PUBLISH && i < request->publish->n_events; i++)
        if (request->publish->events[i]->kind_case == kind)
            return true;
    return false;
}
