#include "proto/wire/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "proto/wire/bump.h"

enum { BLOCK_BYTES_MIN = 1 << 10, BLOCK_BYTES_MAX = 1 << 20 };

struct af_arena_block {
    struct af_arena_block *older;
    size_t size;
    uint8_t bytes[];
};

void af_arena_add_block(af_arena *arena, size_t needed)
{
    size_t size =
        arena->blocks ? AF_LESSER(2 * arena->blocks->size, BLOCK_BYTES_MAX) : BLOCK_BYTES_MIN;
    size = AF_GREATER(size, needed);
    struct af_arena_block *block = af_realloc(NULL, sizeof *block + size);
    block->older = arena->blocks;
    block->size = size;
    *arena = (af_arena){block, block->bytes, size};
}

void *af_arena_alloc(af_arena *arena, size_t size)
{
    return memset(af_bump(arena, size), 0, size);
}

void *af_arena_take(af_arena *arena, size_t size)
{
    return af_bump(arena, size);
}

void *af_arena_copy(af_arena *arena, const void *bytes, size_t size)
{
    void *copy = af_bump(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *af_arena_text(af_arena *arena, const char *text)
{
    return af_arena_copy(arena, text, strlen(text) + 1);
}

char *af_arena_printf(af_arena *arena, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = af_bump(arena, size);
    vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}

void *af_arena_message(af_arena *arena, const ProtobufCMessageDescriptor *type)
{
    void *message = af_bump(arena, type->sizeof_message);
    protobuf_c_message_init(type, message);
    return message;
}

/* The capacity is the next power of two, so it need not be kept. */
void *af_arena_grow(af_arena *arena, void *items, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return items;
    void *larger = af_bump(arena, AF_GREATER(2 * count, 1) * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}

void af_arena_reset(af_arena *arena)
{
    struct af_arena_block *kept = arena->blocks;
    if (!kept || kept->size > BLOCK_BYTES_MAX) {
        af_arena_free(arena);
        return;
    }
    arena->blocks = kept->older;
    af_arena_free(arena);
    kept->older = NULL;
    *arena = (af_arena){kept, kept->bytes, kept->size};
}

void af_arena_free(af_arena *arena)
{
    for (struct af_arena_block *block = arena->blocks, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (af_arena){0};
}
