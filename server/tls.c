#include "server/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>

enum { RECORD_BYTES = 16 << 10 };

SSL_CTX *af_tls_load(const af_settings *settings, af_error *error)
{
    SSL_CTX *context = SSL_CTX_new(TLS_server_method());
    const char *file = settings->tls_certificate;
    if (context)
        SSL_CTX_set_default_passwd_cb_userdata(context, ""); /* Never prompt. */
    if (context && SSL_CTX_use_certificate_chain_file(context, file) == 1 &&
        SSL_CTX_use_PrivateKey_file(context, file = settings->tls_key, SSL_FILETYPE_PEM) == 1 &&
        SSL_CTX_check_private_key(context) == 1) {
        SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
        SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
        SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
        SSL_CTX_set_num_tickets(context, 0);
        return context;
    }
    unsigned long code = ERR_get_error();
    const char *cause =
        ERR_SYSTEM_ERROR(code) ? strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    af_error_set(
        error, AF_CODE_UNAVAILABLE,
        "cannot use %s for TLS: %s; give a PEM certificate and its own key, without a password",
        file, cause ? cause : "unknown cause");
    ERR_clear_error();
    SSL_CTX_free(context);
    return NULL;
}

void af_tls_unload(SSL_CTX *context)
{
    SSL_CTX_free(context);
}

SSL *af_tls_open(SSL_CTX *context)
{
    SSL *tls = SSL_new(context);
    BIO *in = BIO_new(BIO_s_mem()), *out = BIO_new(BIO_s_mem());
    if (!tls || !in || !out)
        abort(); /* Out of memory, as in af_alloc. */
    SSL_set_bio(tls, in, out);
    SSL_set_accept_state(tls);
    return tls;
}

void af_tls_close(SSL *tls)
{
    SSL_free(tls);
}

bool af_tls_is_hello(SSL *tls, const char *bytes)
{
    return BIO_number_written(SSL_get_rbio(tls)) || *bytes == SSL3_RT_HANDSHAKE;
}

bool af_tls_receive(SSL *tls, const char *bytes, size_t size, af_buffer *plain)
{
    char record[RECORD_BYTES];
    int got;
    BIO_write(SSL_get_rbio(tls), bytes, (int)size);
    while ((got = SSL_read(tls, record, sizeof record)) > 0)
        af_buffer_append(plain, record, (size_t)got);
    bool goes_on = SSL_get_error(tls, got) == SSL_ERROR_WANT_READ;
    ERR_clear_error();
    return goes_on;
}

void af_tls_seal(SSL *tls, af_buffer *output, bool is_last)
{
    if (SSL_is_init_finished(tls) && output->size)
        SSL_write(tls, output->bytes, (int)output->size);
    if (SSL_is_init_finished(tls) && is_last && !(SSL_get_shutdown(tls) & SSL_SENT_SHUTDOWN))
        SSL_shutdown(tls);
    ERR_clear_error();
    size_t size = BIO_ctrl_pending(SSL_get_wbio(tls));
    output->size = 0;
    if (size)
        output->size =
            (size_t)BIO_read(SSL_get_wbio(tls), af_buffer_reserve(output, size), (int)size);
    if (size > RECORD_BYTES) /* A memory BIO never shrinks. */
        SSL_set0_wbio(tls, BIO_new(BIO_s_mem()));
}
