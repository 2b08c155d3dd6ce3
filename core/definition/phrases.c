#include "core/definition/phrases.h"

#include <pthread.h>

#include "core/definition/phrasebook.h"
#include "core/definition/template.h"

#define DEED_PLACEHOLDERS "actor target with at details"
#define ROUTINE_PLACEHOLDERS "actor target"

static const af_phrase *const topics[] = {af_grammar_phrases, af_why_phrases, af_phrasebook,
                                          af_history_phrases};

/* Keys that end in a name of the world's. */
static const struct {
    const char *prefix, *placeholders;
    enum { ANYTHING, AN_ACT, A_GOAL } names;
} families[] = {
    {"act.", "", AN_ACT},
    {"deed.", DEED_PLACEHOLDERS, AN_ACT},
    {"routine.", ROUTINE_PLACEHOLDERS, AN_ACT},
    {"goal.", "", A_GOAL},
    {"kin.", "name", ANYTHING},
    {"name.", "", ANYTHING},
    {"label.", "", ANYTHING},
};

static int by_key(const void *a, const void *b)
{
    return strcmp(((const af_phrase *)a)->key, ((const af_phrase *)b)->key);
}

/* Sorted once, and never changed after that. */
static AF_ARRAY(af_phrase) built_in;

static void sort_built_in(void)
{
    for (size_t i = 0; i < AF_COUNT(topics); i++)
        for (const af_phrase *phrase = topics[i]; phrase->key; phrase++)
            AF_PUSH(&built_in) = *phrase;
    AF_SORT(&built_in, by_key);
}

static const af_phrase *find(const af_phrase *items, size_t count, const char *key)
{
    return count ? bsearch(&(af_phrase){.key = key}, items, count, sizeof *items, by_key) : NULL;
}

size_t af_built_in_phrase_count(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, sort_built_in);
    return built_in.count;
}

static const af_phrase *find_built_in(const char *key)
{
    size_t count = af_built_in_phrase_count();
    return find(built_in.items, count, key);
}

const char *af_phrase_given(const af_phrases *phrases, const char *key)
{
    const af_phrase *found = find(phrases->items, phrases->count, key);
    return found ? found->text : NULL;
}

const char *af_phrase_text(const af_phrases *phrases, const char *key)
{
    for (const char *text; phrases; phrases = phrases->language)
        if ((text = af_phrase_given(phrases, key)))
            return text;
    const af_phrase *original = find_built_in(key);
    return original ? original->text : NULL;
}

/* A key may be written as any keyword may. */
static const af_phrase *original_of(const char *key)
{
    const af_phrase *exact = find_built_in(key);
    if (exact)
        return exact;
    AF_EACH (phrase, &built_in)
        if (af_same_keyword(phrase->key, key))
            return phrase;
    return NULL;
}

static bool refuse_key(const char *key, af_error *error)
{
    af_speller speller = {.word = key};
    AF_EACH (phrase, &built_in)
        af_speller_offer(&speller, phrase->key);
    return af_fail(error, AF_CODE_NOT_FOUND, "unknown phrase \"%s\"%s", key,
                   *speller.hint ? speller.hint : "; `affect describe --phrases` lists them");
}

/* Where no placeholder can be missing, a bracket is only a bracket. */
static const char *with_plain_brackets(const char *text, af_arena *arena)
{
    af_buffer plain = {0};
    for (const char *at = text; *at; at++) {
        bool is_escaped = at > text && at[-1] == '{' && at[1] == '}';
        af_buffer_printf(&plain, strchr("[]", *at) && !is_escaped ? "{%c}" : "%c", *at);
    }
    text = af_arena_text(arena, plain.size ? (char *)plain.bytes : "");
    af_buffer_free(&plain);
    return text;
}

static bool read_replacement(af_phrase *phrase, const af_phrase *original, const char *forms,
                             af_arena *arena, af_error *error)
{
    af_buffer placeholders = {0};
    af_template_placeholders(original->text, &placeholders);
    af_buffer_printf(&placeholders, "%s", original->also ? original->also : "");
    phrase->key = original->key;
    if (!strchr(original->text, '[') && strpbrk(phrase->text, "[]"))
        phrase->text = with_plain_brackets(phrase->text, arena);
    bool ok = af_template_check(phrase->text, (char *)placeholders.bytes, forms, error);
    af_buffer_free(&placeholders);
    return ok;
}

static bool read_phrase(af_phrase *phrase, const af_phrase_scope *scope, const char *forms,
                        af_error *error)
{
    const af_phrase *original = original_of(phrase->key);
    if (original)
        return read_replacement(phrase, original, forms, scope->arena, error);
    for (size_t i = 0; i < AF_COUNT(families); i++) {
        size_t size = strlen(families[i].prefix);
        if (strncasecmp(phrase->key, families[i].prefix, size) != 0)
            continue;
        const char *name = phrase->key + size;
        const af_catalog *known = families[i].names == AN_ACT   ? scope->acts
                                  : families[i].names == A_GOAL ? scope->goals
                                                                : NULL;
        phrase->key = af_arena_printf(scope->arena, "%s%s", families[i].prefix, name);
        if (!*families[i].placeholders)
            phrase->text = with_plain_brackets(phrase->text, scope->arena);
        return (!known || af_catalog_require(scope->names, known, name, error)) &&
               af_template_check(phrase->text, families[i].placeholders, forms, error);
    }
    return refuse_key(phrase->key, error);
}

const char *af_forms_of(const af_phrases *language, const AfDefinition *given, af_arena *arena)
{
    const char *forms = af_phrase_text(language, "forms");
    for (size_t i = 0; i < given->n_phrases; i++)
        if (af_same_keyword(given->phrases[i]->key, "forms"))
            forms = af_arena_printf(arena, "%s %s", forms, given->phrases[i]->value);
    return forms;
}

bool af_phrases_compile(af_phrases *phrases, const af_phrase_scope *scope,
                        const AfDefinition *given, af_error *error)
{
    if (!given->n_phrases)
        return true;
    const char *forms = af_forms_of(phrases->language, given, scope->arena);
    AF_NEW_ARRAY(scope->arena, phrases->items, given->n_phrases);
    for (size_t i = 0; i < given->n_phrases; i++) {
        af_phrase *phrase = &phrases->items[phrases->count++];
        phrase->key = given->phrases[i]->key;
        phrase->text = af_arena_text(scope->arena, given->phrases[i]->value);
        if (!read_phrase(phrase, scope, forms, error))
            return af_within_key(error, "phrases", given->phrases[i]->key);
    }
    AF_SORT(phrases, by_key);
    return true;
}

void af_phrases_show_built_in(AfDefinition *shown, af_arena *arena)
{
    for (size_t i = 0; i < AF_COUNT(topics); i++) {
        for (const af_phrase *phrase = topics[i]; phrase->key; phrase++) {
            AfDefinition__PhrasesEntry *entry = AF_NEW(arena, definition__phrases_entry);
            entry->key = (char *)phrase->key;
            entry->value = (char *)phrase->text;
            AF_APPEND(arena, shown, phrases) = entry;
        }
    }
}

bool af_check_act_words(const AfAct *given, const char *forms, af_error *error)
{
    if (!af_template_check(given->words, DEED_PLACEHOLDERS, forms, error))
        return af_within(error, "words");
    return af_template_check(given->routine, ROUTINE_PLACEHOLDERS, forms, error) ||
           af_within(error, "routine");
}
