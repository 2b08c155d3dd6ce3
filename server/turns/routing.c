#include "server/turns/routing.h"

#include <assert.h>

#include "server/call/access.h"
#include "server/turns/peers.h"

static const char *name_given(const AfRequest *request)
{
    return !*request->world && request->kind_case == AF_REQUEST__KIND_APPLY &&
                   request->apply->definition
               ? request->apply->definition->world
               : request->world;
}

static const char *world_named(af_call *call, af_default_worlds defaults)
{
    const AfRequest *request = call->request;
    if (*name_given(request))
        return name_given(request);
    if (request->kind_case == AF_REQUEST__KIND_DROP_WORLD)
        af_error_set(&call->error, AF_CODE_INVALID, "world is missing; name the world to drop");
    else if (defaults.count == 1)
        return defaults.first;
    else if (defaults.count)
        af_error_set(&call->error, AF_CODE_INVALID,
                     "there are several worlds; name one (with --world or AFFECT_WORLD, or in the "
                     "request's world)");
    else
        af_error_set(&call->error, AF_CODE_NOT_FOUND,
                     "there is no world yet; create one with `affect apply FILE`");
    af_error_prepend(&call->error, "world");
    return NULL;
}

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
    if (!*name_given(call->request) && !placement->find_defaults(placement, call, &defaults))
        return false;
    const char *name = world_named(call, defaults);
    bool is_allowed =
        name && af_name_check("world", name, true, &call->error) && af_access_allows_in(call, name);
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
