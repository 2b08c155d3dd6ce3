/* Keeps a node's copy of the cluster's tokens, which are one value in the database. A change
 * replaces that value only if nobody else has changed it first, and a node never goes back to an
 * older version. */
#pragma once

#include "server/cluster/messages.h"
#include "server/cluster/node.h"
#include "server/cluster/queries.h"
#include "server/front/token_requests.h"

#define AF_NEWER_TOKENS_SQL "SELECT tokens_version, tokens FROM cluster WHERE tokens_version > $1"

typedef struct {
    af_cluster_node *node;
    af_cluster_queries *queries;
    af_messages *messages;
    af_token_requests *local;
    uint64_t version;
} af_shared_tokens;

bool af_shared_tokens_read(af_shared_tokens *shared, af_error *error);
/* For when it does not serve. Blocks. */
bool af_shared_tokens_swap(af_shared_tokens *shared, const af_buffer *before,
                           const af_buffer *after, af_error *error);
/* From rows that begin with a version and the tokens. */
void af_shared_tokens_adopt(af_shared_tokens *shared, const PGresult *rows);
/* A CreateToken or a RevokeToken. It is answered once every node has the change. */
void af_shared_tokens_change(af_shared_tokens *shared, af_call *call);
