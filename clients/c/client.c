/* Opens and closes a client, and takes its turns: waiting, reading, searching and writing. */
#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

#include "clients/c/follow.h"
#include "clients/c/warnings.h"

enum {
    /* One poll writes about a megabyte to a node at most, so that it cannot hold up a frame. */
    WRITES_PER_POLL = 4,
    WRITE_BYTES = 256 << 10,
    GLANCE_MS = 2, /* How often to check what has no descriptor to wait on. */
    CLOSE_MS_MAX = 5000,
};

af_client_def af_client_def_default(void)
{
    return (af_client_def){.server = AF_SERVER_DEFAULT,
                           .give_up_ms = 30 * AF_SECOND_MS,
                           .queue_bytes_max = 16 << 20,
                           .on_refusal = af_warn_of_refusal,
                           .on_notice = af_warn_of_notice,
                           .poll_budget_us = 1000};
}

static bool open_local(af_client *client, const af_client_def *def, af_error *error)
{
    if (!AF_ENGINE)
        return af_fail(error, AF_CODE_INVALID,
                       "this libaffect was built without the engine; name a daemon as HOST:PORT");
    af_own_engine_open(&client->own, def->poll_budget_us);
    return true;
}

af_client *af_client_open(const af_client_def *def, af_error *error)
{
    uint64_t random[2];
    if (getentropy(random, sizeof random)) {
        af_error_set(error, AF_CODE_UNAVAILABLE, "cannot draw a client id: %s", strerror(errno));
        return NULL;
    }
    af_system_start();
    af_client *client = af_alloc(sizeof *client);
    snprintf(client->id, sizeof client->id, "%016" PRIx64 "%016" PRIx64, random[0], random[1]);
    client->token = af_copy_text(def->token ? def->token : "");
    client->give_up_ms = def->give_up_ms;
    client->queue = (af_queue){.world = af_copy_text(def->world ? def->world : ""),
                               .bytes_max = def->queue_bytes_max,
                               .on_refusal = def->on_refusal,
                               .on_notice = def->on_notice,
                               .context = def->context,
                               .last_id = AF_HELLO_ID};
    af_lanes_init(&client->queue.lanes);
    bool is_local = def->server && !strcmp(def->server, AF_SERVER_LOCAL);
    if ((is_local ? open_local : af_contacts_open)(client, def, error))
        return client;
    af_client_close(client);
    return NULL;
}

/* Nobody waits for the answer to a queued event, so a game can easily end before it is sent. */
static void await_events(af_client *client)
{
    int64_t end_ms = af_steady_ms() + CLOSE_MS_MAX;
    for (int64_t left_ms; client->queue.events && (left_ms = end_ms - af_steady_ms()) > 0;)
        af_client_poll(client, (int)left_ms);
}

void af_client_close(af_client *client)
{
    if (!client)
        return;
    assert(!client->busy && "a callback must not close its client");
    client->closing = true;
    await_events(client);
    client->busy = true;
    af_error_set(&client->failure, AF_CODE_UNAVAILABLE, "the client was closed");
    af_follow_abandon(client);
    af_contacts_free(client);
    if (af_is_local(client))
        af_own_engine_close(&client->own);
    if (af_in_cluster(client))
        af_watchlist_close(client->watchlist);
    af_lanes_free(&client->queue.lanes);
    af_buffer_free(&client->queue.encoded);
    af_arena_free(&client->replies);
    free(client->queue.world);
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

void af_client_look_at(af_client *client, const AfMoment *moment)
{
    client->queue.at = moment ? af_moment_copy(moment) : (AfMoment)AF_MOMENT__INIT;
}

void af_client_cancel(af_client *client, uint64_t id)
{
    af_queue_cancel(&client->queue, id);
}

bool af_client_connected(const af_client *client)
{
    if (af_is_local(client))
        return true;
    const af_lane *lane;
    DL_FOREACH (client->queue.lanes.backlog, lane)
        if (!lane->node)
            return false;
    return client->queue.lanes.common->node != NULL;
}

AfRole af_client_role(const af_client *client)
{
    return client->role;
}

size_t af_client_unanswered(const af_client *client)
{
    return client->queue.unanswered;
}

/* The first with a request for that node. */
static af_lane *next_lane(const af_client *client, af_lane *lane, const af_contact *node)
{
    while (lane && !(lane->node == node && af_queue_sendable(&client->queue, lane)))
        lane = lane->next;
    return lane;
}

/* A lane that fills the output goes to the back, so that the others get their turns. */
static void fill_output(af_client *client, af_contact *node)
{
    af_queue *queue = &client->queue;
    af_buffer *output = &node->link.output;
    for (af_lane *lane, *rest = queue->lanes.backlog;
         output->size < WRITE_BYTES && (lane = next_lane(client, rest, node));) {
        rest = lane->next;
        while (output->size < WRITE_BYTES && af_queue_sendable(queue, lane))
            af_queue_send(queue, lane, output);
        if (lane->unsent && output->size >= WRITE_BYTES) {
            DL_DELETE(queue->lanes.backlog, lane);
            DL_APPEND(queue->lanes.backlog, lane);
        }
    }
}

static void transmit(af_client *client, af_contact *contact)
{
    for (int i = 0; i < WRITES_PER_POLL; i++) {
        fill_output(client, contact);
        if (!af_link_write(&contact->link))
            return;
    }
}

static short events_of(const af_client *client, const af_contact *contact)
{
    bool writes = contact->state == AF_CONTACT_DIALLING || af_link_has_output(&contact->link) ||
                  next_lane(client, client->queue.lanes.backlog, contact);
    return writes ? POLLIN | POLLOUT : POLLIN;
}

/* Outside a cluster: the one that has a socket, if any has. */
static af_contact *sole_contact(const af_client *client)
{
    const af_lane *common = client->queue.lanes.common;
    return common->node ? common->node : common->awaited;
}

static af_wait wait_of(const af_client *client)
{
    if (af_is_local(client))
        return (af_wait){-1, 0, af_own_engine_idle_ms(&client->own, &client->queue)};
    af_wait wait = {af_in_cluster(client) ? af_watchlist_fd(client->watchlist) : -1, POLLIN, -1};
    int64_t due_ms = af_follow_due_ms(client);
    AF_EACH (each, &client->contacts) {
        const af_contact *contact = *each;
        if (contact->state == AF_CONTACT_DOWN)
            continue;
        short events = events_of(client, contact);
        due_ms = AF_LESSER(due_ms, contact->due_ms);
        if (!af_in_cluster(client))
            wait = (af_wait){contact->link.fd, events, -1};
        if (contact->link.fd < 0)
            due_ms = AF_LESSER(due_ms, af_steady_ms() + GLANCE_MS);
        else if (af_in_cluster(client) && events != contact->link.watched) /* As after a submit. */
            due_ms = 0;
    }
    if (due_ms != AF_NEVER_MS) {
        int64_t left_ms = due_ms - af_steady_ms();
        wait.timeout_ms = (int)AF_LESSER(AF_GREATER(left_ms, 0), INT_MAX);
    }
    return wait;
}

static int sooner(int a_ms, int b_ms)
{
    return a_ms < 0 || (b_ms >= 0 && b_ms < a_ms) ? b_ms : a_ms;
}

/* In a cluster on Windows. */
static bool lacks_descriptor(const af_client *client)
{
    return af_in_cluster(client) && af_watchlist_fd(client->watchlist) < 0;
}

af_wait af_client_wait(const af_client *client)
{
    af_wait wait = wait_of(client);
    if (lacks_descriptor(client))
        wait.timeout_ms = sooner(wait.timeout_ms, GLANCE_MS);
    return wait;
}

static void serve_contacts(af_client *client)
{
    for (size_t i = 0; i < client->contacts.count; i++) /* Replies may add to them. */
        af_contact_serve(client, client->contacts.items[i]);
    af_follow_search(client);
    AF_EACH (each, &client->contacts) {
        af_contact *contact = *each;
        if (contact->state == AF_CONTACT_DOWN)
            continue;
        transmit(client, contact);
        if (af_in_cluster(client))
            af_link_watch(&contact->link, client->watchlist, events_of(client, contact));
    }
    af_contacts_sweep(client);
    af_lanes_sweep(&client->queue.lanes);
}

static void take_turn(af_client *client)
{
    assert(!client->busy && "a callback must not poll its client");
    client->busy = true;
    if (af_is_local(client))
        af_own_engine_serve(&client->own, &client->queue, &client->replies);
    else
        serve_contacts(client);
    client->busy = false;
}

void af_client_serve(af_client *client, short ready)
{
    if (af_in_cluster(client) && (ready || lacks_descriptor(client)))
        af_watchlist_await(client->watchlist, 0);
    else if (ready && sole_contact(client))
        sole_contact(client)->link.ready = ready;
    take_turn(client);
}

void af_client_poll(af_client *client, int timeout_ms)
{
    af_wait wait = wait_of(client);
    timeout_ms = sooner(timeout_ms, wait.timeout_ms);
    if (af_in_cluster(client)) {
        af_watchlist_await(client->watchlist, timeout_ms);
        take_turn(client);
    } else if (af_is_local(client) && !timeout_ms) {
        take_turn(client);
    } else {
        af_client_serve(client, af_socket_await(wait.fd, wait.events, timeout_ms));
    }
}
