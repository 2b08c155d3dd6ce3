#include "server/durable/recover.h"

#include <assert.h>
#include <inttypes.h>

#include "server/durable/purge.h"
#include "server/os/log.h"
#include "storage/folder/recovery.h"
#include "storage/upgrade/folder.h"
#include "storage/upgrade/report.h"
#include "storage/views/views.h"

bool af_upgrade(af_folder *folder, af_error *error)
{
    af_buffer lines = {0};
    bool ok = af_upgrade_folder(folder, &lines, error);
    af_report_flush(&lines, ok ? af_log : NULL);
    return ok;
}

static void adopt(af_hosts *hosts, af_recovered *recovered, uint64_t covered, bool owes_purge)
{
    af_host *host = af_host_create(hosts, recovered->name);
    af_world_destroy(host->world);
    host->world = recovered->world;
    host->id = recovered->id;
    recovered->world = NULL;
    af_host_review(host);
    af_host_enter(host);
    af_saving *saving = &host->saving;
    uint64_t position = host->summary.header.position;
    saving->position = saving->stored_position = recovered->stored_position;
    saving->purge_position = owes_purge ? position : 0;
    if (host->summary.guests)
        saving->carried_position = position + 1;
    else if (host->summary.header.moves || position > saving->position)
        saving->carried_position = position; /* The replay may have removed a traveller. */
    if (position > saving->position) {
        saving->tail = (af_tail){.batch = covered + 1, .since_wall_ms = af_wall_ms(hosts->loop)};
        saving->is_due = true;
    }
}

static void report(const af_folder *folder, af_hosts *hosts, af_replay *replay)
{
    const char *replayed =
        folder->was_upgraded
            ? ""
            : af_arena_printf(&replay->arena, " and replayed %" PRIu64 " command%s", replay->count,
                              replay->count == 1 ? "" : "s");
    if (hosts->defined || replay->count)
        af_log("loaded %zu world%s%s in %" PRId64 " ms", hosts->defined,
               hosts->defined == 1 ? "" : "s", replayed,
               af_wall_ms(hosts->loop) - hosts->loop->started_wall_ms);
    af_buffer lines = {0};
    af_replay_report(replay, &lines);
    af_report_flush(&lines, af_log);
}

bool af_recover(af_checkpoints *checkpoints, af_error *error)
{
    af_hosts *hosts = checkpoints->hosts;
    af_commits *commits = checkpoints->commits;
    assert(!hosts->by_name && !commits->last);
    af_recovery recovery = {.threads = hosts->loop->threads};
    af_ledger *ledger = &checkpoints->ledger;
    bool ok =
        af_state_read_erasures(checkpoints->folder->state, &ledger->all, error) &&
        af_recovery_run(&recovery, checkpoints->folder->state, checkpoints->folder->journal, error);
    if (ok) {
        ledger->stored = ledger->all.count;
        af_erasures_add_since(&ledger->all, &recovery.replay.erasures, 0);
        checkpoints->purges->owed =
            recovery.replay.has_erased || af_state_owes_purge(checkpoints->folder->state);
        AF_EACH (recovered, &recovery.worlds)
            if (recovered->world)
                adopt(hosts, recovered, recovery.covered, checkpoints->purges->owed);
            else
                AF_PUSH(&checkpoints->dropped) = recovered->id;
        af_state *state = checkpoints->folder->state;
        uint64_t last_dropped = af_views_last_dropped(&state->database);
        hosts->last_id = AF_GREATER(recovery.last_id, last_dropped);
        commits->covered = recovery.covered;
        commits->durable = commits->last = recovery.last_batch;
        af_snapshot_files_sweep(&state->files, &state->database);
        af_hosts_recheck_moves(hosts);
        report(checkpoints->folder, hosts, &recovery.replay);
    }
    af_recovery_free(&recovery);
    return ok;
}
