#include "server/cluster/tokens.h"

#include "server/call/access.h"
#include "server/cluster/cluster.h"
#include "server/os/log.h"

/* From $1 to $2. The third cell is false if another has changed them first. */
#define SWAP_SQL                                                                                   \
    "UPDATE cluster SET tokens = CASE tokens WHEN $1 THEN $2 ELSE tokens END, "                    \
    "tokens_version = tokens_version + 1 RETURNING tokens_version, tokens, tokens = $2"

void af_shared_tokens_adopt(af_server *server, const PGresult *rows)
{
    uint64_t version = af_cell_int(rows, 0, 0);
    if (version <= server->cluster->tokens_version)
        return;
    server->cluster->tokens_version = version;
    if (!af_access_adopt(server, af_cell_bytes(rows, 0, 1)))
        af_die("the tokens in the cluster's database are damaged; restore a backup");
}

bool af_shared_tokens_read(af_server *server, af_error *error)
{
    PGresult *rows = AF_TRY(&server->cluster->postgres, error, AF_NEWER_TOKENS_SQL, AF_INT(0));
    af_shared_tokens_adopt(server, rows);
    return af_rows_done(rows);
}

bool af_shared_tokens_swap(af_server *server, const af_buffer *before, const af_buffer *after,
                           af_error *error)
{
    PGresult *rows =
        AF_TRY(&server->cluster->postgres, error, SWAP_SQL, AF_BLOB(before->bytes, before->size),
               AF_BLOB(after->bytes, after->size));
    bool is_swapped = af_cell_int(rows, 0, 2);
    return af_rows_done(rows) && (is_swapped || af_fail(error, AF_CODE_CONFLICT,
                                                        "the tokens have just changed; try again"));
}

static void on_known_everywhere(af_call *call)
{
    af_access_announce(call);
    af_call_finish(call);
}

static void on_swapped(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    af_shared_tokens_adopt(call->server, rows);
    if (af_cell_int(rows, 0, 2)) {
        AfListTokens list = AF_LIST_TOKENS__INIT;
        AfRequest request = AF_REQUEST__INIT;
        request.kind_case = AF_REQUEST__KIND_LIST_TOKENS;
        request.list_tokens = &list;
        /* Also those that are late, or have just joined: they serve clients too. */
        af_post_to_selected(call, &request, "SELECT id FROM nodes");
        af_inquiries_then(call, on_known_everywhere);
        return;
    }
    call->connection->token_changes--;
    (af_access_allows(call) ? af_shared_tokens_change : af_call_refuse)(call);
}

void af_shared_tokens_change(af_call *call)
{
    af_buffer before = {0}, after = {0};
    af_tokens_encode(&call->server->tokens, &before);
    if (af_access_draft(call, &after))
        AF_CLUSTER_QUERY(call->server, on_swapped, call, SWAP_SQL,
                         AF_BLOB(before.bytes, before.size), AF_BLOB(after.bytes, after.size));
    else
        af_call_refuse(call);
    af_buffer_free(&before);
    af_buffer_free(&after);
}
