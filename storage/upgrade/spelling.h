/* Format 1 keeps each name as it was sent, and format 2 composes it (proto/wire/unicode.h). Where a
 * world has a name in two spellings they become one person. If both are characters, or cannot be
 * joined for another reason, both are kept, and one gets a number: "José (2)". */
#pragma once

#include "core/engine.h"

typedef struct {
    const char *from, *to;
} af_numbered_name;

/* All zeroes to begin with. */
typedef struct {
    AF_ARRAY(af_numbered_name) names;
    af_arena arena;
} af_respelling;

/* What a name becomes. */
char *af_respell(af_respelling *respelling, const char *text);
void af_respelling_free(af_respelling *respelling);

typedef AF_ARRAY(char *) af_texts;

/* Settles what the names of all the worlds become. Appends lines for the log. */
void af_respell_world_names(af_respelling *respelling, const af_texts *names, af_buffer *log);
/* Takes the world, and returns it with composed names, or NULL. `worlds` says what the names of
 * worlds become. Appends a line to `log` for each thing that gets a number, and
 * each value that is dropped. `log` may be NULL. */
af_world *af_world_respell(af_world *world, af_respelling *worlds, af_buffer *log, af_error *error);
/* The same for the tokens, as they are stored. */
void af_tokens_respell(af_reader tokens, af_respelling *worlds, af_buffer *out);
