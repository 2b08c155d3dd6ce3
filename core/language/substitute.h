/* Rewrites the text of an expression when a person is renamed or erased. It works on tokens, so
 * the text need not parse, and all but that name stays as it was written. */
#pragma once

#include "core/world/world.h"

/* Stands in a definition's expressions for whoever has been erased. */
#define AF_ERASED "(erased)"

/* The text with `replacement` wherever `name` is a person: as an argument, or as the owner of a
 * fact of every name. NULL if it is nowhere. */
char *af_expression_substitute(const af_world *world, const char *text, const char *name,
                               const char *replacement, af_arena *arena);

/* An argument, a fact, or the owner of a fact. */
typedef struct {
    const char *name;
    const char *fact; /* For an owner: the whole of it, whether or not it is declared. */
    bool is_person;   /* For an argument: its probe takes one there. */
} af_mention;

/* Gives what is to stand in its place, or NULL. */
typedef const char *af_respeller(const void *context, const af_mention *mention);
/* NULL if nothing has changed. */
char *af_expression_respell(const af_world *world, const char *text, af_respeller *respell,
                            const void *context, af_arena *arena);
