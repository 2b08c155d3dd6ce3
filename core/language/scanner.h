/* Splits the text of an expression into tokens. It knows nothing of a world. After each token,
 * `at` is past any space, and it never passes the end of the text. A function that fails sets
 * the error and its position, and returns NULL. */
#pragma once

#include "proto/wire/arena.h"
#include "proto/wire/error.h"

typedef struct {
    af_arena *arena; /* For the copies of words and names. */
    af_error *error;
    const char *text, *at;
    const char *token_end; /* Of the last token, before any space. */
} af_scanner;

static inline bool af_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool af_is_quote(char c)
{
    return c == '"' || c == '\'';
}

static inline bool af_is_word_byte(char c)
{
    return af_is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '.' ||
           c & 0x80;
}

size_t af_word_length(const char *at);

/* Advance it by 0 to skip any space before the first token. */
af_scanner af_scan_begin(const char *text, af_arena *arena, af_error *error);
void af_scan_advance(af_scanner *in, size_t length);
/* Takes that token if it comes next, in any case of letters. */
bool af_scan_accept(af_scanner *in, const char *token);
char *af_scan_word(af_scanner *in);
char *af_scan_quoted(af_scanner *in);
/* Quoted or not. */
char *af_scan_name(af_scanner *in);

/* Fails on a pasted curly quote, dash or odd space, which would otherwise be read as part of a
 * name, and so silently name a stranger. */
bool af_scan_check_lookalikes(af_scanner in);

void *af_scan_point_at(af_scanner *in, const char *place);
void *af_scan_unexpected(af_scanner *in, const char *wanted);
#define AF_SCAN_FAIL(in, place, ...)                                                               \
    (af_error_set((in)->error, AF_CODE_INVALID, __VA_ARGS__), af_scan_point_at(in, place))
