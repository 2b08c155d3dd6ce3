#include "server/durable/recover.h"

#include <inttypes.h>

#include "server/os/log.h"
#include "server/worlds/courier.h"
#include "storage/folder/recovery.h"
#include "storage/upgrade/folder.h"
#include "storage/upgrade/report.h"

bool af_upgrade(af_server *server, af_error *error)
{
    af_buffer lines = {0};
    bool ok = af_upgrade_folder(&server->folder, &lines, error);
    af_report_flush(&lines, ok ? af_log : NULL);
    return ok;
}

static void adopt(af_server *server, af_recovered *recovered)
{
    af_host *host = af_host_create(server, recovered->name);
    af_world_destroy(host->world);
    host->world = recovered->world;
    host->id = recovered->id;
    host->cut_position = recovered->stored_position;
    recovered->world = NULL;
    af_host_review(host);
    af_host_enter(host);
}

static void report(af_server *server, af_replay *replay)
{
    const char *replayed =
        server->folder.was_upgraded
            ? ""
            : af_arena_printf(&replay->arena, " and replayed %" PRIu64 " command%s", replay->count,
                              replay->count == 1 ? "" : "s");
    if (server->hosts.defined || replay->count)
        af_log("loaded %zu world%s%s in %" PRId64 " ms", server->hosts.defined,
               server->hosts.defined == 1 ? "" : "s", replayed,
               af_wall_ms(server) - server->started_wall_ms);
    af_buffer lines = {0};
    af_replay_report(replay, &lines);
    af_report_flush(&lines, af_log);
}

bool af_recover(af_server *server, af_error *error)
{
    af_recovery recovery = {0};
    bool ok = af_recovery_run(&recovery, server->folder.state, server->folder.journal, error);
    if (ok) {
        AF_EACH (recovered, &recovery.worlds)
            if (recovered->world)
                adopt(server, recovered);
            else
                AF_PUSH(&server->checkpoints.dropped) = recovered->id;
        server->hosts.last_id = recovery.last_id;
        server->checkpoints.covered.batch = recovery.covered;
        server->commits.durable = server->commits.last = recovery.last_batch;
        server->purges.owed =
            recovery.replay.has_erased || af_state_owes_purge(server->folder.state);
        af_courier_alert(server);
        report(server, &recovery.replay);
    }
    af_recovery_free(&recovery);
    return ok;
}
