#include "proto/wire/unicode.h"

#include <string.h>
#include <uninorm.h>
#include <unistr.h>

#include "proto/wire/reflect.h"
#include "proto/wire/unpack.h"

static bool is_ascii(const char *text)
{
    while ((signed char)*text > 0)
        text++;
    return !*text;
}

char *af_compose(af_arena *arena, const char *text)
{
    size_t length = strlen(text), composed_length = 0;
    if (is_ascii(text) || u8_check((const uint8_t *)text, length))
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
