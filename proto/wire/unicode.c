#include "proto/wire/unicode.h"

#include <string.h>
#include <uninorm.h>
#include <unistr.h>

#include "proto/wire/reflect.h"

/* Only a code point above ASCII can change. Its first byte has both top bits set, and its second
 * only the top one. A length on the wire often passes the first test alone. */
bool af_may_need_composing(const void *bytes, size_t size)
{
    const uint8_t *at = bytes, *end = at + size;
    uint64_t found = 0, first, second;
    for (; (size_t)(end - at) > sizeof first; at += sizeof first) {
        memcpy(&first, at, sizeof first);
        memcpy(&second, at + 1, sizeof second);
        found |= first & first << 1 & second & ~(second << 1);
    }
    for (; end - at > 1; at++)
        found |= at[0] & at[0] << 1 & at[1] & ~(at[1] << 1);
    return found & UINT64_C(0x8080808080808080);
}

char *af_compose(af_arena *arena, const char *text)
{
    size_t length = strlen(text), composed_length = 0;
    if (!af_may_need_composing(text, length) || u8_check((const uint8_t *)text, length))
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
    return af_replace_texts(message, compose_unless_cut_short, arena);
}
