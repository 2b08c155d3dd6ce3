/* A story's `for_any`: named ranges, and the variants of the story that try them. */
#pragma once

#include "proto/forms/tree.h"

enum {
    AF_RANGES_MAX = 8,
    AF_RANGE_POINTS_MAX = 9,
    AF_VARIANTS_MAX = 1 << AF_RANGES_MAX, /* So that all ends are always tried together. */
};

/* Stands for the variant with each value in the middle of its range. */
#define AF_MIDDLE_VARIANT SIZE_MAX

typedef struct {
    const af_node *document; /* With a value in place of each $name. */
    const char *values;      /* "health = 25, fear = 0.5"; NULL if it has no ranges. */
    size_t count;            /* Of all the story's variants. */
} af_variant;

/* Variant `index`, from 0. A story with no `for_any` is its own only variant. */
bool af_variant_make(af_arena *arena, const af_node *document, size_t index, af_variant *variant,
                     af_mistake *mistake);
