/* The words in which characters describe themselves. A world may replace any phrase by its
 * key, and a replacement may use only the placeholders of the original. */
#pragma once

#include "affect/v1/world.pb-c.h"
#include "core/base/catalog.h"

typedef struct {
    const char *key, *text;
} af_phrase;

extern const af_phrase af_phrasebook[];
extern const size_t af_phrasebook_size;

/* A world's replacements. They live in its definition's arena. */
typedef struct {
    const char **texts;     /* By place in the phrasebook; NULL if none is replaced. */
    af_catalog acts, goals; /* The words for them. */
} af_phrases;

/* What a world's phrases may name, and where they are kept. */
typedef struct {
    af_names *names;
    const af_catalog *acts, *goals;
    af_arena *arena;
} af_phrase_scope;

bool af_phrases_compile(af_phrases *phrases, const af_phrase_scope *scope,
                        const AfDefinition *given, af_error *error);
void af_phrases_free(af_phrases *phrases);
void af_phrases_show_built_in(AfDefinition *shown, af_arena *arena);

/* The key must be one of the phrasebook's. */
const char *af_phrase_text(const af_phrases *phrases, const char *key);
/* `fillings` are pairs of a placeholder and its text, up to a NULL. They are not scanned again. */
char *af_phrase_expand(const char *text, const char *const *fillings, af_arena *arena);
/* In the world's quotation marks, and escaped as in JSON, so that nothing in it can end the
 * quotation, start a line, or pass for a placeholder or for markup. */
char *af_phrase_quote(const af_phrases *phrases, const char *text, af_arena *arena);
/* Whether it is only letters, digits, hyphens and underscores. */
bool af_is_one_word(const char *text);
