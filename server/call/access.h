/* Who may do what. With no tokens, whoever connects from this machine may do everything. */
#pragma once

#include "server/call/call.h"

/* Gives the connection what its token allows. */
bool af_access_admit(af_connection *connection, const char *secret, af_error *error);
/* Lets go of its token, which may be revoked while its last calls still run. */
void af_access_release(af_connection *connection);
/* Whether its role allows the request, in whichever world. Fills call->error. */
bool af_access_allows(af_call *call);
/* The same for the world that it is for, and any other that it names. */
bool af_access_allows_in(af_call *call, const char *world);
bool af_access_allows_drop(af_call *call, const af_summary *world);
/* A replay sees no token. So where the role bears on that world's expiry, it joins the request. */
void af_access_sign(af_call *call, const af_summary *world);
bool af_access_sees(const af_connection *connection, const char *world);
bool af_token_sees(const AfToken *grant, const char *world);

/* CreateToken, RevokeToken or ListTokens. */
void af_access_manage(af_call *call);
/* The steps of the first two: encodes the tokens as they would be, */
bool af_access_draft(af_call *call, af_buffer *encoded);
/* takes those for its own and shuts out whom they no longer admit (false if they do not decode), */
bool af_access_adopt(af_server *server, af_reader encoded);
/* and frames the reply. */
void af_access_announce(af_call *call);
