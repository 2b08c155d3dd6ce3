/* affect watch */
#include <math.h>
#include <string.h>

#include "clients/cli/table.h"
#include "proto/forms/json.h"

enum { MOOD_COLUMN = 2, EMOTION_COLUMN = 4 };

typedef struct {
    const af_cli *cli;
    const char *expression; /* NULL for a subscription. */
    uint64_t lines_left;
    af_table table;
    int status;
} watching;

/* Releases `fields`. */
static void print_json(uint64_t time_ms, bool snapshot, json_t *fields)
{
    json_t *line = json_pack("{sIsb}", "time_ms", (json_int_t)time_ms, "snapshot", snapshot);
    json_object_update_new(line, fields);
    af_cli_json_take(line);
}

static void add_other_levels(af_table *table, const AfCharacterState *state)
{
    af_buffer text = {0};
    for (size_t i = 0; i < state->n_levels; i++)
        if (state->levels[i]->emotion != state->dominant)
            af_buffer_printf(&text, "%s%s %.2f", text.size ? ", " : "",
                             AF_WORD(emotion, state->levels[i]->emotion),
                             state->levels[i]->intensity);
    af_table_add(table, AF_DIM, text.size ? (char *)text.bytes : "");
    af_buffer_free(&text);
}

static void start_row(af_table *table, uint64_t time_ms)
{
    af_table_end_row(table);
    af_table_add(table, AF_DIM, af_time_text(time_ms).text);
}

static void show_state(watching *watch, const AfUpdate *update, const AfCharacterState *state)
{
    if (watch->cli->json) {
        print_json(update->time_ms, update->snapshot, af_message_json(&state->base));
        return;
    }
    start_row(&watch->table, update->time_ms);
    af_table_character(&watch->table, state);
    add_other_levels(&watch->table, state);
}

static void show_gone(watching *watch, const AfUpdate *update, const char *name)
{
    if (watch->cli->json) {
        print_json(update->time_ms, false, json_pack("{sssb}", "name", name, "gone", true));
        return;
    }
    start_row(&watch->table, update->time_ms);
    af_table_add(&watch->table, AF_BOLD, name);
    af_table_add(&watch->table, AF_DIM, "gone");
}

static void show_fired(watching *watch, const AfFired *fired)
{
    if (watch->cli->json) {
        af_cli_json(&fired->base);
        return;
    }
    start_row(&watch->table, fired->time_ms);
    af_table_add(&watch->table, fired->truth ? AF_GREEN : AF_PLAIN,
                 fired->truth ? "true" : "false");
}

static bool take_line(watching *watch)
{
    return watch->lines_left && watch->lines_left--;
}

static void on_reply(void *context, const AfReply *reply)
{
    watching *watch = context;
    if (reply->kind_case == AF_REPLY__KIND_UPDATE) {
        const AfUpdate *update = reply->update;
        for (size_t i = 0; i < update->n_characters && take_line(watch); i++)
            show_state(watch, update, update->characters[i]);
        for (size_t i = 0; i < update->n_gone && take_line(watch); i++)
            show_gone(watch, update, update->gone[i]);
    } else if (reply->kind_case == AF_REPLY__KIND_FIRED && take_line(watch)) {
        show_fired(watch, reply->fired);
    } else if (reply->kind_case == AF_REPLY__KIND_ERROR && watch->lines_left) {
        watch->status = af_cli_fail_in(watch->expression ? watch->expression : "", reply->error);
    }
    af_table_print(&watch->table);
    fflush(stdout);
}

static int follow(watching *watch, const AfRequest *request, double seconds)
{
    af_client *client = af_cli_connect(watch->cli);
    if (!client)
        return AF_EXIT_FAILED;
    double end = af_cli_seconds() + seconds;
    af_error error;
    uint64_t id = af_client_submit(client, request, on_reply, watch, &error);
    if (!id)
        watch->status = af_cli_fail("%s", error.text);
    while (!watch->status && watch->lines_left && !ferror(stdout) && af_cli_seconds() < end) {
        bool was_connected = af_client_connected(client);
        af_client_poll(client, af_cli_ms_until(end));
        if (was_connected && !af_client_connected(client) && !watch->status)
            af_cli_fail("lost the connection; trying again");
    }
    af_client_cancel(client, id);
    af_client_close(client);
    af_table_free(&watch->table);
    return watch->status;
}

/* A name may hold anything, but hardly a call or a comparison. "Guard (north)" is a name. */
static bool is_plainly_expression(const char *text)
{
    const char *bracket = strchr(text, '(');
    return strpbrk(text, "<>=") || (bracket && (bracket == text || bracket[-1] != ' '));
}

static int run(const af_cli *cli)
{
    uint32_t count = 0;
    double seconds = INFINITY, threshold = NAN;
    if (!af_cli_count(cli, "count", 1, UINT32_MAX, &count) ||
        !af_cli_number(cli, "seconds", 0.001, 1e9, &seconds) ||
        !af_cli_number(cli, "threshold", 0, 1, &threshold))
        return AF_EXIT_USAGE;
    const char *toward = af_cli_option(cli, "toward"), *when = af_cli_option(cli, "when");
    bool bare = !when && cli->argument_count == 1 && is_plainly_expression(cli->arguments[0]);
    watching watch = {.cli = cli,
                      .expression = bare ? cli->arguments[0] : when,
                      .lines_left = count ? count : UINT64_MAX};

    if (watch.expression) {
        if ((when && cli->argument_count) || toward || !isnan(threshold))
            return af_cli_misuse(cli, "an expression takes no names, --toward or --threshold");
        AfWatch truth = AF_WATCH__INIT;
        truth.expression = (char *)watch.expression;
        return follow(&watch, &AF_REQUEST_OF(WATCH, watch, &truth), seconds);
    }
    AfSubscribe subscribe = AF_SUBSCRIBE__INIT;
    subscribe.n_who = (size_t)cli->argument_count;
    subscribe.who = cli->arguments;
    subscribe.toward = (char *)toward;
    if (!isnan(threshold)) {
        subscribe.has_threshold_case = AF_SUBSCRIBE__HAS_THRESHOLD_THRESHOLD;
        subscribe.threshold = (float)threshold;
    }
    /* Lines cannot be widened once they are out. */
    watch.table.widths[MOOD_COLUMN] = (int)strlen("moderately disdainful");
    watch.table.widths[EMOTION_COLUMN] = (int)strlen("fears_confirmed");
    return follow(&watch, &AF_REQUEST_OF(SUBSCRIBE, subscribe, &subscribe), seconds);
}

const af_verb af_verb_watch = {
    .name = "watch",
    .summary = "follow characters as they change, or an expression's truth",
    .usage = "[WHO...] [--toward NAME] [--threshold X]\n--when 'EXPR'",
    .details = "WHO is a character or a group; the default is the whole world. The present state\n"
               "comes first, and again after a reconnect. Each line starts with the world's time.",
    .example = "affect watch ann bob\naffect watch --when 'anger(ann) > 0.5' --count 2",
    .options = {{"toward", "NAME", "count only the feelings toward this name"},
                {"threshold", "X", "how far a number must move to be shown again; default 0.05"},
                {"when", "EXPR", "print true or false now, and whenever that changes"},
                {"count", "N", "end after N lines"},
                {"seconds", "S", "end after S seconds"}},
    .arguments_max = AF_ANY_NUMBER,
    .run = run,
};
