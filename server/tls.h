/* TLS through OpenSSL's memory BIOs, so that libuv keeps the socket. */
#pragma once

#include <openssl/types.h>

#include "proto/wire/error.h"
#include "server/settings.h"

/* NULL, with the cause, if the certificate or its key cannot be used. */
SSL_CTX *af_tls_load(const af_settings *settings, af_error *error);
void af_tls_unload(SSL_CTX *context);

SSL *af_tls_open(SSL_CTX *context);
void af_tls_close(SSL *tls);
/* Whether these first bytes could start a handshake. */
bool af_tls_is_hello(SSL *tls, const char *bytes);
/* Appends what the bytes decrypt to. False once the other side has ended or broken the session. */
bool af_tls_receive(SSL *tls, const char *bytes, size_t size, af_buffer *plain);
/* Replaces the plain text with all that is to be sent. */
void af_tls_seal(SSL *tls, af_buffer *output, bool is_last);
