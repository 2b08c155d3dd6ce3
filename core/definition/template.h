/* The syntax of a phrase. docs/reference/design/words.md explains it; core/read/voice.h fills
 * phrases in.
 *
 *   {target}  {target's}  {target:dative}   a placeholder, perhaps in some form
 *   [A|B]                                   the first whose placeholders all have a value
 *   {actor?me=habe|plural=haben|hat}        the first whose test holds for that placeholder
 *   {=feminine}                             gives this phrase a feature that others can test */
#pragma once

#include <string.h>

#include "proto/wire/error.h"

typedef struct {
    const char *at, *end;
} af_stretch;

typedef enum {
    AF_PIECE_TEXT,
    AF_PIECE_PLACEHOLDER, /* `body` is its form, if it has one. */
    AF_PIECE_OPTION,
    AF_PIECE_CHOICE,
    AF_PIECE_MARK,
    AF_PIECE_STRAY, /* A brace or a bracket without a partner. */
} af_piece_kind;

typedef struct {
    af_piece_kind kind;
    af_stretch name, body;
} af_piece;

static inline af_stretch af_stretch_of(const char *text)
{
    return (af_stretch){text, text + strlen(text)};
}

static inline size_t af_stretch_size(af_stretch stretch)
{
    return (size_t)(stretch.end - stretch.at);
}

static inline bool af_stretch_is(af_stretch stretch, const char *text)
{
    size_t size = af_stretch_size(stretch);
    return !strncmp(text, stretch.at, size) && !text[size];
}

/* Each takes the next from the front of `rest`, and is false if there is none. */
bool af_next_piece(af_stretch *rest, af_piece *piece);
/* A part ends at a separator outside all braces and brackets, and may be empty. */
bool af_next_part(af_stretch *rest, char separator, af_stretch *part);
/* Takes the test from the front of a choice's branch. Empty if it has none. */
af_stretch af_take_test(af_stretch *branch);

/* `words` are separated by spaces. */
bool af_has_word(const char *words, af_stretch word);
bool af_template_uses(const char *text, const char *placeholder);
/* Appends the names of its placeholders, each once and with a space after it. */
void af_template_placeholders(const char *text, af_buffer *words);
/* `placeholders` are those that it may use; `forms` are the world's own forms and features. */
bool af_template_check(const char *text, const char *placeholders, const char *forms,
                       af_error *error);
