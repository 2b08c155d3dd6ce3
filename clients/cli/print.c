/* Text that is safe on a terminal, colours, and errors. */
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>
#include <uniwidth.h>

#include "clients/cli/cli.h"
#include "clients/cli/help.h"
#include "clients/cli/os/os.h"
#include "proto/forms/json.h"

enum { COMPLAINT_BYTES_MAX = 4096 };

static char complaints[COMPLAINT_BYTES_MAX]; /* What went to stderr, as far as it fits. */
static bool printed_json;
static af_buffer *captured;

static bool steers_terminal(ucs4_t character)
{
    return uc_is_cntrl(character) || (character > 0x7f && uc_is_property_bidi_control(character));
}

/* The caller frees it. */
static char *escape(const char *text)
{
    af_buffer safe = {0};
    const uint8_t *at = (const uint8_t *)text;
    while (*at) {
        ucs4_t character;
        int size = u8_strmbtouc(&character, at);
        if (size > 0 && !steers_terminal(character))
            af_buffer_append(&safe, at, (size_t)size);
        else if (size > 1)
            af_buffer_printf(&safe, "\\u%04x", character);
        else
            af_buffer_printf(&safe, "\\x%02x", *at);
        at += AF_GREATER(size, 1);
    }
    af_buffer_append(&safe, "", 1);
    return (char *)safe.bytes;
}

char *af_cli_safe(af_arena *arena, const char *text)
{
    char *safe = escape(text), *kept = af_arena_text(arena, safe);
    free(safe);
    return kept;
}

int af_cli_width(const char *safe_text)
{
    return u8_strwidth((const uint8_t *)safe_text, "UTF-8");
}

static void print_safely(FILE *stream, const char *before, const char *after, const char *format,
                         va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    char *safe = escape(text);
    if (captured)
        af_buffer_printf(captured, "%s%s", safe, after);
    else
        fprintf(stream, "%s%s%s", before, safe, after);
    size_t used = stream == stderr ? strlen(complaints) : sizeof complaints;
    if (used + strlen(safe) + strlen(after) < sizeof complaints)
        snprintf(complaints + used, sizeof complaints - used, "%s%s", safe, after);
    free(safe);
    free(text);
}

#define PRINT_SAFELY(stream, before, after, format)                                                \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        print_safely(stream, before, after, format, arguments);                                    \
        va_end(arguments);                                                                         \
    } while (0)

void af_cli_print(FILE *stream, const char *format, ...)
{
    PRINT_SAFELY(stream, "", "", format);
}

void af_cli_line(FILE *stream, const char *format, ...)
{
    PRINT_SAFELY(stream, "", "\n", format);
}

void af_cli_out(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (!captured) {
        vprintf(format, arguments);
    } else if (vasprintf(&text, format, arguments) >= 0) {
        af_buffer_printf(captured, "%s", text);
        free(text);
    }
    va_end(arguments);
}

void af_cli_capture(af_buffer *text)
{
    captured = text;
}

int af_cli_fail(const char *format, ...)
{
    PRINT_SAFELY(stderr, "affect: ", "\n", format);
    return AF_EXIT_FAILED;
}

int af_cli_misuse(const af_cli *cli, const char *format, ...)
{
    PRINT_SAFELY(stderr, "affect: ", "\n", format);
    af_help_hint(cli->verb);
    return AF_EXIT_USAGE;
}

int af_cli_fail_in(const char *expression, const AfError *error)
{
    af_cli_fail("%s", error->message);
    if (error->position) {
        af_arena arena = {0};
        const char *before = af_arena_printf(&arena, "%.*s", (int)error->position - 1, expression);
        af_cli_line(stderr, "  %s", expression);
        fprintf(stderr, "  %*s^\n", af_cli_width(af_cli_safe(&arena, before)), "");
        af_arena_free(&arena);
    }
    return AF_EXIT_FAILED;
}

const char *af_cli_colour(af_colour colour)
{
    static const char *const codes[] = {
        [AF_PLAIN] = "\x1b[0m", [AF_BOLD] = "\x1b[1m",   [AF_DIM] = "\x1b[2m",
        [AF_RED] = "\x1b[31m",  [AF_GREEN] = "\x1b[32m", [AF_YELLOW] = "\x1b[33m"};
    static int wanted = -1;
    if (wanted < 0) {
        const char *refused = getenv("NO_COLOR");
        wanted = af_os_shows_colours() && !(refused && *refused);
    }
    return wanted && !captured ? codes[colour] : "";
}

void af_cli_json(const ProtobufCMessage *message)
{
    af_cli_json_take(af_message_json(message));
}

void af_cli_json_take(json_t *json)
{
    af_buffer line = {0};
    if (json)
        af_json_append(&line, json, 0);
    af_buffer_append(&line, "\n", 1);
    fwrite(line.bytes, 1, line.size, stdout);
    af_buffer_free(&line);
    json_decref(json);
    printed_json = true;
}

void af_cli_json_failure(void)
{
    size_t length = strlen(complaints);
    if (!printed_json)
        af_cli_json_take(
            json_pack("{s{ss%}}", "error", "message", complaints, length - (length > 0)));
}

const char *af_cli_value(af_arena *arena, const AfValue *value)
{
    if (value->kind_case == AF_VALUE__KIND_TRUTH)
        return value->truth ? "true" : "false";
    if (value->kind_case != AF_VALUE__KIND_NUMBER)
        return value->kind_case == AF_VALUE__KIND_WORD ? value->word : "none";
    /* Amounts are kept in single precision, which is good for six decimals. */
    char *text = af_arena_printf(arena, "%.6f", value->number), *end = text + strlen(text);
    while (isfinite(value->number) && end[-1] == '0')
        end--;
    end[-(end[-1] == '.')] = '\0';
    return strcmp(text, "-0") ? text : "0";
}
