#include "server/front/http/https.h"

#include <utlist.h>

enum { CHAIN_MAX = 16 };

typedef struct identity {
    gnutls_pcert_st chain[CHAIN_MAX];
    unsigned length;
    gnutls_privkey_t key;
    struct identity *next;
} identity;

/* The newest first; open sessions still point to the others. The callback takes no context. */
static identity *identities;

static void destroy(identity *old)
{
    while (old->length)
        gnutls_pcert_deinit(&old->chain[--old->length]);
    gnutls_privkey_deinit(old->key);
    free(old);
}

bool af_https_load(const af_settings *settings, af_error *error)
{
    identity *fresh = af_alloc(sizeof *fresh);
    gnutls_datum_t key = {0};
    unsigned length = CHAIN_MAX;
    int status = gnutls_pcert_list_import_x509_file(
        fresh->chain, &length, settings->tls_certificate, GNUTLS_X509_FMT_PEM, NULL, NULL, 0);
    fresh->length = status < 0 ? 0 : length;
    if (status >= 0)
        status = gnutls_load_file(settings->tls_key, &key);
    if (status >= 0)
        status = gnutls_privkey_init(&fresh->key);
    if (status >= 0)
        status = gnutls_privkey_import_x509_raw(fresh->key, &key, GNUTLS_X509_FMT_PEM, NULL, 0);
    gnutls_free(key.data);
    if (status < 0) {
        destroy(fresh);
        return af_fail(error, AF_CODE_UNAVAILABLE, "cannot use %s for HTTPS: %s",
                       settings->tls_certificate, gnutls_strerror(status));
    }
    LL_PREPEND(identities, fresh);
    return true;
}

int af_https_certificate(gnutls_session_t session, const gnutls_datum_t *authorities,
                         int authority_count, const gnutls_pk_algorithm_t *algorithms,
                         int algorithm_count, gnutls_pcert_st **chain, unsigned *length,
                         gnutls_privkey_t *key)
{
    (void)session, (void)authorities, (void)authority_count, (void)algorithms,
        (void)algorithm_count;
    *chain = identities->chain;
    *length = identities->length;
    *key = identities->key;
    return 0;
}

void af_https_unload(void)
{
    identity *old, *next;
    LL_FOREACH_SAFE (identities, old, next)
        destroy(old);
    identities = NULL;
}
