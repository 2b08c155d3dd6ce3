/* Which world a request is for. */
#include "proto/wire/words.h"
#include "server/call/access.h"
#include "server/cluster/cluster.h"
#include "server/cluster/directory.h"
#include "server/worlds/peers.h"
#include "server/worlds/turn.h"

enum { SPELLINGS_MAX = 1000 };

bool af_hosts_not_found(const af_call *call, const char *field, const char *name, af_error *error)
{
    af_speller speller = {.word = name};
    size_t offered = 0;
    for (af_host *host = call->server->hosts.by_name; host && offered++ < SPELLINGS_MAX;
         host = host->hh.next)
        if (host->summary.defined && af_access_sees(call->connection, host->name))
            af_speller_offer(&speller, host->name);
    af_error_set(error, AF_CODE_NOT_FOUND, "unknown world \"%s\"%s", name,
                 *speller.hint ? speller.hint : "; create it with `affect apply FILE`");
    return af_within(error, "%s", field);
}

void af_hosts_refuse(af_call *call, const char *name)
{
    if (call->request->kind_case == AF_REQUEST__KIND_DROP_WORLD &&
        af_request_is_resend(call->request)) {
        af_call_frame_done(call); /* A resend, and the world is gone. */
        af_commit_await(call);
        return;
    }
    if (call->lacks_source)
        af_hosts_not_found(call, "from", call->request->apply->from, &call->error);
    else
        af_hosts_not_found(call, "world", name, &call->error);
    af_call_refuse(call);
}

/* Counts up to two of those that the connection may see. A designer's fork must not take the game's
 * default world away. */
static size_t visible_worlds(const af_call *call, const char **first)
{
    if (call->server->cluster) {
        *first = call->connection->default_world;
        return call->connection->worlds_seen;
    }
    size_t count = 0;
    for (const af_host *host = call->server->hosts.by_name; host && count < 2; host = host->hh.next)
        if (!af_host_is_fork(host) && af_access_sees(call->connection, host->name) && !count++)
            *first = host->name;
    return count;
}

static const char *name_given(const AfRequest *request)
{
    return !*request->world && request->kind_case == AF_REQUEST__KIND_APPLY &&
                   request->apply->definition
               ? request->apply->definition->world
               : request->world;
}

static const char *world_named(af_call *call)
{
    const AfRequest *request = call->request;
    if (*name_given(request))
        return name_given(request);
    const char *only = NULL;
    size_t count = visible_worlds(call, &only);
    if (request->kind_case == AF_REQUEST__KIND_DROP_WORLD)
        af_error_set(&call->error, AF_CODE_INVALID, "world is missing; name the world to drop");
    else if (count == 1)
        return only;
    else if (count)
        af_error_set(&call->error, AF_CODE_INVALID,
                     "there are several worlds; name one (with --world or AFFECT_WORLD, or in the "
                     "request's world)");
    else
        af_error_set(&call->error, AF_CODE_NOT_FOUND,
                     "there is no world yet; create one with `affect apply FILE`");
    af_error_prepend(&call->error, "world");
    return NULL;
}

void af_hosts_route(af_call *call)
{
    af_hosts *hosts = &call->server->hosts;
    bool is_node = call->server->cluster;
    if (is_node && !*name_given(call->request) && !af_directory_knows_default(call))
        return;
    const char *name = world_named(call);
    bool is_allowed =
        name && af_name_check("world", name, true, &call->error) && af_access_allows_in(call, name);
    if (call->request->kind_case == AF_REQUEST__KIND_LOCATE) {
        af_directory_locate(call, is_allowed ? name : NULL);
        return;
    }
    if (!is_allowed) {
        af_call_refuse(call);
        return;
    }
    if (!af_peers_consult(call, name))
        return;
    af_host *host = af_host_find(call->server, name);
    bool is_apply = call->request->kind_case == AF_REQUEST__KIND_APPLY;
    if (host) {
        af_host_submit(host, call);
    } else if (!is_apply && !is_node) {
        af_hosts_refuse(call, name);
    } else if (is_apply && (hosts->slots.count >= AF_WORLDS_MAX ||
                            hosts->last_id + AF_WORLDS_MAX >= AF_WORLD_ID_MAX)) {
        af_error_set(&call->error, AF_CODE_LIMIT,
                     "the daemon is at its limit of %u worlds; drop some", AF_WORLDS_MAX);
        af_call_refuse(call);
    } else {
        af_host_submit(af_host_ensure(call->server, name), call);
    }
}

void af_hosts_send(af_call *call, const char *name)
{
    if (call->server->cluster && !af_host_find(call->server, name))
        af_post_to_world(call, name);
    else
        af_host_enqueue(af_host_ensure(call->server, name), call);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(AfWorldInfo *const *)a)->name, (*(AfWorldInfo *const *)b)->name);
}

void af_hosts_list(af_call *call)
{
    AfWorlds *worlds = AF_NEW(&call->arena, worlds);
    for (af_host *host = call->server->hosts.by_name; host; host = host->hh.next) {
        const af_header *header = &host->summary.header;
        if (!host->summary.defined || !af_access_sees(call->connection, host->name))
            continue;
        AfWorldInfo *info = AF_NEW(&call->arena, world_info);
        info->name = host->name;
        info->characters = host->summary.characters;
        info->time_ms = af_clock_read(header, af_wall_ms(call->server));
        info->clock = header->manual ? AF_CLOCK_MANUAL : AF_CLOCK_REALTIME;
        info->scale = header->scale;
        info->paused = header->paused;
        info->overdue = header->overdue;
        info->saved = host->summary.saved;
        info->place = call->server->cluster ? &call->server->cluster->place : NULL;
        if (header->expires_ms) {
            info->has_expires_case = AF_WORLD_INFO__HAS_EXPIRES_EXPIRES_MS;
            info->expires_ms = header->expires_ms;
        }
        AF_APPEND(&call->arena, worlds, worlds) = info;
    }
    if (worlds->n_worlds)
        qsort(worlds->worlds, worlds->n_worlds, sizeof *worlds->worlds, compare_names);
    af_call_frame_as(call, AF_REPLY__KIND_WORLDS, worlds);
    af_call_finish(call);
}
