#include "server/cluster/tokens.h"

#include "server/call/access.h"
#include "server/call/inquiry.h"
#include "server/os/log.h"

/* From $1 to $2. The third cell is false if another has changed them first. */
#define SWAP_SQL                                                                                   \
    "UPDATE cluster SET tokens = CASE tokens WHEN $1 THEN $2 ELSE tokens END, "                    \
    "tokens_version = tokens_version + 1 RETURNING tokens_version, tokens, tokens = $2"

void af_shared_tokens_adopt(af_shared_tokens *shared, const PGresult *rows)
{
    uint64_t version = af_cell_int(rows, 0, 0);
    if (version <= shared->version)
        return;
    shared->version = version;
    if (!af_tokens_adopt(shared->local, af_cell_bytes(rows, 0, 1)))
        af_die("the tokens in the cluster's database are damaged; restore a backup");
}

bool af_shared_tokens_read(af_shared_tokens *shared, af_error *error)
{
    PGresult *rows = AF_TRY(&shared->node->postgres, error, AF_NEWER_TOKENS_SQL, AF_INT(0));
    af_shared_tokens_adopt(shared, rows);
    return af_rows_done(rows);
}

bool af_shared_tokens_swap(af_shared_tokens *shared, const af_buffer *before,
                           const af_buffer *after, af_error *error)
{
    PGresult *rows =
        AF_TRY(&shared->node->postgres, error, SWAP_SQL, AF_BLOB(before->bytes, before->size),
               AF_BLOB(after->bytes, after->size));
    bool is_swapped = af_cell_int(rows, 0, 2);
    return af_rows_done(rows) && (is_swapped || af_fail(error, AF_CODE_CONFLICT,
                                                        "the tokens have just changed; try again"));
}

static void on_known_everywhere(af_call *call)
{
    af_tokens_announce(call);
    af_call_finish(call);
}

static void on_swapped(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    af_shared_tokens *shared = call->context;
    af_shared_tokens_adopt(shared, rows);
    if (af_cell_int(rows, 0, 2)) {
        AfListTokens list = AF_LIST_TOKENS__INIT;
        AfRequest request = AF_REQUEST__INIT;
        request.kind_case = AF_REQUEST__KIND_LIST_TOKENS;
        request.list_tokens = &list;
        /* Also those that are late, or have just joined: they serve clients too. */
        af_message_to_selected(shared->messages, call, &request, "SELECT id FROM nodes");
        af_inquiries_then(call, on_known_everywhere, NULL);
        return;
    }
    af_connection_of(call)->token_changes--;
    if (af_access_allows(call))
        af_shared_tokens_change(shared, call);
    else
        af_call_refuse(call);
}

void af_shared_tokens_change(af_shared_tokens *shared, af_call *call)
{
    af_buffer before = {0}, after = {0};
    call->context = shared;
    af_tokens_encode(shared->local->tokens, &before);
    if (af_tokens_draft(shared->local, call, &after))
        AF_CLUSTER_QUERY(shared->queries, on_swapped, call, SWAP_SQL,
                         AF_BLOB(before.bytes, before.size), AF_BLOB(after.bytes, after.size));
    else
        af_call_refuse(call);
    af_buffer_free(&before);
    af_buffer_free(&after);
}
