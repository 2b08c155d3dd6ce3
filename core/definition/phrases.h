/* The phrases that every sentence is made of. The built-in ones are in phrasebook*.c, a file for
 * each topic. A world may replace any by its key; template.h has the syntax. */
#pragma once

#include "affect/v1/world.pb-c.h"
#include "core/base/catalog.h"
#include "core/definition/phrase.h"

/* A world's replacements, sorted by key. They live in its definition's arena. */
typedef struct af_phrases {
    af_phrase *items;
    size_t count;
    const struct af_phrases *language; /* Goes before the built-in ones. May be NULL. */
} af_phrases;

/* What a world's phrases may name, and where they are kept. */
typedef struct {
    af_names *names;
    const af_catalog *acts, *goals; /* NULL: any name will do. */
    af_arena *arena;
} af_phrase_scope;

/* Set `language` first. */
bool af_phrases_compile(af_phrases *phrases, const af_phrase_scope *scope,
                        const AfDefinition *given, af_error *error);
size_t af_built_in_phrase_count(void);
void af_phrases_show_built_in(AfDefinition *shown, af_arena *arena);
/* The forms and features that a world and its language add to the built-in ones. */
const char *af_forms_of(const af_phrases *language, const AfDefinition *given, af_arena *arena);
/* An act's `words` and `routine`. */
bool af_check_act_words(const AfAct *given, const char *forms, af_error *error);

/* The world's, else its language's, else the built-in one, else NULL. */
const char *af_phrase_text(const af_phrases *phrases, const char *key);
/* Only one that the world gives itself. */
const char *af_phrase_given(const af_phrases *phrases, const char *key);
