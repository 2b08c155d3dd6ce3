#include "server/front/http/senders.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "server/os/address.h"

const char *af_header_of(struct MHD_Connection *http, const char *name)
{
    const char *value = MHD_lookup_connection_value(http, MHD_HEADER_KIND, name);
    return value ? value : "";
}

const char *af_token_of(struct MHD_Connection *http)
{
    const char *value = af_header_of(http, MHD_HTTP_HEADER_AUTHORIZATION);
    return strncasecmp(value, "Bearer ", strlen("Bearer ")) == 0 ? value + strlen("Bearer ") : "";
}

static bool names_loopback(const char *host)
{
    const char *colon = strrchr(host, ':');
    int length = (int)(colon && !strchr(colon, ']') ? (size_t)(colon - host) : strlen(host));
    char text[64];
    af_address address;
    af_error error;
    return snprintf(text, sizeof text, "%.*s:0", length, host) < (int)sizeof text &&
           af_address_read(&address, "Host", text, &error) && af_address_is_loopback(&address);
}

/* Behind a local proxy every request comes from loopback, so only the proxy's headers can show that
 * the sender is elsewhere. */
static enum MHD_Result find_remote_sender(void *found, enum MHD_ValueKind source, const char *key,
                                          const char *value)
{
    (void)source;
    bool is_keyed = strcasecmp(key, "Forwarded") == 0;
    if (!value ||
        !(is_keyed || strcasecmp(key, "X-Forwarded-For") == 0 || strcasecmp(key, "X-Real-IP") == 0))
        return MHD_YES;
    char *copy = af_copy_text(value);
    for (char *rest = copy, *sender; (sender = strsep(&rest, ",; "));) {
        if (is_keyed && strncasecmp(sender, "for=", strlen("for=")) != 0)
            continue;
        sender += is_keyed ? strlen("for=") + (sender[strlen("for=")] == '"') : 0;
        sender[strcspn(sender, "\"")] = '\0';
        if (*sender && strcmp(sender, "::1") != 0 && !names_loopback(sender))
            *(bool *)found = true;
    }
    free(copy);
    return MHD_YES;
}

static bool is_forwarded_from_afar(struct MHD_Connection *http)
{
    bool found = false;
    MHD_get_connection_values(http, MHD_HEADER_KIND, find_remote_sender, &found);
    return found;
}

bool af_sender_is_allowed(struct MHD_Connection *http, bool has_tokens, af_error *error)
{
    const char *host = af_header_of(http, MHD_HTTP_HEADER_HOST),
               *origin = af_header_of(http, MHD_HTTP_HEADER_ORIGIN),
               *site = af_header_of(http, "Sec-Fetch-Site"), *origin_host = strstr(origin, "://");
    /* Any site can point its own name at this machine. */
    if (!has_tokens && !names_loopback(host))
        return af_fail(
            error, AF_CODE_DENIED,
            "this daemon has no tokens, so the Host must be localhost or a loopback address");
    if (!has_tokens && is_forwarded_from_afar(http))
        return af_fail(error, AF_CODE_DENIED,
                       "this daemon has no tokens, so it serves no other machine through a proxy");
    if ((*origin && (!origin_host || strcasecmp(origin_host + strlen("://"), host) != 0)) ||
        (*site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0))
        return af_fail(error, AF_CODE_DENIED, "a page of another site may not use this daemon");
    return true;
}
