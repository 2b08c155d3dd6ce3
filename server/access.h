/* Who may do what. With no tokens, whoever connects from this machine may do everything. */
#pragma once

#include "server/call.h"

/* Gives the connection what its token allows. */
bool af_access_admit(af_connection *connection, const char *secret, af_error *error);
/* Lets go of its token, which may be revoked while its last calls still run. */
void af_access_release(af_connection *connection);
/* Whether its role allows the request, in whichever world. Fills call->error. */
bool af_access_allows(af_call *call);
/* The same for the world that it is for, and any other that it names. */
bool af_access_allows_in(af_call *call, const char *world);
bool af_access_allows_drop(af_call *call, bool is_saved);
bool af_access_sees(const af_connection *connection, const char *world);

/* CreateToken, RevokeToken or ListTokens. */
void af_access_manage(af_call *call);
