/* The client's end of TLS: tls.c, or no_tls.c in a build without OpenSSL. */
#pragma once

#include "proto/wire/error.h"

#define AF_CLOSED "the connection was closed"

typedef struct ssl_ctx_st af_trust;
typedef struct ssl_st af_session;

/* In the PEM file `ca`, or if that is NULL in the system's roots. NULL on failure. */
af_trust *af_trust_open(const char *ca, af_error *error);
/* Accepts NULL. */
void af_trust_close(af_trust *trust);

/* Starts a handshake with one whose certificate must be for `host`. */
af_session *af_session_open(af_trust *trust, const char *host);
/* Accepts NULL. */
void af_session_close(af_session *session);
bool af_session_is_established(const af_session *session);
/* Encrypts the bytes, of which there may be none, and appends all that there is to send. */
void af_session_seal(af_session *session, const void *bytes, size_t size, af_buffer *sealed);
/* Appends what the bytes decrypt to. Returns NULL, or what went wrong; `in_handshake` is set if
 * that kept the session from being established. */
const char *af_session_unseal(af_session *session, const char *bytes, size_t size, af_buffer *plain,
                              bool *in_handshake);
