#include "proto/wire/unicode.h"

#include <string.h>
#include <unicase.h>
#include <uninorm.h>
#include <unistr.h>

#include "proto/wire/reflect.h"
#include "proto/wire/unpack.h"

bool af_is_ascii(const char *text)
{
    while ((signed char)*text > 0)
        text++;
    return !*text;
}

char *af_compose(af_arena *arena, const char *text)
{
    size_t length = strlen(text), composed_length = 0;
    if (af_is_ascii(text) || u8_check((const uint8_t *)text, length))
        return (char *)text;
    uint8_t *composed =
        u8_normalize(UNINORM_NFC, (const uint8_t *)text, length, NULL, &composed_length);
    if (!composed)
        abort(); /* Out of memory. */
    if (composed_length != length || memcmp(composed, text, length) != 0)
        text = af_unpacked_text(arena, composed, composed_length);
    free(composed);
    return (char *)text;
}

static char *compose_unless_cut_short(void *arena, char *text)
{
    return strlen(text) == af_unpacked_length(text) ? af_compose(arena, text) : text;
}

bool af_compose_message(af_arena *arena, ProtobufCMessage *message)
{
    return !af_is_plain(message) && af_replace_texts(message, compose_unless_cut_short, arena);
}

char *af_fold(af_arena *arena, const char *text, af_normal_form form)
{
    if (af_is_ascii(text)) {
        char *copy = af_arena_text(arena, text);
        for (char *c = copy; *c; c++)
            *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        return copy;
    }
    size_t length = 0;
    uint8_t *folded = u8_casefold((const uint8_t *)text, strlen(text), NULL,
                                  form == AF_COMPOSED ? UNINORM_NFC : UNINORM_NFD, NULL, &length);
    if (!folded)
        abort(); /* Out of memory. */
    char *copy = af_unpacked_text(arena, folded, length);
    free(folded);
    return copy;
}

int af_sort_keys_compare(const ProtobufCBinaryData *a, const ProtobufCBinaryData *b)
{
    size_t shared = AF_LESSER(a->len, b->len);
    int order = shared ? memcmp(a->data, b->data, shared) : 0;
    return order ? order : AF_ORDER(a->len, b->len);
}
