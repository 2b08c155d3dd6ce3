#include <string.h>

#include "server/cluster/claims.h"
#include "server/cluster/cluster.h"
#include "server/cluster/tokens.h"

enum {
    RENEWALS_PER_LEASE = 6,
    BEAT_MS_MAX = 500,
    /* Worlds are taken a few at a time, so that those which clients ask for get in between. */
    GIFTS_PER_BEAT = 64,
    HASTY_BEAT_MS = 20,
    TRUSTED_PERCENT = 95, /* Of a lease: this clock may run slower than the database's. */
};

typedef struct {
    af_task task;
    af_server *server;
    int64_t wait_ms_max;
    uint64_t renewed_ns, characters, tokens_version, gifts_max;
    af_mail mail;
    PGresult *roll, *tokens, *gifts;
} beat;

bool af_lease_holds(const af_server *server)
{
    return uv_hrtime() - server->cluster->lease.renewed_ns <
           server->settings->lease_ms * AF_NS_PER_MS / 100 * TRUSTED_PERCENT;
}

static int64_t renewal_due_in_ms(const beat *b)
{
    return (int64_t)AF_LESSER(b->server->settings->lease_ms / RENEWALS_PER_LEASE, BEAT_MS_MAX) -
           (int64_t)((uv_hrtime() - b->renewed_ns) / AF_NS_PER_MS);
}

static void run(af_task *task)
{
    beat *b = (beat *)task;
    af_postgres *postgres = &b->server->cluster->lease.postgres;
    af_sql_value me = AF_INT(postgres->node);
    int64_t due_in_ms = AF_LESSER(renewal_due_in_ms(b), b->wait_ms_max);
    if (due_in_ms > 0)
        af_postgres_wait(postgres, (int)due_in_ms);
    if (renewal_due_in_ms(b) <= 0) {
        b->renewed_ns = uv_hrtime();
        if (!af_rows_value(AF_RETRY(postgres, "SELECT renew($1, $2)", me, AF_INT(b->characters))))
            af_cluster_start_over(b->server);
    }
    PQclear(AF_RETRY(postgres, "SELECT tidy($1)", me));
    /* Letters first, so that none is newer than the tokens and the nodes. */
    af_mail_fetch(&b->mail, postgres);
    b->tokens = AF_RETRY(postgres, AF_NEWER_TOKENS_SQL, AF_INT(b->tokens_version));
    b->roll = AF_RETRY(postgres, "SELECT id, address, id IN (SELECT id FROM prompt_nodes) "
                                 "FROM nodes ORDER BY address");
    b->gifts = AF_RETRY(postgres,
                        "SELECT name FROM worlds WHERE owner = $1 AND NOT taken AND saved LIMIT $2",
                        me, AF_INT(b->gifts_max));
}

static void take_roll(af_cluster *cluster, PGresult *roll)
{
    bool is_same = cluster->members.count == (size_t)PQntuples(roll);
    for (int row = 0; is_same && row < PQntuples(roll); row++)
        is_same = cluster->members.items[row].id == (uint64_t)af_cell_int(roll, row, 0);
    cluster->roll_version += !is_same;
    cluster->members.count = 0;
    for (int row = 0; row < PQntuples(roll); row++)
        AF_PUSH(&cluster->members) = (af_member){
            af_cell_int(roll, row, 0), PQgetvalue(roll, row, 1), af_cell_int(roll, row, 2)};
    PQclear(cluster->roll);
    cluster->roll = roll;
}

static void on_run(af_task *task);

static beat *new_beat(af_server *server, int64_t wait_ms_max)
{
    beat *b = af_alloc(sizeof *b);
    *b = (beat){.task = {.work = run, .done = on_run},
                .server = server,
                .wait_ms_max = wait_ms_max,
                .gifts_max = server->cluster->loader.pending < GIFTS_PER_BEAT ? GIFTS_PER_BEAT : 0,
                .renewed_ns = server->cluster->lease.renewed_ns,
                .characters = server->hosts.characters,
                .tokens_version = server->cluster->tokens_version};
    af_mail_prepare(&b->mail, &server->cluster->post);
    return b;
}

static void on_run(af_task *task)
{
    beat *b = (beat *)task;
    af_server *server = b->server;
    server->cluster->lease.renewed_ns = b->renewed_ns;
    take_roll(server->cluster, b->roll);
    af_shared_tokens_adopt(server, b->tokens);
    for (int row = 0; !server->stopping && row < PQntuples(b->gifts); row++)
        af_claim_gift(server, PQgetvalue(b->gifts, row, 0));
    af_mail_deliver(server, &b->mail);
    bool is_hasty = (uint64_t)PQntuples(b->gifts) == b->gifts_max;
    PQclear(b->tokens);
    PQclear(b->gifts);
    free(b);
    if (!server->checkpoints.finished)
        af_writer_submit(&server->cluster->lease.writer,
                         &new_beat(server, is_hasty ? HASTY_BEAT_MS : BEAT_MS_MAX)->task);
}

/* The first beat is waited for, so that the first client hears of every node. */
void af_lease_start(af_server *server, uint64_t renewed_ns)
{
    af_lease *lease = &server->cluster->lease;
    lease->renewed_ns = renewed_ns;
    af_writer_start(&lease->writer, &server->loop);
    beat *first = new_beat(server, 0);
    run(&first->task);
    on_run(&first->task);
}
