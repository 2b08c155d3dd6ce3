#include "proto/forms/read.h"

#include <string.h>

#include "affect/v1/world.pb-c.h"
#include "proto/forms/origins.h"
#include "proto/forms/scalar.h"
#include "proto/wire/reflect.h"

typedef struct {
    af_arena *arena;
    af_origins *origins;
    af_mistake *mistake;
    const char *sharer; /* The archetype or the group being read, if any. */
} reader;

static bool read_message(reader *in, ProtobufCMessage *message, const af_node *node);

static void note_origin(reader *in, af_origin origin)
{
    if (in->origins)
        AF_PUSH(in->origins) = origin;
}

/* The place for the value that `node` gives a field. */
static void *add_value(reader *in, ProtobufCMessage *message, af_field *field, const af_node *node)
{
    bool repeated = field->label == PROTOBUF_C_LABEL_REPEATED;
    size_t index = repeated ? af_field_count(message, field) : AF_WHOLE_FIELD;
    note_origin(in, (af_origin){message, field, index, node});
    return af_field_add(in->arena, message, field);
}

static ProtobufCMessage *add_message(reader *in, ProtobufCMessage *message, af_field *field,
                                     const af_node *node)
{
    ProtobufCMessage **place = add_value(in, message, field, node);
    return *place = af_arena_message(in->arena, field->descriptor);
}

static bool expected(reader *in, const af_node *node, const char *wanted)
{
    if (af_node_is_null(node))
        return af_mistaken(in->mistake, node->place, "a value is missing; give %s%s", wanted,
                           *node->text ? ", or leave the key out" : "");
    if (node->kind == AF_NODE_SCALAR)
        return af_mistaken(in->mistake, node->place, "expected %s, not \"%.100s\"", wanted,
                           node->text);
    return af_mistaken(in->mistake, node->place, "expected %s, not a %s", wanted,
                       node->kind == AF_NODE_LIST ? "list" : "map");
}

static bool parse_truth(const char *what, const char *text, protobuf_c_boolean *truth,
                        af_error *error)
{
    *truth = af_same_keyword(text, "true");
    return *truth || af_same_keyword(text, "false") ||
           af_fail(error, AF_CODE_INVALID, "%s is \"%.100s\"; use true or false", what, text);
}

static bool parse_scalar(af_field *field, const char *what, const char *text, void *place,
                         af_error *error)
{
    double number;
    uint64_t whole;
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        *(const char **)place = text;
        return true;
    case PROTOBUF_C_TYPE_BOOL:
        return parse_truth(what, text, place, error);
    case PROTOBUF_C_TYPE_ENUM:
        return (*(int *)place = af_word_parse(field->descriptor, text, error));
    case PROTOBUF_C_TYPE_DOUBLE:
        return af_number_parse(what, text, place, error);
    case PROTOBUF_C_TYPE_FLOAT:
        if (!af_number_parse(what, text, &number, error))
            return false;
        *(float *)place = (float)number;
        return true;
    case PROTOBUF_C_TYPE_UINT32:
        if (!af_whole_parse(what, text, UINT32_MAX, &whole, error))
            return false;
        *(uint32_t *)place = (uint32_t)whole;
        return true;
    case PROTOBUF_C_TYPE_UINT64:
        return af_field_is_time(field) ? af_duration_parse(what, text, place, error)
                                       : af_whole_parse(what, text, UINT64_MAX, place, error);
    case PROTOBUF_C_TYPE_INT64: /* All are times, which may lie before the world began. */
        if (!af_duration_parse(what, text + (*text == '-'), &whole, error))
            return false;
        *(int64_t *)place = *text == '-' ? -(int64_t)whole : (int64_t)whole;
        return true;
    default:
        return af_fail(error, AF_CODE_INVALID, "%s has no short form", what);
    }
}

static const char *scalar_kind(af_field *field)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        return "a name or text";
    case PROTOBUF_C_TYPE_BOOL:
        return "true or false";
    case PROTOBUF_C_TYPE_ENUM:
        return "a word";
    default:
        return af_field_is_time(field) ? "a duration" : "a number";
    }
}

/* Plain text is given an id. Backstory merges by id, so that of an archetype or a group has its
 * name in it, and a character's own text does not replace it. */
static bool read_past(reader *in, ProtobufCMessage *message, af_field *field, const af_node *node)
{
    if (af_node_is_null(node) || !*node->text)
        return expected(in, node, "some text");
    AfBackstory *story = (AfBackstory *)add_message(in, message, field, node);
    size_t number = af_field_count(message, field);
    story->text = (char *)node->text;
    story->id = af_arena_printf(in->arena, "%s%spast%.0zu", in->sharer ? in->sharer : "",
                                in->sharer ? "_" : "", number > 1 ? number : 0);
    return true;
}

/* Adds one value to a field. `what` names it in messages. */
static bool read_value(reader *in, ProtobufCMessage *message, af_field *field, const char *what,
                       const af_node *node)
{
    if (field->descriptor == &af_backstory__descriptor && node->kind == AF_NODE_SCALAR)
        return read_past(in, message, field, node);
    if (field->type == PROTOBUF_C_TYPE_MESSAGE)
        return read_message(in, add_message(in, message, field, node), node);
    if (node->kind != AF_NODE_SCALAR || af_node_is_null(node))
        return expected(in, node, scalar_kind(field));
    af_error error;
    return parse_scalar(field, what, node->text, add_value(in, message, field, node), &error) ||
           af_mistaken(in->mistake, node->place, "%s", error.text);
}

/* The number of a key that is a word, or 0. Two spellings of one word are a mistake. */
static int read_word_key(reader *in, const ProtobufCEnumDescriptor *words, const af_node *map,
                         size_t index)
{
    const af_node *key = map->keys[index];
    af_error error;
    int number = af_word_parse(words, key->text, &error);
    if (!number)
        return af_mistaken(in->mistake, key->place, "%s", error.text);
    return af_node_check_new_key(map, index, in->mistake) ? number : 0;
}

/* A map's entries and the pairs of AF_SHAPE_AMOUNTS are both a message of a key and a value. */
static bool read_entries(reader *in, ProtobufCMessage *message, af_field *field, const af_node *map)
{
    af_field *key_field = ((af_type *)field->descriptor)->fields, *value_field = key_field + 1;
    bool pairs = key_field->type == PROTOBUF_C_TYPE_ENUM;
    const ProtobufCEnumDescriptor *words =
        pairs ? key_field->descriptor : af_field_key_words(field);
    if (map->kind != AF_NODE_MAP && !af_node_is_null(map))
        return expected(in, map, pairs ? "a map such as {fear: mid}" : "a map such as {NAME: ...}");
    for (size_t i = 0; i < map->count; i++) {
        const af_node *key = map->keys[i];
        if (af_node_is_absent(map->items[i]) && !af_entry_may_be_empty(value_field))
            continue;
        int number = words ? read_word_key(in, words, map, i) : 0;
        if (words && !number)
            return false;
        ProtobufCMessage *entry = add_message(in, message, field, key);
        void *place = add_value(in, entry, key_field, key);
        if (pairs)
            *(int *)place = number;
        else
            *(const char **)place =
                words ? af_arena_text(in->arena, af_word_of(words, number).text) : key->text;
        reader inner = *in;
        if (field->descriptor == &af_definition__archetypes_entry__descriptor ||
            field->descriptor == &af_definition__groups_entry__descriptor)
            inner.sharer = key->text;
        if (!read_value(&inner, entry, value_field, key->text, map->items[i]))
            return false;
    }
    return true;
}

static bool read_field(reader *in, ProtobufCMessage *message, af_field *field, const af_node *node)
{
    af_shape shape = af_field_shape(field);
    af_word what = af_field_key(field);
    if (af_node_is_absent(node))
        return true;
    if (shape == AF_SHAPE_SINGLE)
        return read_value(in, message, field, what.text, node);
    if (shape == AF_SHAPE_MAP || shape == AF_SHAPE_AMOUNTS)
        return read_entries(in, message, field, node);
    if (node->kind == AF_NODE_SCALAR && !node->quoted && strstr(node->text, ", ") &&
        field->descriptor != &af_backstory__descriptor)
        return af_mistaken(in->mistake, node->place,
                           "write a list in brackets, as [%.100s], or quote it if it is one name",
                           node->text);
    for (size_t i = 0; i < af_node_length(node); i++) {
        const af_node *item = af_node_item(node, i);
        if (af_node_is_absent(item))
            continue;
        if (!(shape == AF_SHAPE_TAGS && item->kind == AF_NODE_MAP
                  ? read_entries(in, message, field + 1, item)
                  : read_value(in, message, field, what.text, item)))
            return false;
    }
    return true;
}

static bool read_keyed(reader *in, ProtobufCMessage *message, const af_node *map)
{
    af_keys keys;
    af_keys_clear(&keys);
    af_keys_add_fields(&keys, message->descriptor, NULL, NULL);
    if (!af_node_check_keys(map, keys.names, in->mistake))
        return false;
    for (size_t i = 0; i < map->count; i++) {
        af_field *field = af_field_by_key(message->descriptor, map->keys[i]->text);
        const af_node *value = map->items[i];
        if (af_node_is_absent(value))
            continue;
        /* A collection may start on a later line, so its key is the better place to show. */
        note_origin(in, (af_origin){message, field, AF_WHOLE_FIELD,
                                    value->kind == AF_NODE_SCALAR ? value : map->keys[i]});
        if (!read_field(in, message, field, value))
            return false;
    }
    return true;
}

static bool read_listed(reader *in, ProtobufCMessage *message, const af_node *list)
{
    af_type *type = message->descriptor;
    if (list->kind != AF_NODE_LIST || list->count != type->n_fields) {
        af_buffer names = {0};
        for (unsigned i = 0; i < type->n_fields; i++)
            af_buffer_printf(&names, "%s%s", i ? ", " : "", type->fields[i].name);
        af_mistake_set(in->mistake, list->place, "expected %u numbers, [%s], not %zu",
                       type->n_fields, (char *)names.bytes, af_node_length(list));
        af_buffer_free(&names);
        return false;
    }
    for (unsigned i = 0; i < type->n_fields; i++)
        if (!read_field(in, message, &type->fields[i], list->items[i]))
            return false;
    return true;
}

/* A Value is written bare; which kind it is follows from its text. */
static bool read_bare(reader *in, ProtobufCMessage *message, const af_node *node)
{
    af_error error;
    bool is_scalar = node->kind == AF_NODE_SCALAR;
    if (is_scalar && parse_truth("", node->text, &(protobuf_c_boolean){0}, &error))
        return read_field(in, message, af_field_by_key(message->descriptor, "truth"), node);
    if (is_scalar && af_number_parse("", node->text, &(double){0}, &error))
        return read_field(in, message, af_field_by_key(message->descriptor, "number"), node);
    return expected(in, node, "a number, true or false");
}

static bool read_pair(reader *in, ProtobufCMessage *message, const af_node *node)
{
    af_field *fields = message->descriptor->fields;
    if (node->kind != AF_NODE_MAP || node->count != 1)
        return af_mistaken(in->mistake, node->place,
                           "expected one name and its expression; write [{NAME: EXPR}, ...]");
    return read_field(in, message, &fields[0], node->keys[0]) &&
           read_value(in, message, &fields[1], node->keys[0]->text, node->items[0]);
}

static bool read_message(reader *in, ProtobufCMessage *message, const af_node *node)
{
    af_type *type = message->descriptor;
    if (af_node_is_null(node)) /* An empty point would be zeroes, rather than "not given". */
        return type != &af_pad__descriptor || expected(in, node, "[P, A, D]");
    if (type == &af_value__descriptor)
        return read_bare(in, message, node);
    if (af_type_is_pair(type))
        return read_pair(in, message, node);
    if (af_type_is_wrapper(type) || (af_type_takes_scalar(type) && node->kind == AF_NODE_SCALAR))
        return read_field(in, message, type->fields, node);
    if (node->kind == AF_NODE_MAP)
        return read_keyed(in, message, node);
    if (af_type_takes_list(type))
        return read_listed(in, message, node);
    af_keys keys;
    af_keys_clear(&keys);
    af_keys_add_fields(&keys, type, NULL, NULL);
    expected(in, node, "a map of keys and values");
    af_mistake_suggest(in->mistake, "", keys.names);
    return false;
}

void *af_read_with_origins(af_arena *arena, af_type *type, const af_node *node, af_origins *origins,
                           af_mistake *mistake)
{
    ProtobufCMessage *message = af_arena_message(arena, type);
    return read_message(&(reader){arena, origins, mistake, NULL}, message, node) ? message : NULL;
}

void *af_read_message(af_arena *arena, af_type *type, const af_node *node, af_mistake *mistake)
{
    return af_read_with_origins(arena, type, node, NULL, mistake);
}
