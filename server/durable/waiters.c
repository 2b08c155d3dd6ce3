#include "server/durable/waiters.h"

#include <utlist.h>

#include "server/durable/pacing.h"

static const af_host *origin_of(af_hosts *hosts, const af_call *call)
{
    return call->origin ? af_host_find(hosts, call->origin) : NULL;
}

/* A name leaves a world only with a traveller, or by an erase that reaches the other world too.
 * With no origin here, as on another node of a cluster, that cannot be ruled out. */
static bool may_have_carried(const af_host *origin, const af_host *host)
{
    return (!origin || origin->summary.header.moves || origin->summary.guests) &&
           host->saving.carried_position;
}

/* Up to which position the call needs that world's snapshot; 0 if it needs none. */
static uint64_t position_needed(const af_call *call, const af_host *origin, const af_host *host)
{
    AfRequest__KindCase kind = call->request->kind_case;
    bool is_needed = host == origin || (kind == AF_REQUEST__KIND_SYNC && !call->origin) ||
                     kind == AF_REQUEST__KIND_BACKUP ||
                     (call->erases && may_have_carried(origin, host));
    return is_needed && host->id ? host->summary.header.position : 0;
}

void af_waiters_add(af_waiters *waiters, af_call *call, const af_commits *commits, af_hosts *hosts,
                    const af_large_snapshots *all_large)
{
    const af_host *origin = origin_of(hosts, call);
    bool is_sync = call->request->kind_case == AF_REQUEST__KIND_SYNC;
    /* While a reader holds state.db's log, only a sync or a swap is worth a snapshot there. */
    bool spares_state =
        commits->capacity->log_is_held && !is_sync && !af_request_swaps(call->request);
    if (spares_state && call->erases && call->job.reply.kind_case == AF_REPLY__KIND_PUBLISHED)
        call->job.reply.published->erase_pending = true;
    call->awaited = ++waiters->asks;
    for (af_host *host = hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        uint64_t position = position_needed(call, origin, host);
        if (!position)
            continue;
        if (call->erases)
            af_saving_note_erase(host);
        if (af_host_has_changed(host) && (!spares_state || hosts->placement->snapshots)) {
            saving->asked = saving->asked ? saving->asked : call->awaited;
            saving->must_reach_state |= (is_sync || call->erases) && !spares_state;
        }
        af_large_snapshot *large = af_large_snapshot_of(all_large, host);
        if (large && !large->asked)
            large->asked = call->awaited;
    }
    DL_APPEND(waiters->requested, call);
}

static bool is_for(uint64_t asked, const af_call *call)
{
    return asked && asked <= call->awaited;
}

static bool must_wait(const af_call *call, af_hosts *hosts, const af_large_snapshots *all_large)
{
    const af_host *origin = origin_of(hosts, call);
    int64_t wall_ms = af_wall_ms(hosts->loop);
    bool is_backup = call->request->kind_case == AF_REQUEST__KIND_BACKUP;
    for (const af_large_snapshot *large = all_large->open; large; large = large->next)
        if (large->host && !large->is_written && is_for(large->asked, call) &&
            position_needed(call, origin, large->host))
            return true;
    for (const af_host *host = hosts->by_name; host; host = host->hh.next)
        if (is_for(host->saving.asked, call) && position_needed(call, origin, host) &&
            !(is_backup && af_host_is_long_away(host, wall_ms))) /* It has the journal too. */
            return true;
    return false;
}

void af_waiters_claim(af_waiters *waiters, af_hosts *hosts, const af_large_snapshots *large)
{
    af_call *call, *next;
    DL_FOREACH_SAFE (waiters->requested, call, next) {
        if (!must_wait(call, hosts, large)) {
            DL_DELETE(waiters->requested, call);
            DL_APPEND(waiters->claimed, call);
        }
    }
}

void af_waiters_release(af_waiters *waiters)
{
    af_call *claimed = waiters->claimed, *call, *next;
    waiters->claimed = NULL;
    DL_FOREACH_SAFE (claimed, call, next)
        call->then(call);
}
