#include "proto/transport/transport.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>

enum { RECORD_BYTES = 16 << 10 };

static void *made(void *object)
{
    if (!object)
        abort(); /* Out of memory, as in af_alloc. */
    return object;
}

SSL_CTX *af_tls_context(bool for_server)
{
    ERR_clear_error();
    SSL_CTX *context = made(SSL_CTX_new(for_server ? TLS_server_method() : TLS_client_method()));
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_num_tickets(context, 0);
    return context;
}

SSL *af_tls_open(SSL_CTX *context)
{
    SSL *tls = made(SSL_new(context));
    SSL_set_bio(tls, made(BIO_new(BIO_s_mem())), made(BIO_new(BIO_s_mem())));
    (SSL_is_server(tls) ? SSL_set_accept_state : SSL_set_connect_state)(tls);
    return tls;
}

bool af_tls_receive(SSL *tls, const char *bytes, size_t size, af_buffer *plain)
{
    char record[RECORD_BYTES];
    int got;
    ERR_clear_error(); /* SSL_get_error would take an earlier one for this session's. */
    BIO_write(SSL_get_rbio(tls), bytes, (int)size);
    while ((got = SSL_read(tls, record, sizeof record)) > 0)
        af_buffer_append(plain, record, (size_t)got);
    return SSL_get_error(tls, got) == SSL_ERROR_WANT_READ;
}

void af_tls_drain(SSL *tls, af_buffer *sealed)
{
    size_t size = BIO_ctrl_pending(SSL_get_wbio(tls));
    if (size)
        sealed->size +=
            (size_t)BIO_read(SSL_get_wbio(tls), af_buffer_reserve(sealed, size), (int)size);
    if (size > RECORD_BYTES) /* A memory BIO never shrinks. */
        SSL_set0_wbio(tls, made(BIO_new(BIO_s_mem())));
}

const char *af_tls_cause(void)
{
    unsigned long code = ERR_get_error();
    const char *cause =
        ERR_SYSTEM_ERROR(code) ? strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    ERR_clear_error();
    return cause ? cause : "unknown cause";
}
