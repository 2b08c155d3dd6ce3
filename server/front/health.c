#include "server/front/health.h"

#include "server/call/access.h"
#include "server/cluster/cluster.h"

static uint64_t in_ms(uv_timeval_t time)
{
    return (uint64_t)(time.tv_sec * 1000 + time.tv_usec / 1000);
}

AfHealth af_health(const af_connection *asker)
{
    const af_server *server = asker->server;
    uv_rusage_t usage = {0};
    size_t resident = 0;
    uv_getrusage(&usage);
    uv_resident_set_memory(&resident);
    AfHealth health = AF_HEALTH__INIT;
    health.uptime_ms = af_wall_ms(server) - server->started_wall_ms;
    health.cpu_ms = in_ms(usage.ru_utime) + in_ms(usage.ru_stime);
    health.memory_bytes = resident;
    health.journal_bytes = server->commits.bytes - server->checkpoints.covered.bytes;
    health.connections = server->connections.count;
    for (const af_host *host = server->hosts.by_name; host; host = host->hh.next) {
        if (af_access_sees(asker, host->name)) {
            health.worlds += host->summary.defined;
            health.characters += host->summary.characters;
        }
    }
    const char *hindrance = server->cluster ? af_cluster_hindrance(server) : NULL;
    health.refusing = (char *)(hindrance ? hindrance : server->room.cause);
    return health;
}

void af_health_report(af_call *call)
{
    AfHealth health = af_health(call->connection);
    af_call_frame_as(call, AF_REPLY__KIND_HEALTH, &health);
    af_call_finish(call);
}
