/* Serves the requests that make, revoke and list tokens. A change is answered only once it is
 * stored, and from the moment that it is adopted no connection keeps a grant that it no longer
 * allows. */
#pragma once

#include "server/durable/checkpoint.h"

typedef struct {
    af_tokens *tokens;
    af_connections *connections;
    af_checkpoints *checkpoints;
} af_token_requests;

/* Serves a CreateToken, a RevokeToken or a ListTokens. */
void af_token_requests_serve(af_token_requests *requests, af_call *call);

/* The three steps of a change, for where the tokens are not stored in the data folder. */
/* Encodes the tokens as they would be after the call. Fills call->error. */
bool af_tokens_draft(const af_token_requests *requests, af_call *call, af_buffer *encoded);
/* Makes those the daemon's, and shuts out whom they no longer admit. False if they do not decode.
 */
bool af_tokens_adopt(af_token_requests *requests, af_reader encoded);
/* Logs the change, and frames the reply. */
void af_tokens_announce(af_call *call);
