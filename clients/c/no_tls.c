/* For a build without OpenSSL. af_trust_open always fails, so no session is ever opened. */
#include "clients/c/tls.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

af_trust *af_trust_open(const char *ca, af_error *error)
{
    af_error_set(error, AF_CODE_INVALID,
                 "this build has no TLS; use one that was configured with -DAFFECT_TLS=ON");
    return NULL;
}

void af_trust_close(af_trust *trust)
{
}

af_session *af_session_open(af_trust *trust, const char *host)
{
    abort();
}

void af_session_close(af_session *session)
{
}

bool af_session_is_established(const af_session *session)
{
    abort();
}

void af_session_seal(af_session *session, const void *bytes, size_t size, af_buffer *sealed)
{
    abort();
}

const char *af_session_unseal(af_session *session, const char *bytes, size_t size, af_buffer *plain,
                              bool *in_handshake)
{
    abort();
}
/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
