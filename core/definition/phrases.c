#include "core/definition/phrases.h"

#include <assert.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

#include "proto/wire/limits.h"

/* Phrases nest three deep, so these bound the length of a description. */
enum { PHRASE_BYTES_MAX = 1024, USES_MAX = 2, PLACEHOLDERS_MAX = 8 };
enum { ZERO_WIDTH_NON_JOINER = 0x200c, ZERO_WIDTH_JOINER = 0x200d, APOSTROPHE = 0x2019 };

/* A run of plain text, a placeholder's name, or a brace that stands alone. */
typedef struct {
    enum { PLAIN, PLACEHOLDER, STRAY } kind;
    const char *text;
    size_t size;
} token;

static token next_token(const char **at)
{
    const char *start = *at;
    size_t size = strcspn(start, "{}");
    if (size) {
        *at += size;
        return (token){PLAIN, start, size};
    }
    if (start[1] == *start) {
        *at += 2;
        return (token){PLAIN, start, 1};
    }
    size = strcspn(start + 1, "{}");
    bool is_whole = *start == '{' && start[1 + size] == '}';
    *at += is_whole ? size + 2 : 1;
    return (token){is_whole ? PLACEHOLDER : STRAY, start + 1, size};
}

static bool is_named(token placeholder, const char *name)
{
    return strlen(name) == placeholder.size && !memcmp(name, placeholder.text, placeholder.size);
}

static const af_phrase *find(const char *key)
{
    for (const af_phrase *phrase = af_phrasebook; phrase < af_phrasebook + af_phrasebook_size;
         phrase++)
        if (af_same_keyword(phrase->key, key))
            return phrase;
    return NULL;
}

typedef struct {
    const char *names[PLACEHOLDERS_MAX];
    unsigned uses[PLACEHOLDERS_MAX];
    size_t count;
    af_arena arena;
} placeholders;

static char *name_of(token placeholder, af_arena *arena)
{
    return af_arena_printf(arena, "%.*s", (int)placeholder.size, placeholder.text);
}

static bool use_placeholder(placeholders *allowed, token used, af_error *error)
{
    af_speller speller = {.word = name_of(used, &allowed->arena)};
    const char *choices = "; this phrase takes none";
    for (size_t i = 0; i < allowed->count; i++) {
        if (is_named(used, allowed->names[i]))
            return ++allowed->uses[i] <= USES_MAX ||
                   af_fail(error, AF_CODE_LIMIT, "use {%s} at most %d times in one phrase",
                           speller.word, USES_MAX);
        af_speller_offer(&speller, allowed->names[i]);
        choices =
            af_arena_printf(&allowed->arena, "%s {%s}", i ? choices : "; use", allowed->names[i]);
    }
    return af_fail(error, AF_CODE_INVALID, "unknown placeholder {%s}%s", speller.word,
                   *speller.hint ? speller.hint : choices);
}

static bool check_text(const char *text, const char *original, af_error *error)
{
    if (strlen(text) > PHRASE_BYTES_MAX)
        return af_fail(error, AF_CODE_LIMIT, "the phrase has %zu bytes; use at most %d",
                       strlen(text), PHRASE_BYTES_MAX);
    placeholders allowed = {0};
    while (*original) {
        token next = next_token(&original);
        if (next.kind == PLACEHOLDER)
            allowed.names[allowed.count++] = name_of(next, &allowed.arena);
    }
    bool ok = true;
    while (ok && *text) {
        token next = next_token(&text);
        if (next.kind == STRAY)
            ok = af_fail(error, AF_CODE_INVALID,
                         "a brace has no partner; for a brace as text, write {{ or }}");
        else if (next.kind == PLACEHOLDER)
            ok = use_placeholder(&allowed, next, error);
    }
    af_arena_free(&allowed.arena);
    return ok;
}

static bool refuse_key(const char *key, af_error *error)
{
    af_speller speller = {.word = key};
    for (size_t i = 0; i < af_phrasebook_size; i++)
        af_speller_offer(&speller, af_phrasebook[i].key);
    return af_fail(error, AF_CODE_NOT_FOUND, "unknown phrase \"%s\"%s", key,
                   *speller.hint ? speller.hint : "; `affect describe --phrases` lists them");
}

static bool read_word(af_names *names, const af_catalog *known, af_catalog *words, const char *name,
                      char *text, af_error *error)
{
    if (!af_catalog_require(names, known, name, error) || !check_text(text, "", error))
        return false;
    af_catalog_put(words, af_name_find(names, name), text);
    return true;
}

static bool read_phrase(af_phrases *phrases, const af_phrase_scope *scope, const char *key,
                        char *text, af_error *error)
{
    const char *after_dot = key + strcspn(key, ".") + 1;
    if (!strncasecmp(key, "act.", strlen("act.")))
        return read_word(scope->names, scope->acts, &phrases->acts, after_dot, text, error);
    if (!strncasecmp(key, "goal.", strlen("goal.")))
        return read_word(scope->names, scope->goals, &phrases->goals, after_dot, text, error);
    const af_phrase *original = find(key);
    if (!original)
        return refuse_key(key, error);
    if (!phrases->texts)
        phrases->texts = af_arena_alloc(scope->arena, af_phrasebook_size * sizeof text);
    phrases->texts[original - af_phrasebook] = text;
    return check_text(text, original->text, error);
}

bool af_phrases_compile(af_phrases *phrases, const af_phrase_scope *scope,
                        const AfDefinition *given, af_error *error)
{
    for (size_t i = 0; i < given->n_phrases; i++)
        if (!read_phrase(phrases, scope, given->phrases[i]->key,
                         af_arena_text(scope->arena, given->phrases[i]->value), error))
            return af_within_key(error, "phrases", given->phrases[i]->key);
    return true;
}

void af_phrases_free(af_phrases *phrases)
{
    af_catalog_free(&phrases->acts);
    af_catalog_free(&phrases->goals);
}

void af_phrases_show_built_in(AfDefinition *shown, af_arena *arena)
{
    for (size_t i = 0; i < af_phrasebook_size; i++) {
        AfDefinition__PhrasesEntry *entry = AF_NEW(arena, definition__phrases_entry);
        entry->key = (char *)af_phrasebook[i].key;
        entry->value = (char *)af_phrasebook[i].text;
        AF_APPEND(arena, shown, phrases) = entry;
    }
}

static char *finish(af_buffer *text, af_arena *arena)
{
    af_buffer_append(text, "", 1);
    char *kept = af_arena_text(arena, (char *)text->bytes);
    af_buffer_free(text);
    return kept;
}

char *af_phrase_expand(const char *text, const char *const *fillings, af_arena *arena)
{
    af_buffer filled = {0};
    while (*text) {
        token next = next_token(&text);
        if (next.kind == PLAIN)
            af_buffer_append(&filled, next.text, next.size);
        for (const char *const *pair = fillings; next.kind == PLACEHOLDER && *pair; pair += 2)
            if (is_named(next, pair[0]))
                af_buffer_printf(&filled, "%s", pair[1]);
    }
    return finish(&filled, arena);
}

const char *af_phrase_text(const af_phrases *phrases, const char *key)
{
    const af_phrase *original = find(key);
    assert(original);
    const char *replaced = phrases->texts ? phrases->texts[original - af_phrasebook] : NULL;
    return replaced ? replaced : original->text;
}

static bool needs_escape(ucs4_t character)
{
    if (character == '\'' || character == APOSTROPHE || character == ZERO_WIDTH_JOINER ||
        character == ZERO_WIDTH_NON_JOINER)
        return false; /* Real names are spelt with these. */
    return (character < 0x80 && strchr("{}<>[]`", (int)character)) ||
           uc_is_property_quotation_mark(character) ||
           uc_is_general_category_withtable(character, UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf |
                                                           UC_CATEGORY_MASK_Zl |
                                                           UC_CATEGORY_MASK_Zp);
}

static void append_escape(af_buffer *text, ucs4_t character)
{
    uint16_t units[2];
    int count = u16_uctomb(units, character, AF_COUNT(units));
    for (int i = 0; i < count; i++)
        af_buffer_printf(text, "\\u%04x", units[i]);
}

char *af_phrase_quote(const af_phrases *phrases, const char *text, af_arena *arena)
{
    af_buffer safe = {0};
    ucs4_t character;
    for (const uint8_t *at = (const uint8_t *)text, *end; (end = u8_next(&character, at));
         at = end) {
        if (character == '"' || character == '\\' || character == '\n')
            af_buffer_printf(&safe, "\\%c", character == '\n' ? 'n' : (int)character);
        else if (needs_escape(character))
            append_escape(&safe, character);
        else
            af_buffer_append(&safe, at, (size_t)(end - at));
    }
    return af_phrase_expand(af_phrase_text(phrases, "quoted"),
                            (const char *[]){"text", finish(&safe, arena), NULL}, arena);
}

bool af_is_one_word(const char *text)
{
    ucs4_t character;
    for (const uint8_t *at = (const uint8_t *)text; (at = u8_next(&character, at));)
        if (character != '-' && character != '_' &&
            !uc_is_general_category_withtable(character, UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M |
                                                             UC_CATEGORY_MASK_N))
            return false;
    return true;
}
