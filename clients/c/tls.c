#include "clients/c/tls.h"

#ifdef _WIN32
#include <windows.h>

#include <wincrypt.h> /* Before OpenSSL's headers, which undo its macros. */
#endif

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "proto/transport/transport.h"

#ifdef _WIN32
static bool trust_system(SSL_CTX *trust)
{
    HCERTSTORE roots = CertOpenSystemStoreW(0, L"ROOT");
    if (!roots)
        return false;
    for (PCCERT_CONTEXT root = NULL; (root = CertEnumCertificatesInStore(roots, root));) {
        const unsigned char *bytes = root->pbCertEncoded;
        X509 *certificate = d2i_X509(NULL, &bytes, (long)root->cbCertEncoded);
        if (certificate)
            X509_STORE_add_cert(SSL_CTX_get_cert_store(trust), certificate);
        X509_free(certificate);
    }
    CertCloseStore(roots, 0);
    return true;
}
#else
#define trust_system SSL_CTX_set_default_verify_paths
#endif

af_trust *af_trust_open(const char *ca, af_error *error)
{
    SSL_CTX *trust = af_tls_context(false);
    SSL_CTX_set_verify(trust, SSL_VERIFY_PEER, NULL);
    if (ca) /* It may hold an intermediate, or the daemon's own certificate. */
        X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(trust), X509_V_FLAG_PARTIAL_CHAIN);
    if (ca ? SSL_CTX_load_verify_file(trust, ca) : trust_system(trust))
        return trust;
    af_error_set(error, AF_CODE_INVALID, "cannot read PEM certificates from %s: %s",
                 ca ? ca : "the system", af_tls_cause());
    SSL_CTX_free(trust);
    return NULL;
}

void af_trust_close(af_trust *trust)
{
    SSL_CTX_free(trust);
}

af_session *af_session_open(af_trust *trust, const char *host)
{
    SSL *session = af_tls_open(trust);
    X509_VERIFY_PARAM *identity = SSL_get0_param(session);
    if (!X509_VERIFY_PARAM_set1_ip_asc(identity, host)) {
        if (!X509_VERIFY_PARAM_set1_host(identity, host, 0))
            abort(); /* Out of memory, as in af_alloc. */
        /* A proxy may route by this name. TLS allows no IP address here. */
        SSL_set_tlsext_host_name(session, host);
    }
    SSL_do_handshake(session);
    return session;
}

void af_session_close(af_session *session)
{
    SSL_free(session);
}

bool af_session_is_established(const af_session *session)
{
    return SSL_is_init_finished(session);
}

void af_session_seal(af_session *session, const void *bytes, size_t size, af_buffer *sealed)
{
    if (size)
        SSL_write(session, bytes, (int)size);
    af_tls_drain(session, sealed);
}

static const char *explain_handshake(const SSL *session)
{
    long verdict = SSL_get_verify_result(session);
    int reason = ERR_GET_REASON(ERR_peek_error());
    const char *cause = af_tls_cause();
    switch (verdict) {
    case X509_V_OK:
        return reason != SSL_R_WRONG_VERSION_NUMBER && reason != SSL_R_PACKET_LENGTH_TOO_LONG
                   ? cause
                   : "it answered in plaintext; it was started without --tls-certificate, or is "
                     "at its limit of connections";
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
        return "its certificate is for another name; connect by a name or address that it lists";
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN:
        return "its certificate is not signed by a trusted authority; name the right one's "
               "certificate (--tls-ca)";
    default:
        return X509_verify_cert_error_string(verdict);
    }
}

const char *af_session_unseal(af_session *session, const char *bytes, size_t size, af_buffer *plain,
                              bool *in_handshake)
{
    bool was_established = SSL_is_init_finished(session);
    if (af_tls_receive(session, bytes, size, plain))
        return NULL;
    if (SSL_get_shutdown(session) & SSL_RECEIVED_SHUTDOWN && !ERR_peek_error())
        return AF_CLOSED;
    *in_handshake = !was_established;
    return was_established ? af_tls_cause() : explain_handshake(session);
}
