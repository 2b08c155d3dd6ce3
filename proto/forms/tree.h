/* A document as people write it, before the schema gives it meaning. Nodes live in an arena. */
#pragma once

#include "proto/wire/error.h"

/* From 1, in characters. A tree that was not read from text has line 0; in one made from JSON, the
 * column is then a number that tells its values apart. */
typedef struct {
    uint32_t line, column;
} af_place;

/* Below 0 if `a` comes first, as for qsort. */
int af_place_order(af_place a, af_place b);

/* What is wrong with a document. The text may quote it, control characters and all. */
typedef struct {
    af_place place;
    char text[640];
} af_mistake;

void af_mistake_set(af_mistake *mistake, af_place place, const char *format, ...) AF_PRINTF(3, 4);
/* Yields false, for `return af_mistaken(mistake, node->place, "...")`. */
#define af_mistaken(...) (af_mistake_set(__VA_ARGS__), false)

typedef enum { AF_NODE_SCALAR, AF_NODE_LIST, AF_NODE_MAP } af_node_kind;

typedef struct af_node {
    af_node_kind kind;
    bool quoted;   /* Text, whatever it looks like. */
    bool verbatim; /* Written on one line with no escapes, so each character has a known place. */
    af_place place;
    const af_place *places; /* Else, if they are known, those of each byte and of the end. */
    const char *text;       /* Empty for a list or a map. */
    size_t count;
    struct af_node **items; /* A list's items, or a map's values. */
    struct af_node **keys;  /* A map's keys: scalars, all different. */
} af_node;

af_node *af_node_list(af_arena *arena);
af_node *af_node_map(af_arena *arena);
/* A name or free text; quoted if it could be taken for anything else. Both copy the text. */
af_node *af_node_text(af_arena *arena, const char *text);
/* A number, a duration, true or false. */
af_node *af_node_plain(af_arena *arena, const char *text);

/* Appends an item to a list. */
void af_node_add(af_arena *arena, af_node *list, af_node *item);
/* Both append an entry to a map that lacks that key. */
void af_node_put(af_arena *arena, af_node *map, const char *key, af_node *value);
void af_node_pair(af_arena *arena, af_node *map, af_node *key, af_node *value);

/* A deep copy, in which `change` has had each scalar, keys included. */
af_node *af_node_rewrite(af_arena *arena, const af_node *node,
                         void (*change)(void *context, af_node *scalar), void *context);

/* The value under a keyword in any of its spellings; NULL if it is absent, or this is no map. */
const af_node *af_node_get(const af_node *map, const char *keyword);
/* Nothing at all, `~` or `null`. */
bool af_node_is_null(const af_node *node);
/* `null`, with which a program leaves a value out. Nothing at all is rather a half-written line. */
bool af_node_is_absent(const af_node *node);
/* Where a list is wanted, anything else is a list of one. */
size_t af_node_length(const af_node *node);
const af_node *af_node_item(const af_node *node, size_t index);

/* The place of a byte, from 0, of a scalar's text; the scalar's own where that is not known. */
af_place af_node_place_at(const af_node *node, size_t offset);

/* Fails if an earlier key is another spelling of this one. */
bool af_node_check_new_key(const af_node *map, size_t index, af_mistake *mistake);
/* Fails unless each key with a value is a different one of `keywords`, which end with NULL. */
bool af_node_check_keys(const af_node *map, const char *const *keywords, af_mistake *mistake);
/* Ends a message about an unknown word with the nearest of `keywords`, or else with all of them. */
void af_mistake_suggest(af_mistake *mistake, const char *word, const char *const *keywords);
