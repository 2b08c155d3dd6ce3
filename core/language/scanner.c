#include "core/language/scanner.h"

#include <string.h>

#include "proto/wire/lookalikes.h"

af_scanner af_scan_begin(const char *text, af_arena *arena, af_error *error)
{
    return (af_scanner){arena, error, text, text, text};
}

void *af_scan_point_at(af_scanner *in, const char *place)
{
    in->error->position = (uint32_t)(place - in->text) + 1;
    return NULL;
}

void af_scan_advance(af_scanner *in, size_t length)
{
    in->token_end = in->at + length;
    in->at = in->token_end + strspn(in->token_end, " \t\r\n");
}

static char *copy(af_scanner *in, const char *start, size_t length)
{
    return memcpy(af_arena_alloc(in->arena, length + 1), start, length);
}

size_t af_word_length(const char *at)
{
    size_t length = 0;
    while (af_is_word_byte(at[length]))
        length++;
    return length;
}

char *af_scan_word(af_scanner *in)
{
    size_t length = af_word_length(in->at);
    char *word = copy(in, in->at, length);
    af_scan_advance(in, length);
    return word;
}

bool af_scan_accept(af_scanner *in, const char *token)
{
    size_t length = strlen(token);
    if (strncasecmp(in->at, token, length) != 0 ||
        (af_is_word_byte(*token) && af_word_length(in->at) != length))
        return false;
    af_scan_advance(in, length);
    return true;
}

void *af_scan_unexpected(af_scanner *in, const char *wanted)
{
    if (!*in->at)
        return AF_SCAN_FAIL(in, in->at, "the expression ends early; expected %s", wanted);
    if (*in->at == '=')
        return AF_SCAN_FAIL(in, in->at, "unexpected \"=\"; compare with ==");
    return AF_SCAN_FAIL(in, in->at, "unexpected \"%.*s\"; expected %s",
                        (int)AF_GREATER(af_word_length(in->at), 1), in->at, wanted);
}

char *af_scan_quoted(af_scanner *in)
{
    const char *at = in->at + 1;
    char *name = af_arena_alloc(in->arena, strlen(at) + 1);
    for (char *to = name; *at != *in->at; *to++ = *at++) {
        at += *at == '\\';
        if (!*at)
            return AF_SCAN_FAIL(in, in->at, "this quote is never closed");
    }
    af_scan_advance(in, (size_t)(at + 1 - in->at));
    return name;
}

char *af_scan_name(af_scanner *in)
{
    if (af_is_quote(*in->at))
        return af_scan_quoted(in);
    size_t length = strcspn(in->at, ",() \t\r\n");
    if (!length)
        return af_scan_unexpected(in, "a name");
    char *name = copy(in, in->at, length);
    af_scan_advance(in, length);
    return name;
}

/* Within a word, as in O’Hara, a curly quote or a dash is intended. */
bool af_scan_check_lookalikes(af_scanner in)
{
    while (*in.at) {
        const af_lookalike *pasted = af_lookalike_at(in.at);
        bool in_word = in.at > in.text && af_is_word_byte(in.at[-1]);
        if (pasted && (!in_word || pasted->like == AF_LIKE_BLANK))
            return AF_SCAN_FAIL(&in, in.at, "this is %s", pasted->advice);
        if (in_word || !af_is_quote(*in.at))
            in.at++;
        else if (!af_scan_quoted(&in))
            break;
    }
    return true;
}
