/* Memory that is released all at once: a decoded request, a reply being built, a parsed file. */
#pragma once

#include "proto/wire/buffer.h"

/* All zeroes is an empty arena. */
typedef struct {
    struct af_arena_block *blocks;
    uint8_t *next;
    size_t room;
} af_arena;

/* Zeroed and aligned to 8 bytes. */
void *af_arena_alloc(af_arena *arena, size_t size) AF_ATTRIBUTES(returns_nonnull);
/* The same, not zeroed. */
void *af_arena_take(af_arena *arena, size_t size) AF_ATTRIBUTES(returns_nonnull);
void *af_arena_copy(af_arena *arena, const void *bytes, size_t size);
char *af_arena_text(af_arena *arena, const char *text);
char *af_arena_printf(af_arena *arena, const char *format, ...) AF_PRINTF(2, 3);

/* An empty message of that type. */
void *af_arena_message(af_arena *arena, const ProtobufCMessageDescriptor *type);
#define AF_NEW(arena, name) af_arena_message(arena, &af_##name##__descriptor)
#define AF_NEW_ARRAY(arena, array, count)                                                          \
    ((array) = af_arena_alloc(arena, (count) * sizeof *(array)))

/* Appends to a repeated field that only this macro has filled: AF_APPEND(arena, list, names) = x;
 */
void *af_arena_grow(af_arena *arena, void *items, size_t count, size_t item_size);
#define AF_APPEND(arena, message, field)                                                           \
    (*((message)->field =                                                                          \
           af_arena_grow(arena, (message)->field, (message)->n_##field, sizeof *(message)->field), \
       &(message)->field[(message)->n_##field++]))

/* NULL if the bytes are no such message, or would take out of all proportion to their size. */
void *af_arena_unpack(af_arena *arena, const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                      size_t size);
/* For bytes that we encoded ourselves: no limit on memory. */
void *af_arena_unpack_trusted(af_arena *arena, const ProtobufCMessageDescriptor *type,
                              const uint8_t *bytes, size_t size);
/* The length on the wire of a string from af_arena_unpack; more than strlen if it holds a NUL. */
size_t af_unpacked_length(const char *text);
/* A string of those bytes, as af_arena_unpack would make it. */
char *af_unpacked_text(af_arena *arena, const void *bytes, size_t length);
/* A deep copy. */
void *af_arena_clone(af_arena *arena, const ProtobufCMessage *message);

/* Empties it, and keeps some memory for the next use. */
void af_arena_reset(af_arena *arena);
void af_arena_free(af_arena *arena);
