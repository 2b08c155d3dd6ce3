/* affect watch */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "clients/cli/cues.h"
#include "clients/cli/readings.h"
#include "proto/forms/json.h"

enum { DEMEANOUR_COLUMN = 2, MOOD_COLUMN = 3, EMOTION_COLUMN = 5 };

typedef struct {
    const af_cli *cli;
    const char *expression; /* NULL for a subscription. */
    int probe_length;       /* Of "hostile", if the expression is hostile(self, other); else 0. */
    bool named_any;         /* Since the start, or the last one after a reconnect. */
    uint64_t lines_left;
    af_grid grid;
    int status;
} watching;

/* Releases `fields`. */
static void print_json(uint64_t time_ms, bool snapshot, json_t *fields)
{
    json_t *line = json_pack("{sIsb}", "time_ms", (json_int_t)time_ms, "snapshot", snapshot);
    json_object_update_new(line, fields);
    af_cli_json_take(line);
}

static void add_other_levels(af_grid *grid, const AfCharacterState *state)
{
    af_buffer text = {0};
    for (size_t i = 0; i < state->n_levels; i++)
        if (state->levels[i]->emotion != state->dominant)
            af_buffer_printf(&text, "%s%s %.2f", text.size ? ", " : "",
                             AF_WORD(emotion, state->levels[i]->emotion),
                             state->levels[i]->intensity);
    af_grid_cell(grid, AF_DIM, text.size ? (char *)text.bytes : "");
    af_buffer_free(&text);
}

static void add_opinion_and_outputs(af_grid *grid, const AfCharacterState *state)
{
    if (state->has_opinion_case)
        AF_GRID_ADDF(grid, AF_PLAIN, "opinion %s", af_signed_text(state->opinion).text);
    for (size_t i = 0; i < state->n_outputs; i++) {
        af_grid_cell(grid, AF_PLAIN, state->outputs[i]->name);
        af_grid_output(grid, state->outputs[i]);
    }
}

static void start_row(af_grid *grid, uint64_t time_ms)
{
    af_grid_end_row(grid);
    af_grid_cell(grid, AF_DIM, af_time_text(time_ms).text);
}

static void show_state(watching *watch, const AfUpdate *update, const AfCharacterState *state)
{
    if (watch->cli->json) {
        print_json(update->time_ms, update->snapshot, af_message_json(&state->base));
        return;
    }
    start_row(&watch->grid, update->time_ms);
    if (*state->label && strcasecmp(state->label, state->name) != 0)
        AF_GRID_ADDF(&watch->grid, AF_BOLD, "%s (%s)", state->name, state->label);
    else
        af_grid_cell(&watch->grid, AF_BOLD, state->name);
    if (state->dead) {
        af_grid_cell(&watch->grid, AF_DIM, "dead");
        return;
    }
    af_grid_affect(&watch->grid, state);
    add_opinion_and_outputs(&watch->grid, state);
    if (state->anger)
        af_grid_anger(&watch->grid, state->anger);
    if (state->cues)
        af_grid_cues(&watch->grid, state->cues);
    add_other_levels(&watch->grid, state);
}

static void show_gone(watching *watch, const AfUpdate *update, const char *name)
{
    if (watch->cli->json) {
        print_json(update->time_ms, false, json_pack("{sssb}", "name", name, "gone", true));
        return;
    }
    start_row(&watch->grid, update->time_ms);
    af_grid_cell(&watch->grid, AF_BOLD, name);
    af_grid_cell(&watch->grid, AF_DIM, "gone");
}

/* Such as "guard turned hostile to p1". */
static void add_sentence(watching *watch, const AfFired *fired, af_colour colour)
{
    const char *verb = !fired->truth ? "is no longer" : fired->initial ? "is" : "turned";
    if (*fired->who)
        AF_GRID_ADDF(&watch->grid, colour, "%s %s %.*s to %s", fired->who, verb,
                     watch->probe_length, watch->expression, fired->toward);
    else
        AF_GRID_ADDF(&watch->grid, colour, "nobody is %.*s", watch->probe_length,
                     watch->expression);
}

/* Such as "baker toward p1  friend  was acquaintance". */
static void add_word(watching *watch, const AfFired *fired)
{
    if (*fired->who)
        AF_GRID_ADDF(&watch->grid, AF_BOLD, "%s%s%s", fired->who, *fired->toward ? " toward " : "",
                     fired->toward);
    af_grid_cell(&watch->grid, AF_PLAIN, *fired->word ? fired->word : "gone");
    if (*fired->was && !fired->initial)
        AF_GRID_ADDF(&watch->grid, AF_DIM, "was %s", fired->was);
}

static void show_told(watching *watch, const AfTold *told)
{
    if (watch->cli->json) {
        af_cli_json(&told->base);
        return;
    }
    start_row(&watch->grid, told->time_ms);
    af_grid_cell(&watch->grid, AF_PLAIN, told->text);
}

static void show_fired(watching *watch, const AfFired *fired)
{
    if (watch->cli->json) {
        af_cli_json(&fired->base);
        return;
    }
    af_colour colour = fired->truth ? AF_GREEN : AF_PLAIN;
    start_row(&watch->grid, fired->time_ms);
    if (*fired->word || *fired->was) {
        add_word(watch, fired);
        return;
    }
    if (watch->probe_length) {
        add_sentence(watch, fired, colour);
        return;
    }
    af_grid_cell(&watch->grid, colour, fired->truth ? "true" : "false");
    if (*fired->who)
        AF_GRID_ADDF(&watch->grid, AF_PLAIN, "for %s%s%s", fired->who,
                     *fired->toward ? " toward " : "", fired->toward);
}

/* A start that named someone ends with a mark, which tells people nothing new. */
static bool only_ends_start(watching *watch, const AfFired *fired)
{
    bool ends = fired->initial && !*fired->who && watch->named_any;
    watch->named_any = fired->initial && *fired->who;
    return ends;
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
    } else if (reply->kind_case == AF_REPLY__KIND_FIRED) {
        if ((watch->cli->json || !only_ends_start(watch, reply->fired)) && take_line(watch))
            show_fired(watch, reply->fired);
    } else if (reply->kind_case == AF_REPLY__KIND_OVERHEARD) {
        if (reply->overheard->skipped)
            af_cli_fail("notice: %" PRIu64 " tellings came too fast to be shown",
                        reply->overheard->skipped);
        for (size_t i = 0; i < reply->overheard->n_told && take_line(watch); i++)
            show_told(watch, reply->overheard->told[i]);
    } else if (reply->kind_case == AF_REPLY__KIND_ERROR && watch->lines_left) {
        watch->status = af_cli_fail_in(watch->expression ? watch->expression : "", reply->error);
    }
    af_grid_print(&watch->grid);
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
    af_grid_free(&watch->grid);
    return watch->status;
}

/* A name may hold anything, but hardly a call or a comparison. "Guard (north)" is a name. */
static bool is_plainly_expression(const char *text)
{
    const char *bracket = strchr(text, '(');
    return strpbrk(text, "<>=") || (bracket && (bracket == text || bracket[-1] != ' '));
}

static int probe_length(const char *expression)
{
    int length = 0, end = 0;
    sscanf(expression, "%*[^ (]%n ( self , other ) %n", &length, &end);
    bool gives_word = !strncmp(expression, "stage(", 6) || !strncmp(expression, "tie(", 4);
    return end && !expression[end] && !gives_word ? length : 0;
}

static int watch_truth(watching *watch, size_t name_count, double seconds)
{
    const af_cli *cli = watch->cli;
    double hysteresis = 0;
    if (af_cli_option(cli, "threshold") || af_cli_option(cli, "output") ||
        af_cli_option(cli, "cues"))
        return af_cli_misuse(cli, "an expression takes no --threshold, --output or --cues");
    if (!af_cli_number(cli, "hysteresis", 0, 1e9, &hysteresis))
        return AF_EXIT_USAGE;
    AfWatch truth = AF_WATCH__INIT;
    truth.expression = (char *)watch->expression;
    truth.n_who = name_count;
    truth.who = cli->arguments;
    truth.toward = (char *)af_cli_option(cli, "toward");
    truth.hysteresis = (float)hysteresis;
    watch->probe_length = probe_length(watch->expression);
    return follow(watch, &AF_REQUEST_OF(WATCH, watch, &truth), seconds);
}

static int watch_states(watching *watch, double seconds)
{
    const af_cli *cli = watch->cli;
    double threshold = NAN;
    if (af_cli_option(cli, "hysteresis"))
        return af_cli_misuse(cli, "--hysteresis goes with --when; here, use --threshold");
    if (!af_cli_number(cli, "threshold", 0, 1, &threshold))
        return AF_EXIT_USAGE;
    af_arena arena = {0};
    AfSubscribe subscribe = AF_SUBSCRIBE__INIT;
    subscribe.n_who = (size_t)cli->argument_count;
    subscribe.who = cli->arguments;
    subscribe.toward = (char *)af_cli_option(cli, "toward");
    subscribe.n_outputs = af_cli_names(cli, "output", &arena, &subscribe.outputs);
    subscribe.cues = af_cli_option(cli, "cues") != NULL;
    if (!isnan(threshold)) {
        subscribe.has_threshold_case = AF_SUBSCRIBE__HAS_THRESHOLD_THRESHOLD;
        subscribe.threshold = (float)threshold;
    }
    /* Lines cannot be widened once they are out. */
    watch->grid.widths[DEMEANOUR_COLUMN] = (int)strlen("frightened");
    watch->grid.widths[MOOD_COLUMN] = (int)strlen("moderately disdainful");
    watch->grid.widths[EMOTION_COLUMN] = (int)strlen("fears_confirmed");
    int status = follow(watch, &AF_REQUEST_OF(SUBSCRIBE, subscribe, &subscribe), seconds);
    af_arena_free(&arena);
    return status;
}

static int watch_gossip(watching *watch, double seconds)
{
    const af_cli *cli = watch->cli;
    static const char *const others[] = {"when", "toward",    "output",
                                         "cues", "threshold", "hysteresis"};
    for (size_t i = 0; i < AF_COUNT(others); i++)
        if (af_cli_option(cli, others[i]))
            return af_cli_misuse(cli, "--gossip takes no --%s", others[i]);
    AfOverhear overhear = AF_OVERHEAR__INIT;
    overhear.n_who = (size_t)cli->argument_count;
    overhear.who = cli->arguments;
    overhear.about = (char *)af_cli_option(cli, "about");
    return follow(watch, &AF_REQUEST_OF(OVERHEAR, overhear, &overhear), seconds);
}

static int run(const af_cli *cli)
{
    uint32_t count = 0;
    double seconds = INFINITY;
    if (!af_cli_count(cli, "count", 1, UINT32_MAX, &count) ||
        !af_cli_number(cli, "seconds", 0.001, 1e9, &seconds))
        return AF_EXIT_USAGE;
    const char *when = af_cli_option(cli, "when");
    bool bare = !when && cli->argument_count == 1 && is_plainly_expression(cli->arguments[0]);
    watching watch = {.cli = cli,
                      .expression = bare ? cli->arguments[0] : when,
                      .lines_left = count ? count : UINT64_MAX};
    if (af_cli_option(cli, "gossip"))
        return watch_gossip(&watch, seconds);
    if (af_cli_option(cli, "about"))
        return af_cli_misuse(cli, "--about goes with --gossip");
    return watch.expression ? watch_truth(&watch, bare ? 0 : (size_t)cli->argument_count, seconds)
                            : watch_states(&watch, seconds);
}

const af_verb af_verb_watch = {
    .name = "watch",
    .summary = "follow characters as they change, an expression, or gossip",
    .usage = "[WHO...] [--toward NAME] [--output NAME]... [--cues] [--threshold X]\n"
             "--when 'EXPR' [WHO...] [--toward NAME] [--hysteresis X]\n"
             "--gossip [WHO...] [--about NAME]",
    .details = "WHO is a character or a group; the default is the whole world. The present state\n"
               "comes first, and again after a reconnect. Each line starts with the world's time.\n"
               "In EXPR, `self` is each of WHO, and `other` is --toward or else anyone.",
    .example = "affect watch traders --toward p1 --output price\n"
               "affect watch --when 'anger(ann) > 0.5' --count 2\n"
               "affect watch --when 'hostile(self, other)' guards --hysteresis 0.05\n"
               "affect watch --when 'stage(self, other)'\n"
               "affect watch --gossip --about p1",
    .options = {{"toward", "NAME", "add the opinion and temper, and count only feelings toward it"},
                {"output", "NAME", "add one of the world's outputs; may be repeated"},
                {"cues", NULL, "add the cues for face, posture and voice"},
                {"threshold", "X", "how far a number must move to be shown again; default 0.05"},
                {"when", "EXPR", "print its truth or its word now, and whenever that changes"},
                {"hysteresis", "X",
                 "once true, stay so until its numbers are this far past the line"},
                {"gossip", NULL, "print who tells whom what, where one of them is in WHO"},
                {"about", "NAME", "with --gossip: only deeds with this actor or target"},
                {"count", "N", "end after N lines"},
                {"seconds", "S", "end after S seconds"}},
    .arguments_max = AF_ANY_NUMBER,
    .run = run,
};
