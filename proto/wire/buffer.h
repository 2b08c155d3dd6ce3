/* Heap memory and growing arrays. Running out of memory aborts: the journal holds all that was
 * acknowledged, so a restart loses nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "affect/linkage.h"

#define AF_COUNT(array) (sizeof(array) / sizeof *(array))
#define AF_LESSER(a, b) ((a) < (b) ? (a) : (b))
#define AF_GREATER(a, b) ((a) > (b) ? (a) : (b))
#define AF_ORDER(a, b) (((a) > (b)) - ((a) < (b))) /* For comparison functions. */

/* Zeroed. None of these returns NULL. */
void *af_alloc(size_t size) AF_ATTRIBUTES(malloc, returns_nonnull);
void *af_alloc_aligned(size_t size, size_t alignment) AF_ATTRIBUTES(malloc, returns_nonnull);
void *af_realloc(void *memory, size_t size) AF_ATTRIBUTES(returns_nonnull);
/* Moves the first `kept` bytes to a place of that size. */
void *af_enlarge(void *memory, size_t kept, size_t size) AF_ATTRIBUTES(returns_nonnull);
void *af_copy(const void *bytes, size_t size) AF_ATTRIBUTES(malloc, returns_nonnull);
char *af_copy_text(const char *text) AF_ATTRIBUTES(malloc, returns_nonnull);

/* A growing array; all zeroes is an empty one. Release it with free(array.items). */
#define AF_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    } /* NOLINT: a type */

void *af_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
    AF_ATTRIBUTES(returns_nonnull);

/* Appends a slot and yields it, to assign to: AF_PUSH(&ids) = id; */
#define AF_PUSH(array)                                                                             \
    (*((array)->items = af_grow((array)->items, &(array)->capacity, (array)->count + 1,            \
                                sizeof *(array)->items),                                           \
       &(array)->items[(array)->count++]))

#define AF_EACH(item, array)                                                                       \
    for (__typeof__(*(array)->items) *item = (array)->items; /* NOLINT: declares it */             \
         (item) && (item) < (array)->items + (array)->count; (item)++)

#define AF_SORT(array, compare)                                                                    \
    ((array)->count ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare)       \
                    : (void)0)

/* Growing bytes; all zeroes is empty. */
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
} af_buffer;

/* Makes room for `size` more bytes and returns their place, without counting them. */
uint8_t *af_buffer_reserve(af_buffer *buffer, size_t size);
void af_buffer_append(af_buffer *buffer, const void *bytes, size_t size);
void af_buffer_pack(af_buffer *buffer, const ProtobufCMessage *message);
/* Leaves a NUL after the text, uncounted. */
void af_buffer_printf(af_buffer *buffer, const char *format, ...) AF_PRINTF(2, 3);
/* Removes the first `size` bytes. */
void af_buffer_consume(af_buffer *buffer, size_t size);
/* Leaves it empty and usable. */
void af_buffer_free(af_buffer *buffer);
