#include "server/durable/purge.h"

#include <assert.h>
#include <utlist.h>

static void on_checkpointed(af_call *call)
{
    af_purges *purges = call->context;
    DL_APPEND(purges->waiting, call);
}

void af_purge_await(af_purges *purges, af_call *call)
{
    call->erases = true;
    af_checkpoints_await(purges->checkpoints, call, on_checkpointed, purges);
}

static bool has_had_travellers(const af_hosts *hosts)
{
    for (const af_host *host = hosts->by_name; host; host = host->hh.next)
        if (host->saving.carried_position)
            return true;
    return false;
}

void af_purge_dropped(af_purges *purges, af_call *call)
{
    af_reply__init(&call->job.reply);
    call->job.reply.kind_case = AF_REPLY__KIND_PUBLISHED;
    call->job.reply.published = AF_NEW(&call->arena, published);
    call->origin = "";
    if (purges->has_dropped || purges->owed || has_had_travellers(purges->checkpoints->hosts))
        af_purge_await(purges, call);
    else
        af_call_answer(call);
}

static void on_history_purged(af_call *call)
{
    const af_checkpoints *checkpoints = call->context;
    checkpoints->placement->answer_purged(checkpoints->placement, call);
}

static void on_purged(af_task *task)
{
    af_purges *purges = AF_OWNER(task, af_purges, task);
    af_placement *placement = purges->checkpoints->placement;
    purges->running = false;
    purges->owed = !purges->state_clean || !purges->journal_clean;
    if (!purges->owed)
        purges->worlds.count = 0;
    placement->on_purged(placement);
    af_call *call, *next;
    DL_FOREACH_SAFE (purges->waiting, call, next) {
        if (call->job.reply.kind_case == AF_REPLY__KIND_PUBLISHED)
            call->job.reply.published->erase_pending |= purges->owed;
        af_archive_await(purges->checkpoints->archive, call, on_history_purged,
                         purges->checkpoints);
    }
    purges->waiting = NULL;
}

static void purge_journal(af_task *task)
{
    af_purges *purges = AF_OWNER(task, af_purges, task);
    af_journal *journal = purges->checkpoints->folder->journal;
    af_error error;
    af_obsolete obsolete = {purges->checkpoints->covered_batch, purges->checkpoints->last_batch,
                            purges->worlds};
    if (af_was_full(journal->purge(journal, &obsolete, &purges->journal_clean, &error), &error))
        purges->journal_clean = false;
}

static void purge_state(af_task *task)
{
    af_purges *purges = AF_OWNER(task, af_purges, task);
    af_error error;
    if (af_was_full(af_state_purge(purges->checkpoints->folder->state, &purges->worlds,
                                   af_wall_ms(purges->checkpoints->loop), &purges->state_clean,
                                   &error),
                    &error))
        purges->state_clean = false;
}

static void on_state_purged(af_task *task)
{
    *task = (af_task){.work = purge_journal, .done = on_purged};
    af_writer_submit(&AF_OWNER(task, af_purges, task)->checkpoints->commits->writer, task);
}

static void gather_worlds(af_purges *purges)
{
    for (af_host *host = purges->checkpoints->hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        if (!saving->purge_position)
            continue;
        AF_PUSH(&purges->worlds) = (af_stored_position){host->id, saving->stored_position};
        if (saving->purge_position <= saving->stored_position)
            saving->purge_position = 0;
        if (saving->carried_position <= saving->stored_position)
            saving->carried_position = 0;
    }
}

void af_purge_start(af_purges *purges, bool committed)
{
    assert(!purges->running);
    if (!committed) {
        purges->state_clean = false;
        on_purged(&purges->task);
        return;
    }
    gather_worlds(purges);
    purges->running = true;
    purges->task = (af_task){.work = purge_state, .done = on_state_purged};
    af_writer_submit(&purges->checkpoints->writer, &purges->task);
}
