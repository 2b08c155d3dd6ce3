/* affect send */
#include <errno.h>
#include <string.h>

#include "clients/cli/os/os.h"
#include "clients/cli/sender.h"
#include "proto/forms/yaml.h"

enum { CHUNK_BYTES = 64 << 10 };

/* Cuts stdin into lines. Not with getline, which would block while answers wait to be read. */
typedef struct {
    af_sender *sender;
    af_buffer line;
    uint64_t number; /* Of the lines that have ended. */
    char last_byte;
} splitter;

static void end_line(splitter *lines)
{
    af_text_origin origin = {.from_stdin = true, .number = ++lines->number};
    if (lines->line.size)
        af_sender_add(lines->sender, origin, (char *)lines->line.bytes, lines->line.size);
    lines->line.size = 0;
}

static void split(splitter *lines, const char *chunk, size_t size)
{
    for (size_t i = 0; i < size && !af_sender_stopped(lines->sender); i++) {
        char byte = chunk[i];
        if (byte == '\r' || (byte == '\n' && lines->last_byte != '\r'))
            end_line(lines);
        /* One byte over the limit is enough for the line to be refused. */
        else if (byte != '\n' && lines->line.size <= AF_YAML_BYTES_MAX)
            af_buffer_append(&lines->line, &byte, 1);
        lines->last_byte = byte;
    }
}

/* Serves the connection meanwhile. False if sending has stopped. */
static bool await_input(af_client *client, const af_sender *sender)
{
    while (!af_sender_stopped(sender)) {
        bool ready = af_os_await_input(af_client_wait(client));
        af_client_poll(client, 0);
        if (ready)
            break;
    }
    return !af_sender_stopped(sender);
}

static bool is_utf16(const char *start, size_t size)
{
    return size >= 2 && (!memcmp(start, "\xff\xfe", 2) || !memcmp(start, "\xfe\xff", 2));
}

static void send_stdin(af_client *client, af_sender *sender)
{
    splitter lines = {.sender = sender};
    const char *problem = NULL;
    char chunk[CHUNK_BYTES];
    for (bool first = true; !problem && await_input(client, sender); first = false) {
        ptrdiff_t size = af_os_read_input(chunk, sizeof chunk);
        if (!size) {
            end_line(&lines);
            break;
        }
        if (size < 0)
            problem = errno == EINTR || errno == EAGAIN ? NULL : strerror(errno);
        else if (first && is_utf16(chunk, (size_t)size))
            problem = "this is UTF-16; save it as UTF-8";
        else
            split(&lines, chunk, (size_t)size);
        af_sender_flush(sender);
    }
    if (problem)
        af_sender_reject(sender, (af_text_origin){true, lines.number + 1}, problem);
    af_buffer_free(&lines.line);
}

static int run(const af_cli *cli)
{
    af_client *client = af_cli_connect(cli);
    if (!client)
        return AF_EXIT_FAILED;
    af_sender *sender = af_sender_open(client, cli->json);
    for (int i = 0; i < cli->argument_count && !af_sender_stopped(sender); i++) {
        const char *text = cli->arguments[i];
        if (strcmp(text, "-") == 0)
            send_stdin(client, sender);
        else
            af_sender_add(sender, (af_text_origin){.number = (uint64_t)i + 1}, text, strlen(text));
    }
    int status = af_sender_finish(sender);
    af_client_close(client);
    return status;
}

const af_verb af_verb_send = {
    .name = "send",
    .summary = "tell the world what happened",
    .usage = "'STEP'...\n-",
    .details =
        "With -, reads one step per line of stdin; blank lines and # comments are skipped.\n"
        "A bad or refused step is reported, and the rest are applied. Exits 0 once every\n"
        "step is acknowledged. If the daemon restarts meanwhile, each is still applied once.\n"
        "Prints what each `talk` and `tell` passed on.",
    .example = "affect send '{tag: BadEvent, to: ann, by: bob, cause: photos}' '{wait: 10s}'\n"
               "affect send - < evening.steps",
    .arguments_min = 1,
    .arguments_max = AF_ANY_NUMBER,
    .run = run,
};
