#include "clients/cli/load/drive.h"

#include <math.h>
#include <string.h>
#include <utlist.h>

#include "clients/cli/load/markers.h"
#include "clients/cli/load/pool.h"
#include "clients/cli/load/summary.h"
#include "clients/cli/load/town.h"

enum {
    SENDS_PER_TURN = 8, /* Between looks for replies, which are timed only once they are read. */
    EVENTS_PER_MARK = 64,
    INTERVALS = 40, /* In a run, while that makes each from 0.1 to 1 s long. */
    INTERVALS_MAX = 3600,
    MARK_PATIENCE_SECONDS = 30,
};

typedef struct driver driver;

/* One connection. */
typedef struct lane {
    driver *driver;
    uint32_t in_flight;
    af_marker marker; /* It follows this one, and the lane before it sets it. */
    bool starting;    /* Its first snapshot has not ended. */
    struct lane *prev, *next;
} lane;

struct driver {
    const af_load_plan *plan;
    af_crowd *crowd;
    af_meter *meter;
    const char *world;
    af_pool pool; /* A connection for each lane, then one to ask for the daemon's health. */
    lane *lanes;
    lane *idle; /* Those with room for a request, in the order of their turns. */
    uint64_t sent, unmarked_events;
    uint64_t awaited, awaited_marks; /* Replies and first snapshots; updates. */
    double interval_seconds, interval_end;
    bool asking;
    bool failed; /* A whole request has. */
};

typedef struct {
    lane *lane;
    double due;
    bool marked;
} flight;

static bool fails(driver *load, const AfReply *reply, uint64_t items)
{
    if (reply->kind_case != AF_REPLY__KIND_ERROR)
        return false;
    af_meter_fail(load->meter, reply->error, items);
    return load->failed = true;
}

static void count_items(af_meter *meter, const AfReply *reply, bool marked)
{
    if (reply->kind_case == AF_REPLY__KIND_PUBLISHED) {
        const AfPublished *published = reply->published;
        meter->recent.done += published->applied - (marked && published->applied);
        if (published->n_refusals)
            af_meter_fail(meter, published->refusals[0]->error, published->n_refusals);
        return;
    }
    for (size_t i = 0; i < reply->answers->n_answers; i++) {
        const AfAnswer *answer = reply->answers->answers[i];
        if (answer->kind_case == AF_ANSWER__KIND_ERROR)
            af_meter_fail(meter, answer->error, 1);
        else
            meter->recent.done++;
    }
}

static void on_reply(void *context, const AfReply *reply)
{
    flight *request = context;
    lane *from = request->lane;
    driver *load = from->driver;
    af_histogram_add(&load->meter->recent.replies, (af_cli_seconds() - request->due) * 1000);
    if (!fails(load, reply, load->plan->batch))
        count_items(load->meter, reply, request->marked);
    if (!from->prev)
        DL_APPEND(load->idle, from);
    from->in_flight--;
    load->awaited--;
    free(request);
}

static void time_marks(driver *load, af_marker *marker, const AfCharacterState *state)
{
    size_t shown = af_marker_shown(marker, state);
    double now = af_cli_seconds();
    for (size_t i = 0; i < shown; i++)
        af_histogram_add(&load->meter->recent.updates, (now - marker->due.items[i]) * 1000);
    af_marker_forget(marker, shown);
    load->awaited_marks -= shown;
}

static void on_update(void *context, const AfReply *reply)
{
    lane *to = context;
    driver *load = to->driver;
    if (!load)
        return;
    bool failed = fails(load, reply, 1);
    if (to->starting && (failed || reply->update->snapshot_end)) {
        to->starting = false;
        load->awaited--;
    }
    for (size_t i = 0; !failed && i < reply->update->n_characters; i++) {
        const AfCharacterState *state = reply->update->characters[i];
        if (strcmp(state->name, to->marker.name) == 0)
            time_marks(load, &to->marker, state);
        else
            load->meter->streamed += !reply->update->snapshot;
    }
}

static void on_health(void *context, const AfReply *reply)
{
    driver *load = context;
    if (!fails(load, reply, 1))
        af_meter_health(load->meter, reply->health);
    load->asking = false;
    load->awaited--;
}

/* False if it must wait until the connection has had a reply. */
static bool submit(driver *load, uint32_t connection, const AfRequest *request,
                   af_reply_fn *callback, void *context)
{
    af_error error;
    load->awaited++;
    if (af_pool_submit(&load->pool, connection, request, callback, context, &error))
        return true;
    load->awaited--;
    if (error.code != AF_CODE_UNAVAILABLE) {
        af_meter_fail(load->meter, af_error_to_message(&error, &load->crowd->arena), 1);
        load->failed = true;
    }
    return false;
}

static void ask_health(driver *load)
{
    AfStatus status = AF_STATUS__INIT;
    if (load->asking)
        return;
    load->asking = true;
    AfRequest request = AF_REQUEST_OF(STATUS, status, &status);
    request.world = (char *)load->world; /* In a cluster, that picks the node. */
    submit(load, load->plan->connections, &request, on_health, load);
}

/* At a fixed rate a request is timed from here even if it goes out late, so that a stall shows in
 * every request that it held up. */
static double next_due(const driver *load, double now)
{
    const af_load_plan *plan = load->plan;
    return plan->rate ? load->meter->start + (double)load->sent * plan->batch / plan->rate : now;
}

static bool add_mark(driver *load, const af_marker *marker, const AfRequest *request)
{
    if (!load->plan->workload->is_town || request->kind_case != AF_REQUEST__KIND_PUBLISH ||
        (load->unmarked_events += load->plan->batch) < EVENTS_PER_MARK)
        return false;
    AfEvent *event = af_marker_event(marker, load->crowd);
    if (event) {
        request->publish->events[request->publish->n_events++] = event;
        load->unmarked_events = 0;
    }
    return event;
}

static void send_request(driver *load)
{
    lane *from = load->idle;
    DL_DELETE(load->idle, from);
    from->prev = NULL;
    uint32_t connection = (uint32_t)(from - load->lanes);
    af_marker *marker = &load->lanes[(connection + 1) % load->plan->connections].marker;

    af_arena_reset(&load->crowd->arena);
    AfRequest request = load->plan->workload->next(load->crowd, load->plan->batch);
    if (load->plan->worlds > 1)
        request.world = load->plan->world_names[af_crowd_below(load->crowd, load->plan->worlds)];
    flight sent = {from, next_due(load, af_cli_seconds()), add_mark(load, marker, &request)};
    flight *kept = af_copy(&sent, sizeof sent);
    from->in_flight++;
    if (!submit(load, connection, &request, on_reply, kept)) {
        from->in_flight--;
        free(kept);
        return;
    }
    load->sent++;
    load->awaited_marks += sent.marked;
    if (sent.marked)
        AF_PUSH(&marker->due) = sent.due;
    if (from->in_flight < load->plan->in_flight && !from->prev)
        DL_APPEND(load->idle, from);
}

static void serve_until(driver *load, double deadline)
{
    af_pool_serve(&load->pool, fmin(deadline, load->interval_end));
    double now = af_cli_seconds();
    if (now < load->interval_end)
        return;
    af_interval interval = af_meter_turn(load->meter);
    AF_PUSH(&load->meter->intervals) = interval;
    af_load_progress(load->plan, &interval, load->meter->errors);
    load->interval_end = now + load->interval_seconds;
    ask_health(load);
}

static void await_replies(driver *load)
{
    while (load->awaited)
        serve_until(load, INFINITY);
}

static void await_marks(driver *load)
{
    double end = af_cli_seconds() + MARK_PATIENCE_SECONDS;
    while (load->awaited_marks && !load->failed && af_cli_seconds() < end)
        serve_until(load, end);
    AfError missing = AF_ERROR__INIT;
    missing.message = "an event was applied, and its update never came";
    if (load->awaited_marks && !load->failed)
        af_meter_fail(load->meter, &missing, load->awaited_marks);
}

static void measure(driver *load, const volatile sig_atomic_t *interrupted)
{
    const af_load_plan *plan = load->plan;
    af_meter_start(load->meter);
    double now = load->meter->start, end = now + plan->seconds;
    load->interval_seconds =
        fmax(fmin(fmax(plan->seconds / INTERVALS, 0.1), 1), plan->seconds / INTERVALS_MAX);
    load->interval_end = now + load->interval_seconds;
    for (; now < end && !load->failed && !*interrupted; now = af_cli_seconds()) {
        for (int i = 0; i < SENDS_PER_TURN && load->idle && next_due(load, now) <= now; i++)
            send_request(load);
        serve_until(load, load->idle ? fmin(next_due(load, now), end) : end);
    }
    if (plan->rate)
        load->meter->unsent =
            (uint64_t)fmax((fmin(now, end) - next_due(load, now)) * plan->rate / plan->batch, 0) *
            plan->batch;
    ask_health(load);
    await_replies(load);
    await_marks(load);
    af_interval last = af_meter_turn(load->meter);
    if (!load->meter->intervals.count) /* Otherwise it holds only the last replies. */
        AF_PUSH(&load->meter->intervals) = last;
}

static void on_spawned(void *context, const AfReply *reply)
{
    driver *load = context;
    if (!fails(load, reply, 1) && reply->published->n_refusals) {
        af_meter_fail(load->meter, reply->published->refusals[0]->error, 1);
        load->failed = true;
    }
    load->awaited--;
}

static void spawn_markers(driver *load)
{
    for (uint32_t i = 0; i < load->plan->connections; i++) {
        af_arena_reset(&load->crowd->arena);
        AfRequest request = af_marker_spawn(&load->lanes[i].marker, load->crowd, i + 1);
        submit(load, i, &request, on_spawned, load);
    }
    await_replies(load);
}

static void subscribe(driver *load)
{
    for (uint32_t i = 0; i < load->plan->connections && !load->failed; i++) {
        lane *to = &load->lanes[i];
        af_arena_reset(&load->crowd->arena);
        AfRequest request = af_town_subscribe(load->crowd, i, load->plan->connections);
        AF_APPEND(&load->crowd->arena, request.subscribe, who) = to->marker.name;
        to->starting = true;
        submit(load, i, &request, on_update, to);
    }
    await_replies(load);
}

static bool prepare(driver *load)
{
    for (uint32_t i = 0; i < load->plan->connections; i++) {
        load->lanes[i].driver = load;
        DL_APPEND(load->idle, &load->lanes[i]);
    }
    if (load->plan->workload->is_town) {
        spawn_markers(load);
        subscribe(load);
    }
    ask_health(load);
    await_replies(load);
    if (load->failed)
        af_cli_fail("%s", load->meter->first_error.text);
    return !load->failed;
}

bool af_load_drive(const af_cli *cli, const af_load_plan *plan, af_crowd *crowd,
                   const volatile sig_atomic_t *interrupted, af_meter *meter)
{
    driver load = {plan,
                   crowd,
                   meter,
                   cli->world,
                   .lanes = af_alloc(plan->connections * sizeof *load.lanes),
                   .interval_end = INFINITY};
    bool ready = af_pool_open(&load.pool, cli, plan->connections + 1) && prepare(&load);
    if (ready)
        measure(&load, interrupted);
    for (uint32_t i = 0; i < plan->connections; i++) {
        load.lanes[i].driver = NULL; /* The end of its stream is no error now. */
        free(load.lanes[i].marker.due.items);
    }
    af_pool_close(&load.pool);
    free(load.lanes);
    return ready;
}
