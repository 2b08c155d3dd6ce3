#include "proto/forms/tree.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unictype.h>
#include <unistr.h>

#include "proto/wire/words.h"

int af_place_order(af_place a, af_place b)
{
    return a.line != b.line ? AF_ORDER(a.line, b.line) : AF_ORDER(a.column, b.column);
}

void af_mistake_set(af_mistake *mistake, af_place place, const char *format, ...)
{
    char text[sizeof mistake->text]; /* The arguments may include the old text. */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *cut; (cut = (char *)u8_check((uint8_t *)text, strlen(text)));)
        *cut = '?';
    memcpy(mistake->text, text, strlen(text) + 1);
    mistake->place = place;
}

void af_mistake_suggest(af_mistake *mistake, const char *word, const char *const *keywords)
{
    af_speller speller = {.word = word};
    for (size_t i = 0; keywords[i]; i++)
        af_speller_offer(&speller, keywords[i]);
    af_mistake_set(mistake, mistake->place, "%s%s", mistake->text, speller.hint);
    for (size_t i = 0; keywords[i] && !*speller.hint; i++)
        af_mistake_set(mistake, mistake->place, "%s%s%s", mistake->text, i ? ", " : "; use ",
                       keywords[i]);
}

static af_node *new_node(af_arena *arena, af_node_kind kind, const char *text)
{
    af_node node = {.kind = kind, .text = text};
    return af_arena_copy(arena, &node, sizeof node);
}

af_node *af_node_list(af_arena *arena)
{
    return new_node(arena, AF_NODE_LIST, "");
}

af_node *af_node_map(af_arena *arena)
{
    return new_node(arena, AF_NODE_MAP, "");
}

af_node *af_node_plain(af_arena *arena, const char *text)
{
    return new_node(arena, AF_NODE_SCALAR, af_arena_text(arena, text));
}

/* Whether every YAML reader, and not only ours, takes it for text without quotes. */
static bool is_plain_text(const char *text)
{
    static const char *const reserved[] = {"true", "false", "null", "yes", "no",
                                           "on",   "off",   "y",    "n"};
    for (size_t i = 0; i < AF_COUNT(reserved); i++)
        if (strcasecmp(text, reserved[i]) == 0)
            return false;
    ucs4_t letter;
    const uint8_t *rest = u8_next(&letter, (const uint8_t *)text);
    if (!rest || !uc_is_alpha(letter) || text[strlen(text) - 1] == ' ')
        return false;
    while ((rest = u8_next(&letter, rest)))
        if (!uc_is_alnum(letter) && !(letter < 128 && strchr("_-. ", (int)letter)))
            return false;
    return true;
}

af_node *af_node_text(af_arena *arena, const char *text)
{
    af_node *node = af_node_plain(arena, text);
    node->quoted = !is_plain_text(text);
    return node;
}

void af_node_add(af_arena *arena, af_node *list, af_node *item)
{
    list->items = af_arena_grow(arena, list->items, list->count, sizeof item);
    list->items[list->count++] = item;
}

void af_node_pair(af_arena *arena, af_node *map, af_node *key, af_node *value)
{
    map->keys = af_arena_grow(arena, map->keys, map->count, sizeof key);
    map->keys[map->count] = key;
    af_node_add(arena, map, value);
}

void af_node_put(af_arena *arena, af_node *map, const char *key, af_node *value)
{
    af_node_pair(arena, map, af_node_text(arena, key), value);
}

af_node *af_node_rewrite(af_arena *arena, const af_node *node,
                         void (*change)(void *context, af_node *scalar), void *context)
{
    af_node *copy = af_arena_copy(arena, node, sizeof *node);
    copy->count = 0;
    if (node->kind == AF_NODE_SCALAR)
        change(context, copy);
    for (size_t i = 0; i < node->count; i++) {
        af_node *item = af_node_rewrite(arena, node->items[i], change, context);
        if (node->kind == AF_NODE_MAP)
            af_node_pair(arena, copy, af_node_rewrite(arena, node->keys[i], change, context), item);
        else
            af_node_add(arena, copy, item);
    }
    return copy;
}

const af_node *af_node_get(const af_node *map, const char *keyword)
{
    for (size_t i = 0; map->kind == AF_NODE_MAP && i < map->count; i++)
        if (af_same_keyword(map->keys[i]->text, keyword) && !af_node_is_absent(map->items[i]))
            return map->items[i];
    return NULL;
}

bool af_node_is_null(const af_node *node)
{
    return node->kind == AF_NODE_SCALAR && !node->quoted &&
           (!*node->text || strcmp(node->text, "~") == 0 || strcasecmp(node->text, "null") == 0);
}

bool af_node_is_absent(const af_node *node)
{
    return !node->quoted && strcmp(node->text, "null") == 0;
}

size_t af_node_length(const af_node *node)
{
    return node->kind == AF_NODE_LIST ? node->count : 1;
}

const af_node *af_node_item(const af_node *node, size_t index)
{
    return node->kind == AF_NODE_LIST ? node->items[index] : node;
}

af_place af_node_place_at(const af_node *node, size_t offset)
{
    af_place place = node->places ? node->places[strnlen(node->text, offset)] : node->place;
    if (node->verbatim)
        place.column +=
            node->quoted + u8_mbsnlen((const uint8_t *)node->text, strnlen(node->text, offset));
    return place;
}

static bool is_among(const char *word, const char *const *keywords)
{
    while (*keywords && !af_same_keyword(word, *keywords))
        keywords++;
    return *keywords;
}

bool af_node_check_new_key(const af_node *map, size_t index, af_mistake *mistake)
{
    const af_node *key = map->keys[index];
    for (size_t i = 0; i < index; i++)
        if (af_same_keyword(key->text, map->keys[i]->text) && !af_node_is_absent(map->items[i]))
            return af_mistaken(mistake, key->place, "\"%s\" is given twice; keep one", key->text);
    return true;
}

bool af_node_check_keys(const af_node *map, const char *const *keywords, af_mistake *mistake)
{
    for (size_t i = 0; i < map->count; i++) {
        const af_node *key = map->keys[i];
        if (af_node_is_absent(map->items[i]))
            continue;
        if (!is_among(key->text, keywords)) {
            af_mistake_set(mistake, key->place, "unknown key \"%.100s\"", key->text);
            af_mistake_suggest(mistake, key->text, keywords);
            return false;
        }
        if (!af_node_check_new_key(map, i, mistake))
            return false;
    }
    return true;
}
