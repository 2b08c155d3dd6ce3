/* affect record: writes what happens in a live world as a story. Each step is first tried on a
 * private engine, since one that rests on an earlier deed is refused in a fresh world. */
#include <math.h>
#include <signal.h>
#include <string.h>

#include "clients/cli/admin/draft.h"
#include "clients/cli/admin/rehearsal.h"
#include "clients/cli/admin/roll_call.h"
#include "clients/cli/files/story.h"
#include "clients/cli/os/os.h"
#include "proto/forms/write.h"
#include "proto/forms/yaml.h"

enum { FILE_BYTES_MAX = AF_YAML_BYTES_MAX / 2, POLL_MS_MAX = 200, CATCH_UP_SECONDS = 2 };

typedef struct {
    size_t event; /* The one that it goes before. */
    const char *text;
} shortfall;

typedef struct {
    af_draft draft;
    af_rehearsal rehearsal;
    af_arena arena; /* Emptied once what is unwritten has been written. */
    char *world;
    AfDefinition *cast; /* At the start. */
    AfPublish unwritten;
    size_t unwritten_events; /* The game's own among them. */
    uint64_t now_ms;
    size_t events, events_max, refused, inexact;
    AF_ARRAY(shortfall) shortfalls; /* Of what is unwritten. */
    af_error ending;                /* Of the stream. */
} recorder;

static volatile sig_atomic_t interrupted;

static void on_signal(int number)
{
    interrupted = number;
}

static bool wants_more(const recorder *r)
{
    return r->events + r->unwritten_events < r->events_max;
}

static void take_batch(recorder *r, const AfRecorded *batch)
{
    if (batch->time_ms > r->now_ms) {
        AfEvent *wait = AF_APPEND(&r->arena, &r->unwritten, events) = AF_NEW(&r->arena, event);
        wait->kind_case = AF_EVENT__KIND_WAIT_MS;
        wait->wait_ms = batch->time_ms - r->now_ms;
        r->now_ms = batch->time_ms;
    }
    if (*batch->shortfall)
        AF_PUSH(&r->shortfalls) = (shortfall){r->unwritten.n_events, batch->shortfall};
    for (size_t i = 0; i < batch->n_events && wants_more(r); i++) {
        AfEvent *event = af_event_for_rehearsal(batch->events[i]);
        if (!event)
            continue;
        r->now_ms += event->kind_case == AF_EVENT__KIND_WAIT_MS ? event->wait_ms : 0;
        AF_APPEND(&r->arena, &r->unwritten, events) = event;
        r->unwritten_events++;
    }
}

/* What happens while the connection is down is lost, so it does not go on after that. */
static void end_at_gap(recorder *r)
{
    af_error_set(&r->ending, AF_CODE_UNAVAILABLE,
                 "lost the connection, so the recording ends here");
}

static void on_reply(void *context, const AfReply *reply)
{
    recorder *r = context;
    if (reply->kind_case == AF_REPLY__KIND_ERROR) {
        af_error_from_message(&r->ending, reply->error);
        return;
    }
    AfRecorded *recorded = af_arena_clone(&r->arena, &reply->recorded->base);
    if (r->ending.code || (recorded->definition && r->cast)) { /* It has started over. */
        end_at_gap(r);
    } else if (recorded->definition) {
        r->cast = recorded->definition;
        r->now_ms = recorded->time_ms;
    } else if (wants_more(r)) {
        take_batch(r, recorded);
    }
}

static af_node *map_of(af_arena *arena, const char *key, af_node *value)
{
    af_node *map = af_node_map(arena);
    af_node_put(arena, map, key, value);
    return map;
}

/* In one write, so that the file always ends with a whole step. */
static bool append(recorder *r, const af_node *document, const char *written_before)
{
    af_buffer text = {0};
    af_yaml_write(&text, document);
    size_t skipped = strlen(written_before), size = text.size - skipped;
    bool fits = r->draft.size + size <= FILE_BYTES_MAX;
    if (!fits)
        af_cli_fail("the recording has reached its limit of %d MiB", FILE_BYTES_MAX >> 20);
    bool ok = fits && af_draft_append(&r->draft, text.bytes + skipped, size);
    af_buffer_free(&text);
    return ok;
}

static void add_note(af_arena *arena, af_node *steps, const char *text)
{
    af_node_add(arena, steps, map_of(arena, "note", af_node_text(arena, text)));
}

/* Those that come before that event, or with the count of events after the last. */
static void add_shortfalls(recorder *r, const AfPublish *batch, size_t event, size_t *noted,
                           af_node *steps)
{
    while (batch == &r->unwritten && *noted < r->shortfalls.count &&
           r->shortfalls.items[*noted].event == event)
        add_note(&r->arena, steps, r->shortfalls.items[(*noted)++].text);
}

static bool write_steps(recorder *r, const AfPublish *batch)
{
    if (!batch->n_events)
        return true;
    bool *noticed = af_arena_alloc(&r->arena, batch->n_events * sizeof *noticed);
    const char **refusals =
        af_rehearsal_play(&r->rehearsal, batch->events, batch->n_events, noticed, &r->arena);
    if (!refusals)
        return false;
    af_node *steps = af_node_list(&r->arena);
    size_t noted = 0;
    for (size_t i = 0; i < batch->n_events; i++) {
        add_shortfalls(r, batch, i, &noted, steps);
        af_node *step = af_write_step(&r->arena, batch->events[i]);
        if (refusals[i] || noticed[i])
            step = map_of(&r->arena, refusals[i] ? "refused" : "noticed", step);
        af_node_add(&r->arena, steps, step);
        r->refused += refusals[i] != NULL;
    }
    add_shortfalls(r, batch, batch->n_events, &noted, steps);
    return append(r, map_of(&r->arena, "steps", steps), "steps:\n");
}

static bool write_heading(recorder *r, AfDefinition *world)
{
    af_arena *arena = &r->arena;
    af_node *story =
        map_of(arena, "story",
               af_node_text(arena, af_arena_printf(arena, "Recorded in %s", world->world)));
    af_node *steps = af_node_list(arena);
    af_definition_unclock(world);
    af_node_put(arena, story, "world", af_write_message(arena, &world->base));
    af_node_put(arena, story, "steps", steps);
    add_note(arena, steps, "Everyone starts at rest.");
    return append(r, story, "");
}

/* What the game had done to the cast comes as steps, so that it holds under any definition. */
static bool write_roll_call(recorder *r, void (*call)(const AfDefinition *, const AfDefinition *,
                                                      AfPublish *, af_arena *))
{
    AfExport export = AF_EXPORT__INIT;
    export.cast = true;
    const AfReply *reply = af_rehearsal_call(
        &r->rehearsal, AF_REQUEST_OF(EXPORT_WORLD, export_world, &export), &r->arena);
    AfPublish changes = AF_PUBLISH__INIT;
    if (reply)
        call(reply->definition, r->cast, &changes, &r->arena);
    return reply && write_steps(r, &changes);
}

static bool start(recorder *r, af_client *client)
{
    const AfReply *authored = af_client_call(
        client, &AF_REQUEST_OF(EXPORT_WORLD, export_world, AF_NEW(&r->arena, export)), &r->arena,
        &r->ending);
    if (!authored ||
        !af_rehearsal_open(&r->rehearsal, *authored->definition, &r->arena, &r->ending))
        return false;
    AfRequest request = AF_REQUEST_OF(RECORD, record, AF_NEW(&r->arena, record));
    request.world = r->world = af_copy_text(authored->definition->world);
    af_client_submit(client, &request, on_reply, r, &r->ending);
    while (!r->cast && !r->ending.code)
        af_client_poll(client, -1);
    return r->cast && write_heading(r, authored->definition) &&
           write_roll_call(r, af_roll_call_characters) && write_roll_call(r, af_roll_call_groups);
}

static bool write_events(recorder *r)
{
    if (!write_steps(r, &r->unwritten))
        return false;
    r->events += r->unwritten_events;
    r->inexact += r->shortfalls.count;
    r->unwritten_events = r->shortfalls.count = 0;
    af_publish__init(&r->unwritten);
    af_arena_reset(&r->arena);
    return true;
}

/* A reply from the world's node comes after what that has streamed so far. */
static void catch_up(const recorder *r, af_client *client)
{
    AfStatus status = AF_STATUS__INIT;
    AfRequest request = AF_REQUEST_OF(STATUS, status, &status);
    request.world = r->world;
    af_client_submit(client, &request, NULL, NULL, &(af_error){0});
    for (double end = af_cli_seconds() + CATCH_UP_SECONDS;
         af_client_unanswered(client) && af_client_connected(client) && af_cli_seconds() < end;)
        af_client_poll(client, af_cli_ms_until(end));
}

static bool follow(recorder *r, af_client *client, double end)
{
    while (write_events(r)) {
        if (!wants_more(r))
            return true;
        if (!r->ending.code && !af_client_connected(client))
            end_at_gap(r);
        if (r->ending.code)
            break;
        if (interrupted || af_cli_seconds() >= end) {
            catch_up(r, client);
            return write_events(r);
        }
        af_client_poll(client, AF_LESSER(af_cli_ms_until(end), POLL_MS_MAX));
    }
    return false;
}

static void print_summary(const af_cli *cli, const recorder *r)
{
    if (cli->json) {
        af_cli_json_take(json_pack("{sI sI sI}", "events", (json_int_t)r->events, "refused",
                                   (json_int_t)r->refused, "inexact", (json_int_t)r->inexact));
        return;
    }
    af_cli_line(stdout, "wrote %s: %zu event%s", r->draft.path, r->events,
                r->events == 1 ? "" : "s");
    if (r->refused)
        printf("%zu marked `refused`, for resting on what the recording does not hold\n",
               r->refused);
    if (r->inexact)
        printf("%zu after a `note` that says how the step falls short of what happened\n",
               r->inexact);
}

static bool record(const af_cli *cli, recorder *r, af_client *client, double seconds)
{
    if (!af_draft_open(&r->draft, cli))
        return false;
    r->rehearsal = (af_rehearsal){af_engine_client(), AF_MAIN_WORLD};
    if (!start(r, client))
        return false;
    af_os_catch_endings(on_signal);
    if (!af_draft_publish(&r->draft))
        return false;
    bool whole = follow(r, client, af_cli_seconds() + seconds);
    print_summary(cli, r);
    return af_draft_publish(&r->draft) && whole;
}

static int run_record(const af_cli *cli)
{
    double seconds = INFINITY;
    uint32_t count = UINT32_MAX;
    if (!af_cli_number(cli, "seconds", 0, 1e9, &seconds) ||
        !af_cli_count(cli, "count", 1, UINT32_MAX, &count))
        return AF_EXIT_USAGE;
    af_client *client = af_cli_connect(cli);
    if (!client)
        return AF_EXIT_FAILED;
    recorder r = {.unwritten = AF_PUBLISH__INIT, .events_max = count};
    bool ok = record(cli, &r, client, seconds);
    if (!ok && r.ending.code)
        af_cli_fail("%s", r.ending.text);
    af_client_close(client);
    af_client_close(r.rehearsal.client);
    af_draft_close(&r.draft);
    af_arena_free(&r.arena);
    free(r.shortfalls.items);
    free(r.world);
    return ok ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_record = {
    .name = "record",
    .summary = "write what happens in the world as a story",
    .usage = "FILE [--seconds S] [--count N] [--overwrite]",
    .details =
        "The file appears once recording has begun, and Ctrl-C ends it. The story starts from\n"
        "the present cast at rest, without its earlier feelings and memories.",
    .example = "affect record evening.yaml --seconds 600",
    .options = {{"seconds", "S", "stop after this long"},
                {"count", "N", "stop after this many events"},
                {"overwrite", NULL, "replace the file"}},
    .arguments_min = 1,
    .arguments_max = 1,
    .run = run_record,
};
