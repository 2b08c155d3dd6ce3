/* The kinds of tie: those that are built in, and a world's own. They go by their text, so a world
 * without ties holds no names for them. Each kind is the inverse of its inverse. */
#pragma once

#include "affect/v1/world.pb-c.h"
#include "proto/wire/arena.h"
#include "proto/wire/error.h"

#define AF_NO_TIE "none"

/* What another is to someone, and how that someone stands toward him for it. */
typedef struct af_tie_kind {
    const char *name;
    const struct af_tie_kind *inverse;
    float attachment, opinion;
    bool is_partner, is_built_in;
} af_tie_kind;

typedef struct {
    af_tie_kind *items; /* Read-only once compiled, as worlds may share them. */
    size_t count;
} af_tie_kinds;

bool af_tie_kinds_compile(af_tie_kinds *kinds, const AfModel *given, af_arena *arena,
                          af_error *error);
/* NULL if there is none of that name. */
const af_tie_kind *af_tie_kind_find(const af_tie_kinds *kinds, const char *name);
/* Fails if these keys tie the character of that name to itself. */
bool af_check_no_own_tie(const AfProfile *keys, const char *name, af_error *error);
/* NULL comes with an error that gives the nearest spelling. */
const af_tie_kind *af_tie_kind_require(const af_tie_kinds *kinds, const char *name,
                                       af_error *error);
