/* Which daemons the client knows of. */
#include <string.h>

#include "clients/c/client.h"

enum { SILENCE_MS_DEFAULT = 3000 }; /* Until a node has given its cluster's. */

af_contact *af_contact_at(af_client *client, const char *server)
{
    AF_EACH (known, &client->contacts)
        if (!strcmp((*known)->server, server))
            return *known;
    af_contact *contact = af_alloc(sizeof *contact);
    *contact = (af_contact){.server = af_copy_text(server), .link.fd = -1, .due_ms = AF_NEVER_MS};
    AF_PUSH(&client->contacts) = contact;
    return contact;
}

static void destroy(af_contact *contact)
{
    af_link_close(&contact->link);
    af_address_free(&contact->link.address);
    free(contact->server);
    free(contact);
}

/* True if any of them asks for TLS. */
static bool add_given(af_client *client, const char *servers)
{
    bool tls = false;
    char *list = af_copy_text(servers);
    for (char *rest = list; rest;) {
        char *server = strsep(&rest, ",");
        server += strspn(server, " ");
        bool secure = !strncasecmp(server, AF_TLS_SCHEME, strlen(AF_TLS_SCHEME));
        af_contact_at(client, server + (secure ? strlen(AF_TLS_SCHEME) : 0))->given = true;
        tls |= secure;
    }
    free(list);
    return tls;
}

/* A node that is gone may have lost its name too, so one host that is found is enough. */
bool af_contacts_open(af_client *client, const af_client_def *def, af_error *error)
{
    bool tls = add_given(client, def->server ? def->server : AF_SERVER_DEFAULT), found = false;
    if (!af_protection_init(&client->protection, def, tls, error))
        return false;
    AF_EACH (each, &client->contacts) {
        af_address *address = &(*each)->link.address;
        if (af_address_parse(address, (*each)->server, &client->protection, error) &&
            af_address_look_up(address, &client->protection, error))
            found = true;
        else if (error->code != AF_CODE_UNAVAILABLE)
            return false;
    }
    client->silence_ms = client->contacts.count > 1 ? SILENCE_MS_DEFAULT : 0;
    return found;
}

void af_contacts_free(af_client *client)
{
    AF_EACH (contact, &client->contacts)
        destroy(*contact);
    free(client->contacts.items);
    af_protection_free(&client->protection);
}

void af_contacts_learn(af_client *client, const AfPulse *pulse)
{
    if (pulse->silence_ms)
        client->silence_ms = pulse->silence_ms;
    if (!pulse->n_nodes)
        return;
    AF_EACH (contact, &client->contacts)
        (*contact)->listed = false;
    for (size_t i = 0; i < pulse->n_nodes; i++)
        af_contact_at(client, pulse->nodes[i])->listed = true;
}

void af_contacts_sweep(af_client *client)
{
    size_t kept = 0;
    AF_EACH (each, &client->contacts) {
        af_contact *contact = *each;
        if (contact->given || contact->listed || contact->state != AF_CONTACT_DOWN)
            client->contacts.items[kept++] = contact;
        else
            destroy(contact);
    }
    client->contacts.count = kept;
}

af_contact *af_contact_likeliest(const af_client *client)
{
    af_contact *best = client->contacts.items[0];
    AF_EACH (contact, &client->contacts) {
        if ((*contact)->state == AF_CONTACT_UP)
            return *contact;
        if ((*contact)->loss < best->loss)
            best = *contact;
    }
    return best;
}
