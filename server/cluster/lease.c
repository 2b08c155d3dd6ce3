#include "server/cluster/lease.h"

enum {
    RENEWALS_PER_LEASE = 6,
    POLL_MS_MAX = 500,
    /* Worlds are taken a few at a time, so that those which clients ask for get in between. */
    WORLDS_PER_POLL = 64,
    HASTY_POLL_MS = 20,
};

typedef struct {
    af_task task;
    af_lease *lease;
    int64_t wait_ms_max;
    uint64_t renewed_ns, characters, tokens_version, assigned_max;
    af_inbox inbox;
    PGresult *members, *tokens, *assigned;
} database_poll;

static int64_t renewal_due_in_ms(const database_poll *poll)
{
    return (int64_t)AF_LESSER(poll->lease->node->settings->lease_ms / RENEWALS_PER_LEASE,
                              POLL_MS_MAX) -
           (int64_t)((uv_hrtime() - poll->renewed_ns) / AF_NS_PER_MS);
}

static void run(af_task *task)
{
    database_poll *poll = (database_poll *)task;
    af_postgres *postgres = &poll->lease->postgres;
    af_sql_value me = AF_INT(postgres->node);
    int64_t due_in_ms = AF_LESSER(renewal_due_in_ms(poll), poll->wait_ms_max);
    if (due_in_ms > 0)
        af_postgres_wait(postgres, (int)due_in_ms);
    if (renewal_due_in_ms(poll) <= 0) {
        poll->renewed_ns = uv_hrtime();
        if (!af_rows_value(
                AF_RETRY(postgres, "SELECT renew($1, $2)", me, AF_INT(poll->characters))))
            af_node_start_over(poll->lease->node);
    }
    PQclear(AF_RETRY(postgres, "SELECT tidy($1)", me));
    /* Messages first, so that none is newer than the tokens and the nodes. */
    af_inbox_fetch(&poll->inbox, postgres);
    poll->tokens = AF_RETRY(postgres, AF_NEWER_TOKENS_SQL, AF_INT(poll->tokens_version));
    poll->members = AF_RETRY(postgres, "SELECT id, address, id IN (SELECT id FROM prompt_nodes) "
                                       "FROM nodes ORDER BY address");
    poll->assigned = AF_RETRY(
        postgres, "SELECT name FROM worlds WHERE owner = $1 AND NOT taken AND saved LIMIT $2", me,
        AF_INT(poll->assigned_max));
}

static void on_run(af_task *task);

static database_poll *new_poll(af_lease *lease, int64_t wait_ms_max)
{
    database_poll *poll = af_alloc(sizeof *poll);
    *poll = (database_poll){
        .task = {.work = run, .done = on_run},
        .lease = lease,
        .wait_ms_max = wait_ms_max,
        .assigned_max = lease->claims->loader.pending < WORLDS_PER_POLL ? WORLDS_PER_POLL : 0,
        .renewed_ns = lease->node->renewed_ns,
        .characters = lease->hosts->characters,
        .tokens_version = lease->tokens->version};
    af_inbox_prepare(&poll->inbox, lease->messages);
    return poll;
}

static void on_run(af_task *task)
{
    database_poll *poll = (database_poll *)task;
    af_lease *lease = poll->lease;
    bool is_stopping = lease->node->loop->stopping;
    lease->node->renewed_ns = poll->renewed_ns;
    af_members_update(lease->node, poll->members);
    af_shared_tokens_adopt(lease->tokens, poll->tokens);
    for (int row = 0; !is_stopping && row < PQntuples(poll->assigned); row++)
        af_claim_assigned(lease->claims, PQgetvalue(poll->assigned, row, 0));
    for (int row = 0; !is_stopping && row < PQntuples(poll->inbox.requests); row++) {
        af_call *call = af_inbox_take_request(lease->messages, &poll->inbox, row);
        if (call)
            af_node_answer(lease->requests, call);
    }
    af_inbox_finish(lease->messages, &poll->inbox);
    bool is_hasty = (uint64_t)PQntuples(poll->assigned) == poll->assigned_max;
    PQclear(poll->tokens);
    PQclear(poll->assigned);
    free(poll);
    if (!lease->checkpoints->finished)
        af_writer_submit(&lease->writer,
                         &new_poll(lease, is_hasty ? HASTY_POLL_MS : POLL_MS_MAX)->task);
}

/* The first poll is waited for, so that the first client hears of every node. */
void af_lease_start(af_lease *lease)
{
    af_writer_start(&lease->writer, &lease->node->loop->uv);
    database_poll *first = new_poll(lease, 0);
    run(&first->task);
    on_run(&first->task);
}
