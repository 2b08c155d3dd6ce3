#include "server/os/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

SSL_CTX *af_tls_load(const af_settings *settings, af_error *error)
{
    SSL_CTX *context = af_tls_context(true);
    const char *file = settings->tls_certificate;
    SSL_CTX_set_default_passwd_cb_userdata(context, ""); /* Never prompt. */
    if (SSL_CTX_use_certificate_chain_file(context, file) == 1 &&
        SSL_CTX_use_PrivateKey_file(context, file = settings->tls_key, SSL_FILETYPE_PEM) == 1 &&
        SSL_CTX_check_private_key(context) == 1)
        return context;
    af_error_set(
        error, AF_CODE_UNAVAILABLE,
        "cannot use %s for TLS: %s; give a PEM certificate and its own key, without a password",
        file, af_tls_cause());
    SSL_CTX_free(context);
    return NULL;
}

void af_tls_unload(SSL_CTX *context)
{
    SSL_CTX_free(context);
}

void af_tls_close(SSL *tls)
{
    SSL_free(tls);
}

/* A plain frame of 22 bytes starts with the same byte as a handshake. */
bool af_tls_is_hello(SSL *tls, const char *bytes, size_t size)
{
    return BIO_number_written(SSL_get_rbio(tls)) ||
           (bytes[0] == SSL3_RT_HANDSHAKE && (size < 2 || bytes[1] == SSL3_VERSION_MAJOR));
}

void af_tls_seal(SSL *tls, af_buffer *output, bool is_last)
{
    if (SSL_is_init_finished(tls) && output->size)
        SSL_write(tls, output->bytes, (int)output->size);
    if (SSL_is_init_finished(tls) && is_last && !(SSL_get_shutdown(tls) & SSL_SENT_SHUTDOWN))
        SSL_shutdown(tls);
    ERR_clear_error();
    output->size = 0;
    af_tls_drain(tls, output);
}
