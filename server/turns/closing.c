#include "server/turns/closing.h"

#include <utlist.h>

#include "server/turns/courier.h"

/* Its visitors cannot be sent anywhere, as in a node that is stopping. */
static bool is_isolated(const af_host *host)
{
    return !host->hosts->placement->can_send(host->hosts->placement);
}

/* A stop sends an unsaved world's visitors home, so an event would no longer reach them. */
static bool is_too_late(const af_host *host, const af_call *call)
{
    return host->hosts->loop->stop_by_wall_ms && host->summary.defined && !host->summary.saved &&
           call->request->kind_case == AF_REQUEST__KIND_PUBLISH;
}

bool af_host_may_end(af_host *host)
{
    if (!host->closing && af_courier_is_idle(host) && !af_world_has_visitors(host->world))
        return true;
    if (!host->closing && !is_isolated(host)) {
        host->closing = true;
        host->moves_due |= host->summary.absences > 0;
        af_host_review(host);
        af_host_wake(host);
    }
    return false;
}

/* The daemon's own transfers are not deferred. An arrival may be a resend, and only this world can
 * tell its sender that the traveller is here already. */
bool af_closing_defers(af_host *host)
{
    af_call *call = host->calls;
    if (is_too_late(host, call)) {
        DL_DELETE(host->calls, call);
        af_error_set(&call->error, AF_CODE_UNAVAILABLE,
                     "the daemon is stopping, and the world \"%s\" is not saved", host->name);
        af_call_refuse(call);
        return true;
    }
    if (!host->closing || call->request->kind_case == AF_REQUEST__KIND_TRANSFER)
        return false;
    DL_DELETE(host->calls, call);
    DL_APPEND(host->deferred, call);
    return true;
}

void af_closing_serve(af_host *host)
{
    if (!host->closing || host->calls || !(is_isolated(host) || af_courier_is_idle(host)))
        return;
    if (!is_isolated(host) && af_world_has_visitors(host->world)) {
        af_courier_evacuate(host);
        return;
    }
    host->closing = host->discards = false;
    host->calls = host->deferred;
    host->deferred = NULL;
    af_host_wake(host);
}

bool af_closing_is_done(af_hosts *hosts)
{
    bool done = true;
    for (af_host *host = hosts->by_name; host; host = host->hh.next)
        if (!host->summary.saved && (host->summary.guests || host->summary.absences) &&
            (host->away || !af_host_may_end(host)))
            done = false;
    return done;
}
