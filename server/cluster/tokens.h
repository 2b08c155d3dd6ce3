/* A cluster's tokens are one value in its database, of which each node has a copy. */
#pragma once

#include "server/call/call.h"
#include "storage/postgres/postgres.h"

#define AF_NEWER_TOKENS_SQL "SELECT tokens_version, tokens FROM cluster WHERE tokens_version > $1"

bool af_shared_tokens_read(af_server *server, af_error *error);
/* For when it does not serve. Blocks. */
bool af_shared_tokens_swap(af_server *server, const af_buffer *before, const af_buffer *after,
                           af_error *error);
/* From rows that begin with a version and the tokens. */
void af_shared_tokens_adopt(af_server *server, const PGresult *rows);
/* A CreateToken or a RevokeToken. It is answered once every node has the change. */
void af_shared_tokens_change(af_call *call);
