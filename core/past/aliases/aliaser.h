/* Holds the aliases of one pass over a history, and puts them into single texts.
 *
 * A base has each text once, whatever it is used for. So an alias takes the place of its name in
 * every use that a world keeps by id, also as a cause, an act or a group, or else the commands
 * would not fit the bases. It goes by the form of a text alone, and needs no definition. */
#pragma once

#include "core/past/aliases/aliases.h"
#include "core/past/aliases/search.h"
#include "core/world/world.h"

struct af_aliaser {
    AF_ARRAY(af_alias) aliases;
    af_arena texts;
    af_world *world; /* Has the probes, and the names: each one's id is its place in `aliases`. */
    af_search search;
};

typedef enum {
    AF_TEXT_NAME,
    AF_TEXT_FACT,       /* A name, or a name and an ending. */
    AF_TEXT_PHRASE_KEY, /* It may end in an act's name or a goal's. */
    AF_TEXT_EXPRESSION,
    AF_TEXT_WANT, /* An expression that has to fit into a name. */
    AF_TEXT_KEPT
} af_text_kind;

/* NULL if that name has none. */
const char *af_alias_of(const af_aliaser *aliaser, const char *name);
/* NULL if the text stays as it is. */
const char *af_alias_text(const af_aliaser *aliaser, af_text_kind kind, const char *text,
                          af_arena *arena);
