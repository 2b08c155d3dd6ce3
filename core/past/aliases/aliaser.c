#include "core/past/aliases/aliaser.h"

#include <assert.h>
#include <string.h>

#include "core/commands/compile/lifecycle.h"
#include "core/language/scanner.h"
#include "core/language/substitute.h"

enum { COUNT_DIGITS_MAX = 8, SHORT_KEY_BYTES_MAX = 127 };

/* It is short, since it may stand in a goal's want, and it owes nothing to the name. */
char *af_alias_make(uint64_t number, af_arena *arena)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    char alias[] = "_00000000000";
    for (char *at = alias + 1; number; number /= sizeof digits - 1)
        *at++ = digits[number % (sizeof digits - 1)];
    return af_arena_text(arena, alias);
}

/* An expression escapes a name's quotes and backslashes, so the longest run without any is sought.
 */
static void seek_name(af_search *search, const char *name)
{
    const char *best = name;
    size_t most = 1;
    for (const char *at = name; *at; at++) {
        size_t length = strcspn(at, "\"'\\");
        best = length > most ? at : best;
        most = AF_GREATER(most, length);
    }
    af_search_add(search, best, most);
}

/* `extra: {count: 12}` makes extra7 without spelling it. So each key that could have made the name
 * is sought too, as a map's entry encodes it. */
static void seek_stems(af_search *search, const char *name)
{
    size_t end = strlen(name);
    for (size_t length = end - 1;
         length && end - length <= COUNT_DIGITS_MAX && af_is_digit(name[length]); length--) {
        uint8_t entry[AF_NAME_BYTES_MAX + 3] = {0x0a, (uint8_t)length};
        size_t start = length > SHORT_KEY_BYTES_MAX ? 2 : 0;
        memcpy(entry + 2, name, length);
        entry[2 + length] = 0x12;
        if (name[length] != '0')
            af_search_add(search, entry + start, length + 3 - start);
    }
}

af_aliaser *af_aliaser_open(const af_alias *aliases, size_t count)
{
    af_aliaser *aliaser = af_alloc(sizeof *aliaser);
    aliaser->world = af_world_create("", (uint8_t[AF_HASH_KEY_BYTES]){0});
    for (const af_alias *given = aliases; given < aliases + count; given++) {
        if (!af_name_check("", given->name, true, &(af_error){0}) ||
            af_alias_of(aliaser, given->name))
            continue;
        af_name id = af_name_intern(&aliaser->world->names, given->name);
        AF_PUSH(&aliaser->aliases) = (af_alias){af_arena_text(&aliaser->texts, given->name),
                                                af_arena_text(&aliaser->texts, given->alias)};
        assert(id == aliaser->aliases.count);
        seek_name(&aliaser->search, given->name);
        seek_stems(&aliaser->search, given->name);
    }
    af_search_prepare(&aliaser->search);
    return aliaser;
}

void af_aliaser_close(af_aliaser *aliaser)
{
    af_world_destroy(aliaser->world);
    af_search_free(&aliaser->search);
    af_arena_free(&aliaser->texts);
    free(aliaser->aliases.items);
    free(aliaser);
}

bool af_aliaser_may_change(const af_aliaser *aliaser, af_reader bytes)
{
    return af_search_finds(&aliaser->search, bytes);
}

const char *af_alias_of(const af_aliaser *aliaser, const char *name)
{
    af_name id = af_name_find(&aliaser->world->names, name);
    return id ? aliaser->aliases.items[id - 1].alias : NULL;
}

static const char *in_fact(const af_aliaser *aliaser, const char *text, af_arena *arena)
{
    const char *ending = strrchr(text, '.'), *alias = af_alias_of(aliaser, text);
    if (alias || !ending)
        return alias;
    alias = af_alias_of(aliaser, af_arena_printf(arena, "%.*s", (int)(ending - text), text));
    return alias ? af_arena_printf(arena, "%s%s", alias, ending) : NULL;
}

static const char *in_phrase_key(const af_aliaser *aliaser, const char *key, af_arena *arena)
{
    static const char *const families[] = {"act.", "deed.", "routine.", "goal."};
    for (size_t i = 0; i < AF_COUNT(families); i++) {
        size_t length = strlen(families[i]);
        const char *alias =
            strncmp(key, families[i], length) == 0 ? af_alias_of(aliaser, key + length) : NULL;
        if (alias)
            return af_arena_printf(arena, "%s%s", families[i], alias);
    }
    return NULL;
}

static const char *respell(const void *aliaser, const af_mention *mention)
{
    const char *ending = mention->fact ? mention->fact + strlen(mention->name) + 1 : "x";
    bool is_number = af_is_digit(*mention->name) && (!*ending || af_is_digit(*ending));
    return is_number ? NULL : af_alias_of(aliaser, mention->name);
}

static const char *respell_briefly(const void *aliaser, const af_mention *mention)
{
    return respell(aliaser, mention) ? "_" : NULL;
}

/* Where the aliases would take it past its limit, it names a stranger. */
static const char *in_expression(const af_aliaser *aliaser, const char *text, size_t bytes_max,
                                 af_arena *arena)
{
    const char *changed = af_expression_respell(aliaser->world, text, respell, aliaser, arena);
    return changed && strlen(changed) > bytes_max
               ? af_expression_respell(aliaser->world, text, respell_briefly, aliaser, arena)
               : changed;
}

const char *af_alias_text(const af_aliaser *aliaser, af_text_kind kind, const char *text,
                          af_arena *arena)
{
    switch (kind) {
    case AF_TEXT_NAME:
        return af_alias_of(aliaser, text);
    case AF_TEXT_FACT:
        return in_fact(aliaser, text, arena);
    case AF_TEXT_PHRASE_KEY:
        return in_phrase_key(aliaser, text, arena);
    case AF_TEXT_EXPRESSION:
        return in_expression(aliaser, text, AF_EXPRESSION_BYTES_MAX, arena);
    case AF_TEXT_WANT:
        return in_expression(aliaser, text, AF_NAME_BYTES_MAX, arena);
    default:
        return NULL;
    }
}
