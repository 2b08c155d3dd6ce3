#include "proto/forms/shape.h"

#include <assert.h>
#include <string.h>

#include "affect/v1/world.pb-c.h"
#include "proto/wire/reflect.h"

bool af_field_is_time(af_field *field)
{
    const char *suffix = strrchr(field->name, '_');
    return suffix && strcmp(suffix, "_ms") == 0;
}

static af_word word_from(const char *text, size_t length)
{
    af_word word = {0};
    assert(length < sizeof word.text);
    memcpy(word.text, text, length);
    return word;
}

af_word af_field_key(af_field *field)
{
    return word_from(field->name,
                     strlen(field->name) - (af_field_is_time(field) ? strlen("_ms") : 0));
}

af_field *af_field_by_key(af_type *type, const char *key)
{
    for (af_field *field = type->fields; field && field < type->fields + type->n_fields; field++)
        if (af_same_keyword(af_field_key(field).text, key))
            return field;
    return NULL;
}

af_shape af_field_shape(af_field *field)
{
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return AF_SHAPE_SINGLE;
    if (field->descriptor == &af_level__descriptor)
        return AF_SHAPE_AMOUNTS;
    if (field->descriptor == &af_tag__descriptor)
        return AF_SHAPE_TAGS;
    if (field->descriptor == &af_tag_strength__descriptor)
        return AF_SHAPE_STRENGTHS;
    return af_field_is_map(field) ? AF_SHAPE_MAP : AF_SHAPE_LIST;
}

const ProtobufCEnumDescriptor *af_field_key_words(af_field *field)
{
    if (field->descriptor == &af_profile__tags_entry__descriptor)
        return &af_tag__descriptor;
    if (field->descriptor == &af_model__pad_entry__descriptor ||
        field->descriptor == &af_model__looks_entry__descriptor)
        return &af_emotion__descriptor;
    return NULL;
}

bool af_type_takes_list(af_type *type)
{
    return type == &af_pad__descriptor || type == &af_personality__descriptor;
}

bool af_type_is_wrapper(af_type *type)
{
    return type == &af_tags__descriptor || type == &af_decision__descriptor ||
           type == &af_option__descriptor;
}

bool af_type_is_pair(af_type *type)
{
    return type == &af_stage__descriptor;
}

bool af_type_takes_scalar(af_type *type)
{
    return type == &af_fact__descriptor || type == &af_goal__descriptor;
}

bool af_entry_may_be_empty(af_field *value)
{
    return value->type == PROTOBUF_C_TYPE_MESSAGE && value->descriptor != &af_value__descriptor &&
           value->descriptor != &af_pad__descriptor;
}

void af_keys_clear(af_keys *keys)
{
    keys->count = 0;
    keys->names[0] = NULL;
}

void af_keys_add(af_keys *keys, const char *key)
{
    assert(keys->count < AF_KEYS_MAX);
    keys->words[keys->count] = word_from(key, strlen(key));
    keys->names[keys->count] = keys->words[keys->count].text;
    keys->names[++keys->count] = NULL;
}

void af_keys_add_fields(af_keys *keys, af_type *type, af_field *except, af_field *nor)
{
    for (af_field *field = type->fields; field && field < type->fields + type->n_fields; field++)
        if (field != except && field != nor && af_field_shape(field) != AF_SHAPE_STRENGTHS)
            af_keys_add(keys, af_field_key(field).text);
}
