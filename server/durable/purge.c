#include "server/durable/purge.h"

#include <utlist.h>

#include "server/call/call.h"
#include "server/cluster/handover.h"
#include "server/server.h"

static void on_checkpointed(af_call *call)
{
    DL_APPEND(call->server->purges.waiting, call);
}

void af_purge_await(af_call *call)
{
    call->erases = true;
    af_checkpoints_await(call, on_checkpointed);
}

void af_purge_dropped(af_call *call)
{
    const af_server *server = call->server;
    af_reply__init(&call->job.reply);
    call->job.reply.kind_case = AF_REPLY__KIND_PUBLISHED;
    call->job.reply.published = AF_NEW(&call->arena, published);
    call->origin = "";
    if (server->purges.has_dropped || server->purges.owed)
        af_purge_await(call);
    else
        af_call_answer(call);
}

static void on_purged(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, purges.task);
    af_purges *purges = &server->purges;
    purges->running = false;
    purges->owed = !purges->state_clean || !purges->journal_clean;
    if (server->cluster)
        af_leftovers_clear(server);
    af_call *call, *next;
    DL_FOREACH_SAFE (purges->waiting, call, next) {
        if (call->job.reply.kind_case == AF_REPLY__KIND_PUBLISHED)
            call->job.reply.published->erase_pending |= purges->owed;
        (server->cluster ? af_leftovers_check : af_call_answer)(call);
    }
    purges->waiting = NULL;
}

static void purge_journal(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, purges.task);
    af_journal *journal = server->folder.journal;
    af_error error;
    if (af_was_full(journal->purge(journal, server->checkpoints.covered.batch,
                                   &server->purges.journal_clean, &error),
                    &error))
        server->purges.journal_clean = false;
}

static void purge_state(af_task *task)
{
    af_server *server = AF_OWNER(task, af_server, purges.task);
    af_error error;
    if (af_was_full(af_state_purge(server->folder.state, af_wall_ms(server),
                                   &server->purges.state_clean, &error),
                    &error))
        server->purges.state_clean = false;
}

static void on_state_purged(af_task *task)
{
    *task = (af_task){.work = purge_journal, .done = on_purged};
    af_writer_submit(&AF_OWNER(task, af_server, purges.task)->commits.writer, task);
}

void af_purge_start(af_server *server, bool committed)
{
    if (!committed) {
        server->purges.state_clean = false;
        on_purged(&server->purges.task);
        return;
    }
    server->purges.running = true;
    server->purges.task = (af_task){.work = purge_state, .done = on_state_purged};
    af_writer_submit(&server->checkpoints.writer, &server->purges.task);
}
