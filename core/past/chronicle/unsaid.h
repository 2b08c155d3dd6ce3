/* The names that a history must not show, because they have been erased since. */
#pragma once

#include "proto/wire/arena.h"

typedef struct {
    char **names; /* Sorted. */
    size_t count;
} af_unsaid;

/* Copies them. */
af_unsaid af_unsaid_make(char *const *names, size_t count, af_arena *arena);
bool af_is_unsaid(const af_unsaid *unsaid, const char *name);
/* The same for what is not a person's name. It may be a fact of one, such as "p1.health". */
bool af_holds_unsaid(const af_unsaid *unsaid, const char *text);
