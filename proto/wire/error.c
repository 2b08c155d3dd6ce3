#include "proto/wire/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistr.h>

/* Text that was cut short may end inside a character, which other languages refuse to decode. */
static size_t format_whole(char *text, size_t capacity, const char *format, va_list arguments)
{
    vsnprintf(text, capacity, format, arguments);
    size_t length = strlen(text);
    for (char *bad; (bad = (char *)u8_check((uint8_t *)text, length));)
        *bad = '?';
    return length;
}

void af_error_set(af_error *error, AfCode code, const char *format, ...)
{
    char text[sizeof error->text]; /* The arguments may include the old text. */
    va_list arguments;
    va_start(arguments, format);
    size_t length = format_whole(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(error->text, text, length + 1);
    error->code = code;
    error->position = error->path_size = 0;
}

void af_error_prepend(af_error *error, const char *format, ...)
{
    char segment[256];
    va_list arguments;
    va_start(arguments, format);
    size_t size = format_whole(segment, sizeof segment, format, arguments) + 1;
    va_end(arguments);
    if (error->path_size + size > sizeof error->path)
        error->path_size = 0; /* The outer part of a path is still a true one. */
    memmove(error->path + size, error->path, error->path_size);
    memcpy(error->path, segment, size);
    error->path_size += size;
}

void af_error_descend(af_error *error)
{
    size_t outermost = error->path_size ? strlen(error->path) + 1 : 0;
    error->path_size -= outermost;
    memmove(error->path, error->path + outermost, error->path_size);
}

bool af_check_range(const char *field, double value, double low, double high, af_error *error)
{
    if (value >= low && value <= high)
        return true;
    af_error_set(error, AF_CODE_INVALID, "%s is %g; use %g to %g", field, value, low, high);
    return af_within(error, "%s", field);
}

AfError *af_error_to_message(const af_error *error, af_arena *arena)
{
    AfError *message = AF_NEW(arena, error);
    message->code = error->code;
    message->message = af_arena_text(arena, error->text);
    message->position = error->position;
    for (size_t at = 0; at < error->path_size; at += strlen(error->path + at) + 1)
        AF_APPEND(arena, message, path) = af_arena_text(arena, error->path + at);
    return message;
}

void af_error_from_message(af_error *error, const AfError *message)
{
    af_error_set(error, message->code, "%s", message->message);
    error->position = message->position;
    for (size_t i = message->n_path; i-- > 0;)
        af_error_prepend(error, "%s", message->path[i]);
}
