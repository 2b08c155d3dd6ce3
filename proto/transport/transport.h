/* What both ends share beneath the frames. TLS runs on memory buffers, so each keeps its socket. */
#pragma once

#include <openssl/types.h>

#include "proto/transport/loopback.h"
#include "proto/wire/buffer.h"

/* With the protocol versions and options that both ends use. */
SSL_CTX *af_tls_context(bool for_server);
/* A session for that end. Release it with SSL_free. */
SSL *af_tls_open(SSL_CTX *context);
/* Appends what the bytes decrypt to. False once the other side has ended or broken the session. */
bool af_tls_receive(SSL *tls, const char *bytes, size_t size, af_buffer *plain);
/* Appends all that the session has to send. */
void af_tls_drain(SSL *tls, af_buffer *sealed);
/* Why the last call to OpenSSL failed. Clears its errors. */
const char *af_tls_cause(void);
