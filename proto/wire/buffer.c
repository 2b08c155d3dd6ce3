#include "proto/wire/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COPIED_BYTES_MAX = 4096 };

static void *or_abort(void *memory, size_t size)
{
    if (!memory) {
        fprintf(stderr, "out of memory: could not allocate %zu bytes\n", size);
        abort();
    }
    return memory;
}

void *af_alloc(size_t size)
{
    return or_abort(calloc(1, AF_GREATER(size, 1)), size);
}

void *af_alloc_aligned(size_t size, size_t alignment)
{
    size = (size + alignment - 1) / alignment * alignment;
    return memset(or_abort(aligned_alloc(alignment, size), size), 0, size);
}

void *af_realloc(void *memory, size_t size)
{
    size = AF_GREATER(size, 1);
    return or_abort(memory ? realloc(memory, size) : malloc(size), size);
}

/* Allocators have a fast path for malloc and free, and none for realloc. */
void *af_enlarge(void *memory, size_t kept, size_t size)
{
    if (!memory || kept > COPIED_BYTES_MAX)
        return af_realloc(memory, size);
    void *larger = memcpy(af_realloc(NULL, size), memory, kept);
    free(memory);
    return larger;
}

void *af_copy(const void *bytes, size_t size)
{
    void *copy = af_realloc(NULL, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *af_copy_text(const char *text)
{
    return af_copy(text, strlen(text) + 1);
}

void *af_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    size_t had = *capacity;
    *capacity = AF_GREATER(needed, had + had / 2 + 4);
    return af_enlarge(items, had * item_size, *capacity * item_size);
}

uint8_t *af_buffer_reserve(af_buffer *buffer, size_t size)
{
    buffer->bytes = af_grow(buffer->bytes, &buffer->capacity, buffer->size + size, 1);
    return buffer->bytes + buffer->size;
}

void af_buffer_append(af_buffer *buffer, const void *bytes, size_t size)
{
    if (size)
        memcpy(af_buffer_reserve(buffer, size), bytes, size);
    buffer->size += size;
}

void af_buffer_pack(af_buffer *buffer, const ProtobufCMessage *message)
{
    uint8_t *place = af_buffer_reserve(buffer, protobuf_c_message_get_packed_size(message));
    buffer->size += protobuf_c_message_pack(message, place);
}

void af_buffer_printf(af_buffer *buffer, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    vsnprintf((char *)af_buffer_reserve(buffer, size + 1), size + 1, format, again);
    buffer->size += size;
    va_end(again);
    va_end(arguments);
}

void af_buffer_consume(af_buffer *buffer, size_t size)
{
    buffer->size -= size;
    if (size && buffer->size)
        memmove(buffer->bytes, buffer->bytes + size, buffer->size);
}

void af_buffer_free(af_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (af_buffer){0};
}
