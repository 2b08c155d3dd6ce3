#include "clients/c/address.h"

#include <string.h>

#include "proto/transport/loopback.h"

bool af_protection_init(af_protection *protection, const af_client_def *def, bool tls,
                        af_error *error)
{
    const char *ca = def->tls_ca;
    if (!tls && !def->tls && !ca) {
        *protection =
            (af_protection){.loopback_only = def->token && *def->token && !def->allow_plaintext};
        return true;
    }
    *protection = (af_protection){.trust = af_trust_open(ca, error)};
    return protection->trust;
}

void af_protection_free(af_protection *protection)
{
    af_trust_close(protection->trust);
}

static bool is_port(const char *text)
{
    long port = strtol(text, NULL, 10);
    return !text[strspn(text, "0123456789")] && port >= 1 && port <= UINT16_MAX;
}

static bool check_token_stays_here(const struct addrinfo *found, const char *host, af_error *error)
{
    for (const struct addrinfo *each = found; each; each = each->ai_next)
        if (!af_is_loopback(each->ai_addr))
            return af_fail(error, AF_CODE_INVALID,
                           "%s is beyond loopback, so the token is not sent there in plaintext; "
                           "use TLS (--tls), or allow it (--allow-plaintext)",
                           host);
    return true;
}

static bool adopt(af_address *address, af_lookup_result result, const af_protection *protection,
                  af_error *error)
{
    if (result.status)
        return af_fail(error, AF_CODE_UNAVAILABLE, "cannot find the host \"%s\": %s", address->host,
                       af_resolver_problem(result.status));
    bool ok =
        !protection->loopback_only || check_token_stays_here(result.found, address->host, error);
    struct addrinfo *unused = ok ? address->found : result.found;
    if (ok)
        address->found = result.found;
    if (unused)
        freeaddrinfo(unused);
    return ok;
}

bool af_address_parse(af_address *address, const char *server, const af_protection *protection,
                      af_error *error)
{
    const char *colon = strrchr(server, ':');
    if (!colon || colon == server || !strncmp(server, "[]", 2) || !is_port(colon + 1) ||
        strchr(server, '/'))
        return af_fail(error, AF_CODE_INVALID,
                       "the server is \"%s\"; use HOST:PORT, such as " AF_SERVER_DEFAULT
                       ", or " AF_TLS_SCHEME "HOST:PORT",
                       server);
    size_t bracket = server[0] == '[' && colon[-1] == ']';
    address->host = af_copy_text(server + bracket);
    address->host[(size_t)(colon - server) - 2 * bracket] = '\0';
    address->port = af_copy_text(colon + 1);
    af_lookup_result numeric = af_lookup_now(address->host, address->port, AI_NUMERICHOST);
    address->is_name = numeric.status != 0;
    if (address->is_name || adopt(address, numeric, protection, error))
        return true;
    af_address_free(address);
    return false;
}

bool af_address_look_up(af_address *address, const af_protection *protection, af_error *error)
{
    return !address->is_name ||
           adopt(address, af_lookup_now(address->host, address->port, 0), protection, error);
}

bool af_address_start_lookup(af_address *address)
{
    if (!address->lookup)
        address->lookup = af_lookup_start(address->host, address->port);
    return address->lookup;
}

bool af_address_take_lookup(af_address *address, const af_protection *protection, af_error *error)
{
    af_lookup_result result;
    if (!address->lookup || !af_lookup_take(address->lookup, &result))
        return true;
    af_lookup_free(address->lookup);
    address->lookup = NULL;
    return adopt(address, result, protection, error);
}

void af_address_free(af_address *address)
{
    if (address->found)
        freeaddrinfo(address->found);
    af_lookup_free(address->lookup);
    free(address->host);
    free(address->port);
    *address = (af_address){0};
}
