/* Keeps a connection up for as long as the queue needs one, and moves requests and replies. */
#include "clients/c/client.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BACKOFF_MS_MIN = 20,
    BACKOFF_MS_MAX = 1000,
    DIAL_MS_MAX = 5000,
    /* One poll moves about a megabyte each way at most, so that a flood cannot hold up a frame. */
    READS_PER_POLL = 16,
    WRITES_PER_POLL = 4,
    WRITE_BYTES = 256 << 10,
};

af_client_def af_client_def_default(void)
{
    return (af_client_def){
        .server = AF_SERVER_DEFAULT, .give_up_ms = 30 * AF_SECOND_MS, .queue_bytes_max = 16 << 20};
}

af_client *af_client_open(const af_client_def *def, af_error *error)
{
    uint64_t random[2];
    if (getentropy(random, sizeof random)) {
        af_error_set(error, AF_CODE_UNAVAILABLE, "cannot draw a client id: %s", strerror(errno));
        return NULL;
    }
    const char *server = def->server ? def->server : AF_SERVER_DEFAULT;
    af_link link;
    if (!af_link_init(&link, server, def, error))
        return NULL;
    af_client *client = af_alloc(sizeof *client);
    snprintf(client->id, sizeof client->id, "%016" PRIx64 "%016" PRIx64, random[0], random[1]);
    client->server = af_copy_text(server);
    client->token = af_copy_text(def->token ? def->token : "");
    client->give_up_ms = def->give_up_ms;
    client->link = link;
    client->queue = (af_queue){.world = af_copy_text(def->world ? def->world : ""),
                               .bytes_max = def->queue_bytes_max,
                               .on_refusal = def->on_refusal,
                               .context = def->context,
                               .last_id = AF_HELLO_ID};
    return client;
}

static void hang_up(af_client *client)
{
    int64_t now_ms = af_client_now_ms();
    if (client->state == AF_LINK_UP)
        client->lost_ms = now_ms;
    client->state = AF_LINK_DOWN;
    client->backoff_ms =
        AF_LESSER(AF_GREATER(2 * client->backoff_ms, BACKOFF_MS_MIN), BACKOFF_MS_MAX);
    client->due_ms = now_ms + client->backoff_ms;
    af_link_close(&client->link);
    af_queue_rewind(&client->queue);
}

/* For a `failure` that trying again would not mend. */
static void abandon(af_client *client)
{
    hang_up(client);
    af_queue_fail(&client->queue, INT64_MAX, &client->failure);
}

/* Requests are given up only here, so never without a fresh failure, however seldom one polls. */
static void lose(af_client *client, const char *reason)
{
    af_error_set(&client->failure, AF_CODE_UNAVAILABLE, "cannot reach affectd at %s: %s",
                 client->server, reason);
    hang_up(client);
    int64_t patience_ended_ms = af_client_now_ms() - client->give_up_ms;
    if (!client->lost_ms || client->lost_ms <= patience_ended_ms)
        af_queue_fail(&client->queue, patience_ended_ms, &client->failure);
}

void af_client_close(af_client *client)
{
    if (!client)
        return;
    assert(!client->busy && "a callback must not close its client");
    client->busy = client->closing = true;
    af_error_set(&client->failure, AF_CODE_UNAVAILABLE, "the client was closed");
    abandon(client);
    af_link_free(&client->link);
    af_arena_free(&client->replies);
    free(client->queue.world);
    free(client->server);
    free(client->token);
    free(client);
}

static bool check_open(const af_client *client, af_error *error)
{
    if (client->failure.code == AF_CODE_DENIED) {
        *error = client->failure;
        return false;
    }
    return !client->closing || af_fail(error, AF_CODE_UNAVAILABLE, "the client is closing");
}

uint64_t af_client_submit(af_client *client, const AfRequest *request, af_reply_fn *on_reply,
                          void *context, af_error *error)
{
    return check_open(client, error)
               ? af_queue_submit(&client->queue, request, on_reply, context, error)
               : 0;
}

bool af_client_queue(af_client *client, const AfEvent *event, af_error *error)
{
    return check_open(client, error) && af_queue_event(&client->queue, event, error);
}

void af_client_cancel(af_client *client, uint64_t id)
{
    af_queue_cancel(&client->queue, id);
}

bool af_client_connected(const af_client *client)
{
    return client->state == AF_LINK_UP;
}

size_t af_client_unanswered(const af_client *client)
{
    return client->queue.unanswered;
}

static void await_dial(af_client *client, const char *problem)
{
    client->state = AF_LINK_DIALLING;
    client->due_ms = af_client_now_ms() + DIAL_MS_MAX;
    if (problem)
        lose(client, problem);
}

void af_client_dial(af_client *client)
{
    client->failure.code = AF_CODE_UNSPECIFIED;
    await_dial(client, af_link_dial(&client->link));
}

/* Nothing else goes out before the Welcome, so a refused client knows that nothing was applied. */
static void greet(af_client *client)
{
    AfHello hello = AF_HELLO__INIT;
    hello.version = AF_PROTOCOL_VERSION;
    hello.client_id = client->id;
    hello.token = client->token;
    AfRequest request = AF_REQUEST_OF(HELLO, hello, &hello);
    request.id = AF_HELLO_ID;
    af_link_begin(&client->link);
    af_frame_append(&client->link.output, &request.base);
    client->state = AF_LINK_GREETING;
}

static void finish_dial(af_client *client, bool ready)
{
    const char *problem = ready ? af_link_dialled(&client->link) : strerror(ETIMEDOUT);
    if (problem)
        await_dial(client, af_link_dial_next(&client->link, problem));
    else
        greet(client);
}

static void handle(af_client *client, const AfReply *reply)
{
    if (reply && reply->id > AF_HELLO_ID && client->state == AF_LINK_UP) {
        af_queue_deliver(&client->queue, reply);
    } else if (reply && reply->kind_case == AF_REPLY__KIND_WELCOME) {
        client->state = AF_LINK_UP;
        client->connections++;
        client->backoff_ms = 0;
    } else if (reply && reply->kind_case == AF_REPLY__KIND_ERROR) {
        af_error_from_message(&client->failure, reply->error);
        abandon(client);
    } else {
        af_error_set(
            &client->failure, AF_CODE_PROTOCOL,
            "%s does not speak affectd's protocol; use the address that the daemon printed "
            "after tcp=",
            client->server);
        abandon(client);
    }
}

static void handle_replies(af_client *client)
{
    while (client->state != AF_LINK_DOWN) {
        ProtobufCBinaryData bytes;
        af_frame_status status = af_unframe(&client->link.unframer, &bytes, &client->failure);
        if (status == AF_FRAME_PARTIAL)
            return;
        af_arena_reset(&client->replies);
        handle(client,
               status == AF_FRAME_READY
                   ? af_arena_unpack(&client->replies, &af_reply__descriptor, bytes.data, bytes.len)
                   : NULL);
    }
}

static void break_off(af_client *client, const char *problem)
{
    if (client->link.handshake_failed) {
        af_error_set(&client->failure, AF_CODE_PROTOCOL, "no TLS with %s: %s", client->server,
                     problem);
        abandon(client);
    } else if (client->state == AF_LINK_GREETING) {
        lose(client, "it hung up without a greeting; is that the daemon's tcp= address?");
    } else {
        lose(client, problem);
    }
}

static void receive(af_client *client)
{
    bool more = true;
    for (int i = 0; more && i < READS_PER_POLL && client->state != AF_LINK_DOWN; i++) {
        const char *problem = af_link_read(&client->link, &more);
        handle_replies(client);
        if (problem && client->state != AF_LINK_DOWN)
            break_off(client, problem);
    }
}

static bool has_request_to_send(const af_client *client)
{
    return client->state == AF_LINK_UP && af_queue_sendable(&client->queue);
}

static void transmit(af_client *client)
{
    af_buffer *output = &client->link.output;
    for (int i = 0; i < WRITES_PER_POLL; i++) {
        while (output->size < WRITE_BYTES && has_request_to_send(client))
            af_queue_send(&client->queue, output);
        if (!af_link_write(&client->link))
            return;
    }
}

af_wait af_client_wait(const af_client *client)
{
    af_wait wait = {client->link.fd, POLLIN, -1};
    bool dialling = client->state == AF_LINK_DIALLING;
    if (dialling || af_link_has_output(&client->link) || has_request_to_send(client))
        wait.events |= POLLOUT;
    if (dialling || (client->state == AF_LINK_DOWN && client->queue.requests))
        wait.timeout_ms = (int)AF_GREATER(client->due_ms - af_client_now_ms(), 0);
    return wait;
}

void af_client_poll(af_client *client, int timeout_ms)
{
    af_wait wait = af_client_wait(client);
    if (timeout_ms < 0 || (wait.timeout_ms >= 0 && wait.timeout_ms < timeout_ms))
        timeout_ms = wait.timeout_ms;
    struct pollfd ready = {wait.fd, wait.events, 0};
    poll(&ready, 1, timeout_ms);
    af_client_serve(client, ready.revents);
}

void af_client_serve(af_client *client, short ready)
{
    assert(!client->busy && "a callback must not poll its client");
    client->busy = true;
    if (client->state == AF_LINK_DOWN) {
        if (client->queue.requests && af_client_now_ms() >= client->due_ms)
            af_client_dial(client);
    } else if (client->state == AF_LINK_DIALLING) {
        if (ready || af_client_now_ms() >= client->due_ms)
            finish_dial(client, ready);
    } else if (ready & ~POLLOUT) {
        receive(client);
    }
    transmit(client);
    client->busy = false;
}
