/* An error says what to fix. A function that can fail returns false and fills an af_error. */
#pragma once

#include "affect/v1/affect.pb-c.h"
#include "proto/wire/arena.h"

typedef struct {
    AfCode code;
    uint32_t position; /* The byte at fault in an expression, from 1; else 0. */
    char text[512];
    uint32_t path_size;
    char path[1024]; /* Segments from the outside in, each ended by a NUL. */
} af_error;

void af_error_set(af_error *error, AfCode code, const char *format, ...) AF_PRINTF(3, 4);
void af_error_prepend(af_error *error, const char *format, ...) AF_PRINTF(2, 3);
/* Takes the outermost segment off the path. */
void af_error_descend(af_error *error);

/* Both yield false, for `return af_fail(error, AF_CODE_INVALID, "...")`. Each caller on the way
 * out adds the field that it was reading: `return af_within(error, "%s", key)`. */
#define af_fail(...) (af_error_set(__VA_ARGS__), false)
#define af_within(...) (af_error_prepend(__VA_ARGS__), false)
/* The two at once: af_fail_at(error, "count", AF_CODE_INVALID, "..."). */
#define af_fail_at(error, field, ...)                                                              \
    (af_error_set(error, __VA_ARGS__), af_within(error, "%s", field))
/* Within one key of a map. */
#define af_within_key(error, field, key)                                                           \
    (af_error_prepend(error, "%s", key), af_within(error, "%s", field))

/* Fails, within `field`, unless low <= value <= high. */
bool af_check_range(const char *field, double value, double low, double high, af_error *error);

AfError *af_error_to_message(const af_error *error, af_arena *arena);
void af_error_from_message(af_error *error, const AfError *message);
