#include "server/front/admission.h"

static bool only_shrinks(const AfRequest *request)
{
    if (request->kind_case != AF_REQUEST__KIND_PUBLISH)
        return request->kind_case == AF_REQUEST__KIND_DROP_WORLD ||
               request->kind_case == AF_REQUEST__KIND_ERASE_EVERYWHERE;
    for (size_t i = 0; i < request->publish->n_events; i++)
        if (af_event_growth(request->publish->events[i]) != AF_EVENT_ONLY_SHRINKS)
            return false;
    return true;
}

/* Such a request is let in when memory is short. The world refuses its growing parts. */
static bool may_free_memory(const AfRequest *request)
{
    if (request->kind_case != AF_REQUEST__KIND_PUBLISH)
        return request->kind_case == AF_REQUEST__KIND_APPLY && !*request->apply->from;
    for (size_t i = 0; i < request->publish->n_events; i++)
        if (af_event_growth(request->publish->events[i]) != AF_EVENT_GROWS)
            return true;
    return false;
}

static bool writes(const AfRequest *request)
{
    AfRequest__KindCase kind = request->kind_case;
    return af_request_is_command(request) || af_request_swaps(request) ||
           kind == AF_REQUEST__KIND_DROP_WORLD || kind == AF_REQUEST__KIND_SYNC ||
           kind == AF_REQUEST__KIND_CREATE_TOKEN || kind == AF_REQUEST__KIND_REVOKE_TOKEN ||
           kind == AF_REQUEST__KIND_ERASE_EVERYWHERE ||
           (kind == AF_REQUEST__KIND_BACKUP && !request->backup->offset);
}

bool af_admission_delays(const af_capacity *capacity, const af_call *call)
{
    return capacity->journal_full && af_request_is_resend(call->request) && writes(call->request);
}

/* Whether it concerns an unsaved world alone. */
static bool spares_disk(af_hosts *hosts, const af_call *call)
{
    const AfRequest *request = call->request;
    const AfDefinition *given =
        request->kind_case == AF_REQUEST__KIND_APPLY ? request->apply->definition : NULL;
    const char *name = *request->world || !given ? request->world : given->world;
    const af_host *host =
        !*name && hosts->slots.count == 1 ? hosts->by_name : af_host_find(hosts, name);
    if (call->moves ||
        (!af_request_is_command(request) && request->kind_case != AF_REQUEST__KIND_DROP_WORLD))
        return false;
    if (af_request_is_fork(request))
        return true;
    return host && host->summary.defined ? !host->summary.saved
                                         : given && given->has_saved_case && !given->saved;
}

bool af_admission_allows(const af_capacity *capacity, af_hosts *hosts, af_call *call)
{
    const AfRequest *request = call->request;
    if (capacity->read_only && writes(request) && !spares_disk(hosts, call))
        return af_fail(&call->error, AF_CODE_DENIED,
                       "this daemon is read-only; only an unsaved world can be made or changed");
    /* Resends are few, and must get their first answer. Revoking cannot wait either. */
    if (!capacity->shortage || !writes(request) || af_request_is_resend(request) ||
        request->kind_case == AF_REQUEST__KIND_REVOKE_TOKEN ||
        (only_shrinks(request) && !capacity->journal_full))
        return true;
    if (capacity->shortage == AF_SHORT_OF_DISK)
        return spares_disk(hosts, call) ||
               af_fail(&call->error, AF_CODE_UNAVAILABLE, "%s", af_capacity_why_short(capacity));
    return !af_request_is_command(request) || may_free_memory(request) ||
           af_fail(&call->error, AF_CODE_LIMIT, "%s", af_capacity_why_short(capacity));
}
