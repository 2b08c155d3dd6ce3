#include "proto/forms/scalar.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "proto/wire/limits.h"
#include "proto/wire/lookalikes.h"

#define DIGITS "0123456789"

static bool unreadable(const char *what, const char *text, const char *fix, af_error *error)
{
    if (!*text)
        return af_fail(error, AF_CODE_INVALID, "%s has no value; %s", what, fix);
    if (af_lookalike_within(text))
        return af_fail(error, AF_CODE_INVALID, "%s is \"%.100s\", which has %s", what, text,
                       af_lookalike_within(text)->advice);
    if (strspn(text, DIGITS "+-") && strchr(text, ','))
        fix = "write numbers with a decimal point and no commas";
    return af_fail(error, AF_CODE_INVALID, "%s is \"%.100s\"; %s", what, text, fix);
}

/* Takes a unit off the front of the text; 0 if there is none. */
static uint64_t take_unit(const char **text)
{
    static const struct {
        const char *name;
        uint64_t ms;
    } units[] = {{"ms", 1},         {"s", AF_SECOND_MS}, {"m", AF_MINUTE_MS},
                 {"h", AF_HOUR_MS}, {"d", AF_DAY_MS},    {"y", AF_YEAR_MS}};
    *text += strspn(*text, " ");
    for (size_t i = 0; i < AF_COUNT(units); i++) {
        size_t length = strlen(units[i].name);
        if (strncasecmp(*text, units[i].name, length) == 0) {
            *text += length + strspn(*text + length, " ");
            return units[i].ms;
        }
    }
    return 0;
}

bool af_duration_parse(const char *what, const char *text, uint64_t *ms, af_error *error)
{
    double total = 0; /* Whole milliseconds are exact up to AF_TIME_MS_MAX. */
    if (*text && !text[strspn(text, DIGITS ".")] && strcmp(text, "0") != 0)
        return af_fail(error, AF_CODE_INVALID, "%s needs a unit; write %.20ss or %.20sms", what,
                       text, text);
    for (const char *rest = text; strcmp(text, "0") != 0 && (*rest || rest == text);) {
        char *end;
        double count = strtod(rest, &end);
        bool decimal = end > rest && end == rest + strspn(rest, DIGITS ".");
        rest = end;
        uint64_t unit = take_unit(&rest);
        if (!decimal || !unit)
            return unreadable(what, text, "use a duration such as 500ms, 10s, 5m, 2h, 7d or 1y",
                              error);
        total += count * (double)unit;
    }
    if (total > (double)AF_TIME_MS_MAX)
        return af_fail(error, AF_CODE_LIMIT, "%s is %.100s; the limit is %s", what, text,
                       af_duration_text(AF_TIME_MS_MAX).text);
    if (fabs(total - round(total)) > total * 4 * DBL_EPSILON)
        return unreadable(what, text, "use whole milliseconds", error);
    *ms = (uint64_t)round(total);
    return true;
}

bool af_number_parse(const char *what, const char *text, double *number, af_error *error)
{
    if (af_amount_parse(text, number))
        return true;
    char *end;
    *number = strtod(text, &end);
    if (!*text || *end || text[strspn(text, DIGITS "+-.eE")])
        return unreadable(what, text, "use a number such as 0.5, or low, mid or high", error);
    return isfinite((float)*number) || unreadable(what, text, "use a smaller number", error);
}

bool af_whole_parse(const char *what, const char *text, uint64_t max, uint64_t *whole,
                    af_error *error)
{
    const char *end = text + strspn(text, DIGITS);
    if (end == text || (*end && strcmp(end, ".0") != 0)) /* Some JSON writers put 12.0 for 12. */
        return unreadable(what, text, "use a whole number, 0 or more", error);
    errno = 0;
    *whole = strtoull(text, NULL, 10);
    return (!errno && *whole <= max) ||
           af_fail(error, AF_CODE_LIMIT, "%s is %.100s; the limit is %" PRIu64, what, text, max);
}

static af_word shortest(double number, bool single)
{
    af_word word;
    for (int digits = single ? FLT_DIG : DBL_DIG;; digits++) {
        snprintf(word.text, sizeof word.text, "%.*g", digits, number);
        double back = strtod(word.text, NULL);
        if ((single ? (float)back : back) == number || digits == DBL_DECIMAL_DIG)
            return word;
    }
}

af_word af_float_text(float number)
{
    return shortest(number, true);
}

af_word af_double_text(double number)
{
    return shortest(number, false);
}

af_word af_with_point(af_word number)
{
    int digits = (int)strcspn(number.text, ".e");
    if (number.text[digits] == '.')
        return number;
    af_word pointed;
    snprintf(pointed.text, sizeof pointed.text, "%.*s.0%.8s",
             AF_LESSER(digits, DBL_DECIMAL_DIG + 1), number.text, number.text + digits);
    return pointed;
}

af_word af_camel_case(af_word word)
{
    af_word camel = {0};
    for (size_t from = 0, to = 0; word.text[from]; from++) {
        bool starts = !from || word.text[from - 1] == '_';
        if (word.text[from] != '_')
            camel.text[to++] = (char)(word.text[from] + (starts ? 'A' - 'a' : 0));
    }
    return camel;
}
