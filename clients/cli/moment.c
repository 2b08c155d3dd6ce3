#include "clients/cli/moment.h"

#include <string.h>

#include "clients/cli/grid.h"
#include "proto/forms/scalar.h"

#define DIGITS "0123456789"

/* What follows "3d" at the start; NULL if there is no such thing. */
static const char *after_days(const char *text)
{
    size_t digits = strspn(text, DIGITS);
    return digits && text[digits] == 'd' ? text + digits + 1 : NULL;
}

/* "4:05:06" or "4:05:06.250". */
static bool is_time_of_day(const char *text)
{
    size_t hours = strspn(text, DIGITS);
    if (!hours)
        return false;
    text += hours;
    for (int i = 0; i < 2; i++, text += strlen(":05"))
        if (*text != ':' || strspn(text + 1, DIGITS) != 2 || text[1] > '5')
            return false;
    size_t decimals = *text == '.' ? strspn(text + 1, DIGITS) : 0;
    return !*text || (decimals >= 1 && decimals <= 3 && !text[1 + decimals]);
}

bool af_time_is_split(const char *first, const char *second)
{
    const char *rest = after_days(first);
    return rest && !*rest && is_time_of_day(second);
}

/* "3d 4:05:06.250" is "3d4h05m06.250s", and "1m 30s" is "1m30s". */
static char *as_duration(af_arena *arena, const char *text, bool is_clock)
{
    char *duration = af_arena_alloc(arena, strlen(text) + 2), *end = duration;
    for (const char *units = "hm"; *text; text++) {
        if (is_clock && *text == ':')
            *end++ = *units++;
        else if (*text != ' ' || end == duration || end[-1] < 'a')
            *end++ = *text;
    }
    if (is_clock)
        *end = 's';
    return duration;
}

static bool read_moment(const af_cli *cli, const char *name, bool counts_back, AfMoment *moment)
{
    const char *given = af_cli_option(cli, name);
    if (!given)
        return true;
    const char *text = given + (*given == '-');
    const char *rest = after_days(text);
    bool is_clock = is_time_of_day(rest ? rest + (*rest == ' ') : text);
    af_arena arena = {0};
    af_error error;
    uint64_t ms = 0;
    bool ok = af_duration_parse(name, as_duration(&arena, text, is_clock), &ms, &error);
    af_arena_free(&arena);
    *moment = af_moment_at(ms);
    if (text != given || (counts_back && !is_clock))
        moment->kind_case = AF_MOMENT__KIND_AGO_MS;
    if (!ok)
        af_cli_misuse(cli, "--%s is \"%s\"; use %s", name, given,
                      counts_back ? "a duration such as 10m, or a world time such as 0:10:00"
                                  : "a world time such as 10m or 0:10:00, or -1h for an hour ago");
    return ok;
}

bool af_cli_moment(const af_cli *cli, const char *name, AfMoment *moment)
{
    return read_moment(cli, name, false, moment);
}

bool af_cli_since(const af_cli *cli, const char *name, AfMoment *moment)
{
    return read_moment(cli, name, true, moment);
}

AfMoment af_moment_at(uint64_t time_ms)
{
    AfMoment moment = AF_MOMENT__INIT;
    moment.kind_case = AF_MOMENT__KIND_TIME_MS;
    moment.time_ms = time_ms;
    return moment;
}

uint64_t af_moment_time(const AfMoment *moment, uint64_t now_ms)
{
    return moment->kind_case == AF_MOMENT__KIND_AGO_MS ? now_ms - AF_LESSER(moment->ago_ms, now_ms)
                                                       : moment->time_ms;
}

void af_note_late_start(uint64_t begins_ms, uint64_t asked_ms)
{
    if (begins_ms > asked_ms)
        af_cli_fail("notice: the history begins at %s", af_time_text(begins_ms).text);
}

bool af_world_time(af_client *client, uint64_t *now_ms, af_error *error)
{
    af_arena arena = {0};
    const AfReply *reply =
        af_client_call(client, &AF_REQUEST_OF(QUERY, query, AF_NEW(&arena, query)), &arena, error);
    if (reply)
        *now_ms = reply->answers->time_ms;
    af_arena_free(&arena);
    return reply;
}

/* A moment before the world began is sent unchanged, so that the daemon explains the mistake. */
bool af_look_steadily(af_client *client, const AfMoment *moment, af_error *error)
{
    AfMoment fixed = *moment;
    if (moment->kind_case == AF_MOMENT__KIND_AGO_MS) {
        uint64_t now_ms;
        if (!af_world_time(client, &now_ms, error))
            return false;
        if (moment->ago_ms <= now_ms)
            fixed = af_moment_at(af_moment_time(moment, now_ms));
    }
    af_client_look_at(client, &fixed);
    return true;
}
