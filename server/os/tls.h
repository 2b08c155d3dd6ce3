/* Loads the daemon's certificate, and runs the server's end of TLS on a TCP connection's bytes. */
#pragma once

#include "proto/transport/transport.h"
#include "proto/wire/error.h"
#include "server/os/settings.h"

/* NULL, with the cause, if the certificate or its key cannot be used. */
SSL_CTX *af_tls_load(const af_settings *settings, af_error *error);
void af_tls_unload(SSL_CTX *context);

void af_tls_close(SSL *tls);
/* False if these are the first bytes, and cannot start a handshake. */
bool af_tls_is_hello(SSL *tls, const char *bytes, size_t size);
/* Replaces the plain text with all that is to be sent. */
void af_tls_seal(SSL *tls, af_buffer *output, bool is_last);
