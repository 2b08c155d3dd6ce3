#include "proto/wire/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES_MIN = 1 << 10,
    BLOCK_BYTES_MAX = 1 << 20,
    /* A crafted message can decode to 90 times its size; honest large ones stay far below. */
    UNPACK_FACTOR = 40,
    UNPACK_SLACK_BYTES = 8 << 20,
};

struct af_arena_block {
    struct af_arena_block *older;
    size_t size;
    uint8_t bytes[];
};

static void add_block(af_arena *arena, size_t needed)
{
    size_t size =
        arena->blocks ? AF_LESSER(2 * arena->blocks->size, BLOCK_BYTES_MAX) : BLOCK_BYTES_MIN;
    size = AF_GREATER(size, needed);
    struct af_arena_block *block = af_realloc(NULL, sizeof *block + size);
    block->older = arena->blocks;
    block->size = size;
    *arena = (af_arena){block, block->bytes, size};
}

static inline void *take(af_arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->room)
        add_block(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

void *af_arena_alloc(af_arena *arena, size_t size)
{
    return memset(take(arena, size), 0, size);
}

void *af_arena_take(af_arena *arena, size_t size)
{
    return take(arena, size);
}

void *af_arena_copy(af_arena *arena, const void *bytes, size_t size)
{
    void *copy = take(arena, size);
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
    char *text = take(arena, size);
    vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}

void *af_arena_message(af_arena *arena, const ProtobufCMessageDescriptor *type)
{
    void *message = take(arena, type->sizeof_message);
    protobuf_c_message_init(type, message);
    return message;
}

/* The capacity is the next power of two, so it need not be kept. */
void *af_arena_grow(af_arena *arena, void *items, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return items;
    void *larger = take(arena, AF_GREATER(2 * count, 1) * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}

typedef struct {
    af_arena *arena;
    size_t budget;
} unpacking;

/* Each allocation follows its size: protobuf-c keeps no other trace of a string's length. */
static void *unpack_alloc(void *context, size_t size)
{
    unpacking *state = context;
    if (size + sizeof size > state->budget)
        return NULL;
    state->budget -= size + sizeof size;
    size_t *header = take(state->arena, size + sizeof size);
    *header = size;
    return header + 1;
}

static void unpack_free(void *context, void *memory)
{
    (void)context;
    (void)memory;
}

static void *unpack(unpacking state, const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                    size_t size)
{
    ProtobufCAllocator allocator = {unpack_alloc, unpack_free, &state};
    return protobuf_c_message_unpack(type, &allocator, size, bytes);
}

void *af_arena_unpack(af_arena *arena, const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                      size_t size)
{
    return unpack((unpacking){arena, size * UNPACK_FACTOR + UNPACK_SLACK_BYTES}, type, bytes, size);
}

void *af_arena_unpack_trusted(af_arena *arena, const ProtobufCMessageDescriptor *type,
                              const uint8_t *bytes, size_t size)
{
    return unpack((unpacking){arena, SIZE_MAX}, type, bytes, size);
}

size_t af_unpacked_length(const char *text)
{
    return text == protobuf_c_empty_string ? 0 : ((const size_t *)(const void *)text)[-1] - 1;
}

char *af_unpacked_text(af_arena *arena, const void *bytes, size_t length)
{
    size_t *header = af_arena_alloc(arena, sizeof *header + length + 1);
    *header = length + 1;
    return memcpy(header + 1, bytes, length);
}

void *af_arena_clone(af_arena *arena, const ProtobufCMessage *message)
{
    af_buffer packed = {0};
    af_buffer_pack(&packed, message);
    void *clone = af_arena_unpack_trusted(arena, message->descriptor, packed.bytes, packed.size);
    af_buffer_free(&packed);
    return clone;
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
