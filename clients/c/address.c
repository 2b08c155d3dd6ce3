#include "clients/c/address.h"

#include <netdb.h>
#include <openssl/ssl.h>
#include <string.h>

bool af_protection_init(af_protection *protection, const af_client_def *def, bool tls,
                        af_error *error)
{
    const char *ca = def->tls_ca;
    if (!tls && !def->tls && !ca) {
        *protection =
            (af_protection){.loopback_only = def->token && *def->token && !def->allow_plaintext};
        return true;
    }
    SSL_CTX *trust = af_tls_context(false);
    *protection = (af_protection){.trust = trust};
    SSL_CTX_set_verify(trust, SSL_VERIFY_PEER, NULL);
    if (ca) /* It may hold an intermediate, or the daemon's own certificate. */
        X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(trust), X509_V_FLAG_PARTIAL_CHAIN);
    return (ca ? SSL_CTX_load_verify_file(trust, ca) : SSL_CTX_set_default_verify_paths(trust)) ||
           af_fail(error, AF_CODE_INVALID, "cannot read PEM certificates from %s: %s",
                   ca ? ca : "the system", af_tls_cause());
}

void af_protection_free(af_protection *protection)
{
    SSL_CTX_free(protection->trust);
}

static bool is_port(const char *text)
{
    long port = strtol(text, NULL, 10);
    return !text[strspn(text, "0123456789")] && port >= 1 && port <= UINT16_MAX;
}

static bool resolve(af_address *address, const char *host, const char *port, af_error *error)
{
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int status = getaddrinfo(host, port, &hints, &address->found);
    return !status || af_fail(error, AF_CODE_UNAVAILABLE, "cannot find the host \"%s\": %s", host,
                              gai_strerror(status));
}

static bool expect_certificate(af_address *address, const char *host, af_error *error)
{
    X509_VERIFY_PARAM *identity = address->identity = X509_VERIFY_PARAM_new();
    return (identity && (X509_VERIFY_PARAM_set1_ip_asc(identity, host) ||
                         X509_VERIFY_PARAM_set1_host(identity, host, 0))) ||
           af_fail(error, AF_CODE_INVALID, "no certificate can be for \"%s\"", host);
}

static bool check_token_stays_here(const af_address *address, const char *host, af_error *error)
{
    for (const struct addrinfo *each = address->found; each; each = each->ai_next)
        if (!af_is_loopback(each->ai_addr))
            return af_fail(error, AF_CODE_INVALID,
                           "%s is beyond loopback, so the token is not sent there in plaintext; "
                           "use TLS (--tls), or allow it (--allow-plaintext)",
                           host);
    return true;
}

bool af_address_look_up(af_address *address, const char *server, const af_protection *protection,
                        af_error *error)
{
    const char *colon = strrchr(server, ':');
    if (!colon || colon == server || !is_port(colon + 1) || strchr(server, '/'))
        return af_fail(error, AF_CODE_INVALID,
                       "the server is \"%s\"; use HOST:PORT, such as " AF_SERVER_DEFAULT
                       ", or " AF_TLS_SCHEME "HOST:PORT",
                       server);
    size_t bracket = server[0] == '[' && colon[-1] == ']';
    char *host = af_copy_text(server + bracket);
    host[(size_t)(colon - server) - 2 * bracket] = '\0';
    af_address fresh = {0};
    bool ok = resolve(&fresh, host, colon + 1, error) &&
              (!protection->trust || expect_certificate(&fresh, host, error)) &&
              (!protection->loopback_only || check_token_stays_here(&fresh, host, error));
    free(host);
    af_address_free(ok ? address : &fresh);
    if (ok)
        *address = fresh;
    return ok;
}

void af_address_free(af_address *address)
{
    if (address->found)
        freeaddrinfo(address->found);
    X509_VERIFY_PARAM_free(address->identity);
}
