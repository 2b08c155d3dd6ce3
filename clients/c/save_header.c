#include "clients/c/save_header.h"

#include <string.h>
#include <unistr.h>

#include "proto/wire/limits.h"

#define MAGIC "AFFSAVE\x1a"

enum { MAGIC_BYTES = 8, LENGTH_AT = 12, NAME_AT = 16 };

static size_t name_length(const uint8_t *save)
{
    const uint8_t *at = save + LENGTH_AT;
    return at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

static bool check(const uint8_t *save, size_t size, af_error *error)
{
    if (!size || memcmp(save, MAGIC, AF_LESSER(size, MAGIC_BYTES)) != 0)
        return af_fail(error, AF_CODE_INVALID, "this is no save of a world");
    size_t length = size < NAME_AT ? 1 : name_length(save);
    if (length <= AF_NAME_BYTES_MAX && size < NAME_AT + length)
        return af_fail(error, AF_CODE_INVALID, "the save is cut short: it has only %zu bytes",
                       size);
    if (!length || length > AF_NAME_BYTES_MAX || memchr(save + NAME_AT, 0, length) ||
        u8_check(save + NAME_AT, length))
        return af_fail(error, AF_CODE_INVALID, "the save is damaged: it names no world");
    return true;
}

char *af_saved_world(const uint8_t *save, size_t size, af_error *error)
{
    if (!check(save, size, error))
        return NULL;
    return memcpy(af_alloc(name_length(save) + 1), save + NAME_AT, name_length(save));
}
