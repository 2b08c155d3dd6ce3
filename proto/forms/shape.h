/* Where a short form departs from the schema. Reading and writing both go by this. */
#pragma once

#include "proto/wire/words.h"

typedef const ProtobufCFieldDescriptor af_field;
typedef const ProtobufCMessageDescriptor af_type;

/* Its name ends in `_ms`. */
bool af_field_is_time(af_field *field);
/* Its name, less any `_ms`. */
af_word af_field_key(af_field *field);
/* The field with that key, in any spelling; or NULL. */
af_field *af_field_by_key(af_type *type, const char *key);

typedef enum {
    AF_SHAPE_SINGLE,
    AF_SHAPE_LIST,
    AF_SHAPE_MAP,
    AF_SHAPE_AMOUNTS,   /* Pairs of a word and a number, as a map: {fear: 0.5}. */
    AF_SHAPE_TAGS,      /* One list with the next field: [GoodEvent, {BadActOther: 0.4}]. */
    AF_SHAPE_STRENGTHS, /* That next field, which has no key. */
} af_shape;

af_shape af_field_shape(af_field *field);
/* The words that a map's keys are; NULL where they are names. */
const ProtobufCEnumDescriptor *af_field_key_words(af_field *field);

/* Whether it may be given as a list of all its fields in order. */
bool af_type_takes_list(af_type *type);
/* Whether it is written as its first field alone. */
bool af_type_is_wrapper(af_type *type);
/* Whether it is written as a map from its first field to its second. */
bool af_type_is_pair(af_type *type);
/* Whether a lone scalar may stand for its first field: a fact's value, or what a goal wants. */
bool af_type_takes_scalar(af_type *type);

/* Whether a map's entry with this value field says something by its name alone, as a character's
 * does. Null then stands for an empty value, which is how Lua writes one. */
bool af_entry_may_be_empty(af_field *value);

/* The keys that a map may have, for af_node_check_keys. Start it with af_keys_clear. */
enum { AF_KEYS_MAX = 64 };
typedef struct {
    size_t count;
    const char *names[AF_KEYS_MAX + 1];
    af_word words[AF_KEYS_MAX];
} af_keys;

void af_keys_clear(af_keys *keys);
void af_keys_add(af_keys *keys, const char *key);
/* All but two, either of which may be NULL. */
void af_keys_add_fields(af_keys *keys, af_type *type, af_field *except, af_field *nor);
