#include "clients/cli/load/drive.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>

#define WAIT_SECONDS_MAX 0.1 /* So that a signal just before a wait is not missed for long. */

typedef struct {
    const af_load_plan *plan;
    af_crowd *crowd;
    af_load_result *result;
    af_client **clients;
    struct pollfd *sockets;
    uint32_t turn; /* The connection that sends next. */
    uint64_t sent, in_flight;
    double start;
    bool failed; /* A whole request has. */
} driver;

typedef struct {
    driver *driver;
    double due;
} flight;

static void count_errors(af_load_result *result, const AfError *error, uint64_t count)
{
    if (!result->errors)
        af_error_from_message(&result->first_error, error);
    result->errors += count;
}

static void count_items(driver *load, const AfReply *reply)
{
    af_load_result *result = load->result;
    if (reply->kind_case == AF_REPLY__KIND_PUBLISHED) {
        const AfPublished *published = reply->published;
        result->done += published->applied;
        if (published->n_refusals)
            count_errors(result, published->refusals[0]->error, published->n_refusals);
    } else if (reply->kind_case == AF_REPLY__KIND_ANSWERS) {
        for (size_t i = 0; i < reply->answers->n_answers; i++) {
            const AfAnswer *answer = reply->answers->answers[i];
            if (answer->kind_case == AF_ANSWER__KIND_ERROR)
                count_errors(result, answer->error, 1);
            else
                result->done++;
        }
    } else {
        count_errors(result, reply->error, load->plan->batch);
        load->failed = true;
    }
}

static void on_reply(void *context, const AfReply *reply)
{
    flight *request = context;
    driver *load = request->driver;
    af_histogram_add(&load->result->latency, (af_cli_seconds() - request->due) * 1000);
    count_items(load, reply);
    load->in_flight--;
    free(request);
}

/* At a fixed rate a request is timed from here even if it goes out late, so that a stall shows in
 * every request that it held up. */
static double next_due(const driver *load, double now)
{
    const af_load_plan *plan = load->plan;
    return plan->rate ? load->start + (double)load->sent * plan->batch / plan->rate : now;
}

static void send_request(driver *load, af_client *client)
{
    af_arena_reset(&load->crowd->arena);
    AfRequest request = load->plan->workload->next(load->crowd, load->plan->batch);
    flight *sent = af_copy(&(flight){load, next_due(load, af_cli_seconds())}, sizeof *sent);
    af_error error;
    if (af_client_submit(client, &request, on_reply, sent, &error)) {
        load->sent++;
        load->in_flight++;
    } else {
        free(sent); /* Its queue is full, and the next turn tries again. */
    }
    af_client_poll(client, 0);
}

/* One request at most on each connection, so that none waits long to be read. */
static void send_due(driver *load)
{
    double now = af_cli_seconds();
    for (uint32_t i = 0; i < load->plan->connections && next_due(load, now) <= now; i++) {
        af_client *client = load->clients[load->turn];
        load->turn = (load->turn + 1) % load->plan->connections;
        if (af_client_unanswered(client) < load->plan->in_flight)
            send_request(load, client);
    }
}

static void serve_until(driver *load, double deadline)
{
    uint32_t count = load->plan->connections;
    for (uint32_t i = 0; i < count; i++) {
        af_wait wait = af_client_wait(load->clients[i]);
        load->sockets[i] = (struct pollfd){wait.fd, wait.events, 0};
    }
    double seconds = fmin(fmax(deadline - af_cli_seconds(), 0), WAIT_SECONDS_MAX);
    ppoll(load->sockets, count, &(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
    for (uint32_t i = 0; i < count; i++)
        if (load->sockets[i].revents || !af_client_connected(load->clients[i]))
            af_client_poll(load->clients[i], 0);
}

static void measure(driver *load, const volatile sig_atomic_t *interrupted)
{
    const af_load_plan *plan = load->plan;
    double now = load->start = af_cli_seconds(), end = now + plan->seconds;
    for (; now < end && !load->failed && !*interrupted; now = af_cli_seconds()) {
        send_due(load);
        bool room = load->in_flight < (uint64_t)plan->connections * plan->in_flight;
        serve_until(load, room ? fmin(next_due(load, now), end) : end);
    }
    if (plan->rate)
        load->result->unsent =
            (uint64_t)fmax((fmin(now, end) - next_due(load, now)) * plan->rate / plan->batch, 0) *
            plan->batch;
    while (load->in_flight)
        serve_until(load, INFINITY);
    load->result->seconds = af_cli_seconds() - load->start;
}

bool af_load_drive(const af_cli *cli, const af_load_plan *plan, af_crowd *crowd,
                   const volatile sig_atomic_t *interrupted, af_load_result *result)
{
    driver load = {.plan = plan,
                   .crowd = crowd,
                   .result = result,
                   .clients = af_alloc(plan->connections * sizeof *load.clients),
                   .sockets = af_alloc(plan->connections * sizeof *load.sockets)};
    uint32_t open = 0;
    while (open < plan->connections && (load.clients[open] = af_cli_connect(cli)))
        open++;
    if (open == plan->connections)
        measure(&load, interrupted);
    for (uint32_t i = 0; i < open; i++)
        af_client_close(load.clients[i]);
    free(load.clients);
    free(load.sockets);
    return open == plan->connections;
}
