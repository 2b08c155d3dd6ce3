#include "clients/c/follow.h"

enum {
    DIAL_MS_MAX = 5000,
    REFRESH_MS_MAX = 500, /* A lookup's wait, when there is an address to fall back on. */
    READS_PER_POLL = 16,  /* About a megabyte, so that a flood cannot hold up a frame. */
};

void af_contact_hang_up(af_contact *contact)
{
    contact->state = AF_CONTACT_DOWN;
    contact->due_ms = AF_NEVER_MS;
    af_link_close(&contact->link);
}

static void lose(af_client *client, af_contact *contact, const char *reason)
{
    af_error_set(&client->failure, AF_CODE_UNAVAILABLE, "cannot reach affectd at %s: %s",
                 contact->server, reason);
    af_follow_loss(client, contact, AF_LOSS_PASSING);
}

static uint32_t dial_patience_ms(const af_client *client)
{
    return client->silence_ms ? AF_LESSER(client->silence_ms, DIAL_MS_MAX) : DIAL_MS_MAX;
}

static void await_dial(af_client *client, af_contact *contact, const char *problem)
{
    contact->state = AF_CONTACT_DIALLING;
    contact->due_ms = af_steady_ms() + dial_patience_ms(client);
    if (problem)
        lose(client, contact, problem);
}

/* False for an address that must not be used. A name that is not found keeps its last one. */
static bool update_address(af_client *client, af_contact *contact)
{
    af_address *address = &contact->link.address;
    af_error error;
    bool ok = address->host
                  ? af_address_take_lookup(address, &client->protection, &error)
                  : af_address_parse(address, contact->server, &client->protection, &error);
    if (ok || error.code == AF_CODE_UNAVAILABLE)
        return true;
    client->failure = error;
    af_follow_loss(client, contact, AF_LOSS_LASTING);
    return false;
}

/* A daemon may come back under its name at another address, so after a loss each dial starts with
 * a lookup. One that is too slow goes on, and serves the next dial. */
void af_contact_dial(af_client *client, af_contact *contact)
{
    af_link *link = &contact->link;
    if (!update_address(client, contact))
        return;
    bool stale = link->address.is_name && (contact->loss || !link->address.found);
    if (!stale || !af_address_start_lookup(&link->address)) {
        await_dial(client, contact, af_link_dial(link));
        return;
    }
    link->fd = af_lookup_fd(link->address.lookup);
    contact->state = AF_CONTACT_LOOKING_UP;
    contact->due_ms =
        af_steady_ms() + (link->address.found ? REFRESH_MS_MAX : dial_patience_ms(client));
}

static void finish_lookup(af_client *client, af_contact *contact)
{
    af_link_close(&contact->link);
    if (update_address(client, contact))
        await_dial(client, contact, af_link_dial(&contact->link));
}

/* A single daemon sends no pulses, and may be slow to greet if there is no other to try. */
static void allow_silence(const af_client *client, af_contact *contact)
{
    bool limited = client->silence_ms && (contact->state != AF_CONTACT_UP || af_in_cluster(client));
    contact->due_ms = limited ? af_steady_ms() + client->silence_ms : AF_NEVER_MS;
}

/* Nothing else goes out before the Welcome, so a refused client knows that nothing was applied. */
static void greet(af_client *client, af_contact *contact)
{
    AfHello hello = AF_HELLO__INIT;
    hello.version = AF_PROTOCOL_VERSION;
    hello.client_id = client->id;
    hello.token = client->token;
    hello.pulses = true;
    AfRequest request = AF_REQUEST_OF(HELLO, hello, &hello);
    request.id = AF_HELLO_ID;
    af_link_begin(&contact->link, &client->protection);
    af_frame_append(&contact->link.output, &request.base);
    contact->state = AF_CONTACT_GREETING;
    allow_silence(client, contact);
}

static void finish_dial(af_client *client, af_contact *contact)
{
    af_link *link = &contact->link;
    const char *problem = af_socket_dialled(link->fd);
    if (problem)
        await_dial(client, contact, af_link_dial_next(link, problem));
    else
        greet(client, contact);
}

static void take_welcome(af_client *client, af_contact *contact, const AfPulse *cluster)
{
    if (af_in_cluster(client) && !cluster) {
        lose(client, contact, "it is no longer a node of the cluster");
        return;
    }
    if (cluster && !af_in_cluster(client)) {
        if (!(client->watchlist = af_watchlist_open())) {
            lose(client, contact, af_socket_problem());
            return;
        }
        af_queue_split(&client->queue);
    }
    if (cluster)
        af_contacts_learn(client, cluster);
    contact->state = AF_CONTACT_UP;
    af_follow_welcome(client, contact);
}

static void take_stranger(af_client *client, af_contact *contact)
{
    af_error_set(&client->failure, AF_CODE_PROTOCOL,
                 "%s does not speak affectd's protocol; use the address that the daemon printed "
                 "after tcp=",
                 contact->server);
    af_follow_loss(client, contact, AF_LOSS_LASTING);
}

static void take(af_client *client, af_contact *contact, const AfReply *reply)
{
    bool up = contact->state == AF_CONTACT_UP, failed = reply->kind_case == AF_REPLY__KIND_ERROR;
    if (failed && reply->error->code == AF_CODE_MOVED) {
        lose(client, contact, reply->error->message);
    } else if (up && reply->id > AF_HELLO_ID) {
        af_follow_reply(client, reply);
    } else if (up && reply->kind_case == AF_REPLY__KIND_PULSE) {
        af_contacts_learn(client, reply->pulse);
    } else if (!up && reply->kind_case == AF_REPLY__KIND_WELCOME) {
        client->role = reply->welcome->role;
        take_welcome(client, contact, reply->welcome->cluster);
    } else if (failed) {
        af_error_from_message(&client->failure, reply->error);
        af_follow_loss(client, contact, AF_LOSS_LASTING);
    } else {
        take_stranger(client, contact);
    }
}

static void take_replies(af_client *client, af_contact *contact)
{
    while (contact->state != AF_CONTACT_DOWN) {
        ProtobufCBinaryData bytes;
        af_frame_status status = af_unframe(&contact->link.unframer, &bytes, &client->failure);
        if (status == AF_FRAME_PARTIAL)
            return;
        af_arena_reset(&client->replies);
        const AfReply *reply =
            status == AF_FRAME_READY
                ? af_arena_unpack(&client->replies, &af_reply__descriptor, bytes.data, bytes.len)
                : NULL;
        if (reply)
            take(client, contact, reply);
        else
            take_stranger(client, contact);
    }
}

static void break_off(af_client *client, af_contact *contact, const char *problem)
{
    if (contact->link.handshake_failed) {
        af_error_set(&client->failure, AF_CODE_PROTOCOL, "no TLS with %s: %s", contact->server,
                     problem);
        af_follow_loss(client, contact, AF_LOSS_LASTING);
    } else if (contact->state == AF_CONTACT_GREETING) {
        lose(client, contact, "it hung up without a greeting; is that the daemon's tcp= address?");
    } else {
        lose(client, contact, problem);
    }
}

/* It checks for silence only after reading, since the game may not have polled for a while. */
static void receive(af_client *client, af_contact *contact, bool overdue)
{
    uint64_t received = contact->link.received;
    bool more = true;
    for (int i = 0; more && i < READS_PER_POLL; i++) {
        const char *problem = af_link_read(&contact->link, &more);
        take_replies(client, contact);
        if (problem && contact->state != AF_CONTACT_DOWN)
            break_off(client, contact, problem);
        if (contact->state == AF_CONTACT_DOWN)
            return;
    }
    if (contact->link.received != received)
        allow_silence(client, contact);
    else if (overdue)
        lose(client, contact, "it has fallen silent");
}

void af_contact_serve(af_client *client, af_contact *contact)
{
    short ready = contact->link.ready;
    bool overdue = contact->due_ms != AF_NEVER_MS && af_steady_ms() >= contact->due_ms;
    contact->link.ready = 0;
    if (contact->state == AF_CONTACT_LOOKING_UP &&
        (af_lookup_has_ended(contact->link.address.lookup) || overdue))
        finish_lookup(client, contact);
    else if (contact->state == AF_CONTACT_DIALLING && (ready || overdue))
        finish_dial(client, contact);
    else if (contact->state >= AF_CONTACT_GREETING && (ready & ~POLLOUT || overdue))
        receive(client, contact, overdue);
}
