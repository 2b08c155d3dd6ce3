/* Decides who may do what, from a token's role and worlds. With no tokens, whoever connects from
 * this machine may do everything. A request that no rule lists is refused. */
#pragma once

#include "server/call/call.h"
#include "server/os/tokens.h"

/* The grant of a local caller while the daemon has no tokens. */
extern const AfToken af_full_access;

/* Gives the caller what its token allows. */
bool af_access_admit(af_caller *caller, const af_tokens *tokens, const char *secret,
                     af_error *error);
/* Lets go of its token, which may be revoked while its last calls still run. */
void af_access_release(af_caller *caller);
/* Whether its role allows the request, in whichever world. Fills call->error. */
bool af_access_allows(af_call *call);
/* The same for the world that it is for, and any other that it names. */
bool af_access_allows_in(af_call *call, const char *world);
bool af_access_allows_drop(af_call *call, const af_summary *world);
/* A replay sees no token, so where the role bears on the world's expiry, this writes the role into
 * the request that is journalled. */
void af_access_sign(af_call *call, const af_summary *world);
/* A NULL caller is the daemon itself, which sees every world. */
bool af_access_sees(const af_caller *caller, const char *world);
bool af_token_sees(const AfToken *grant, const char *world);
/* A copy of the caller's grant in the call's arena, since the connection may lose its own. */
const AfToken *af_access_keep_grant(af_call *call);
