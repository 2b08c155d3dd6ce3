#include "server/turns/routing.h"

#include <assert.h>

#include "server/call/access.h"
#include "server/turns/peers.h"

static bool is_at_world_limit(const af_hosts *hosts)
{
    return hosts->slots.count >= AF_WORLDS_MAX || hosts->last_id + AF_WORLDS_MAX >= AF_WORLD_ID_MAX;
}

/* A host is made even for a world that is unknown here: its turn finds the world, or refuses. */
static void submit(af_turns *turns, af_call *call, const char *name)
{
    af_host *host = af_host_find(turns->hosts, name);
    if (!host && af_request_may_make_world(call->request) && is_at_world_limit(turns->hosts)) {
        af_error_set(&call->error, AF_CODE_LIMIT,
                     "the daemon is at its limit of %u worlds; drop some", AF_WORLDS_MAX);
        af_call_refuse(call);
        return;
    }
    af_turns_submit(turns, host ? host : af_host_ensure(turns->hosts, name), call);
}

bool af_route_call(af_turns *turns, af_call *call)
{
    af_placement *placement = turns->hosts->placement;
    af_default_worlds defaults = {0};
    assert(!call->inquiries);
    if (!*af_world_given(call->request) && !placement->find_defaults(placement, call, &defaults))
        return false;
    const char *name = af_world_meant(call->request, defaults.count, defaults.first, &call->error);
    bool is_allowed = name && af_access_allows_in(call, name);
    if (call->request->kind_case == AF_REQUEST__KIND_LOCATE)
        placement->locate(placement, call, is_allowed ? name : NULL);
    else if (!is_allowed)
        af_call_refuse(call);
    else if (af_peers_consult(turns->hosts, call, name))
        submit(turns, call, name);
    else
        return false;
    return true;
}
