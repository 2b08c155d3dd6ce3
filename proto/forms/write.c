#include "proto/forms/write.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "proto/forms/scalar.h"
#include "proto/forms/step_forms.h"
#include "proto/wire/reflect.h"

/* Tags are written as ALMA spells them, BadEvent; other words as bad_event. */
static af_node *write_word(af_arena *arena, const ProtobufCEnumDescriptor *words, int number)
{
    af_word word = af_word_of(words, number);
    return af_node_text(arena, (words == &af_tag__descriptor ? af_camel_case(word) : word).text);
}

static af_node *write_signed_time(af_arena *arena, int64_t ms)
{
    af_word length = af_duration_text(ms < 0 ? -(uint64_t)ms : (uint64_t)ms);
    return af_node_plain(arena, af_arena_printf(arena, "%s%s", ms < 0 ? "-" : "", length.text));
}

static af_node *write_whole(af_arena *arena, uint64_t whole)
{
    af_node *node = af_node_plain(arena, af_arena_printf(arena, "%" PRIu64, whole));
    node->quoted = whole >> 53; /* Many JSON readers would round it. */
    return node;
}

/* A reader of YAML 1.1 takes 1e-07 for text, and 1.0e-07 for a number. */
static af_node *write_real(af_arena *arena, af_word real)
{
    return af_node_plain(arena, (strchr(real.text, 'e') ? af_with_point(real) : real).text);
}

static af_node *write_value(af_arena *arena, const ProtobufCMessage *message, af_field *field,
                            size_t index)
{
    const void *value = af_field_at(message, field, index);
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        return af_node_text(arena, *(char *const *)value ? *(char *const *)value : "");
    case PROTOBUF_C_TYPE_BOOL:
        return af_node_plain(arena, *(const protobuf_c_boolean *)value ? "true" : "false");
    case PROTOBUF_C_TYPE_ENUM:
        return write_word(arena, field->descriptor, *(const int *)value);
    case PROTOBUF_C_TYPE_FLOAT:
        return write_real(arena, af_float_text(*(const float *)value));
    case PROTOBUF_C_TYPE_DOUBLE:
        return write_real(arena, af_double_text(*(const double *)value));
    case PROTOBUF_C_TYPE_UINT32:
        return write_whole(arena, *(const uint32_t *)value);
    case PROTOBUF_C_TYPE_UINT64:
        return af_field_is_time(field)
                   ? af_node_plain(arena, af_duration_text(*(const uint64_t *)value).text)
                   : write_whole(arena, *(const uint64_t *)value);
    case PROTOBUF_C_TYPE_INT64:
        return write_signed_time(arena, *(const int64_t *)value);
    default:
        assert(field->type == PROTOBUF_C_TYPE_MESSAGE);
        const ProtobufCMessage *inner = *(ProtobufCMessage *const *)value;
        return af_write_message(arena, inner ? inner : af_arena_message(arena, field->descriptor));
    }
}

/* Appends entry `index` of a map, or of a list of pairs. */
static af_node *put_entry(af_arena *arena, af_node *map, const ProtobufCMessage *message,
                          af_field *field, size_t index)
{
    const ProtobufCMessage *entry = *(ProtobufCMessage **)af_field_at(message, field, index);
    af_field *parts = entry->descriptor->fields;
    af_node *key = write_value(arena, entry, &parts[0], 0);
    const ProtobufCEnumDescriptor *words = af_field_key_words(field);
    int number = words ? af_word_number(words, key->text) : 0;
    af_node_pair(arena, map, number ? write_word(arena, words, number) : key,
                 write_value(arena, entry, &parts[1], 0));
    return map;
}

af_node *af_write_field(af_arena *arena, const ProtobufCMessage *message, af_field *field)
{
    af_shape shape = af_field_shape(field);
    if (shape == AF_SHAPE_SINGLE)
        return write_value(arena, message, field, 0);
    bool keyed = shape == AF_SHAPE_MAP || shape == AF_SHAPE_AMOUNTS;
    af_node *node = keyed ? af_node_map(arena) : af_node_list(arena);
    for (size_t i = 0; i < af_field_count(message, field); i++) {
        if (keyed)
            put_entry(arena, node, message, field, i);
        else
            af_node_add(arena, node, write_value(arena, message, field, i));
    }
    for (size_t i = 0; shape == AF_SHAPE_TAGS && i < af_field_count(message, field + 1); i++)
        af_node_add(arena, node, put_entry(arena, af_node_map(arena), message, field + 1, i));
    return node;
}

static bool is_written(const ProtobufCMessage *message, af_field *field)
{
    af_shape shape = af_field_shape(field);
    if (shape == AF_SHAPE_TAGS && af_field_count(message, field + 1))
        return true;
    return shape != AF_SHAPE_STRENGTHS && af_field_count(message, field);
}

af_node *af_write_message(af_arena *arena, const ProtobufCMessage *message)
{
    af_type *type = message->descriptor;
    if (af_type_is_wrapper(type))
        return af_write_field(arena, message, type->fields);
    for (unsigned i = 0; type == &af_value__descriptor && i < type->n_fields; i++)
        if (af_field_count(message, &type->fields[i]))
            return af_write_field(arena, message, &type->fields[i]);
    if (af_type_is_pair(type)) {
        af_node *pair = af_node_map(arena);
        af_node_pair(arena, pair, af_write_field(arena, message, &type->fields[0]),
                     af_write_field(arena, message, &type->fields[1]));
        return pair;
    }
    bool listed = type == &af_pad__descriptor;
    af_node *node = listed ? af_node_list(arena) : af_node_map(arena);
    for (af_field *field = type->fields; field && field < type->fields + type->n_fields; field++) {
        if (listed)
            af_node_add(arena, node, af_write_field(arena, message, field));
        else if (is_written(message, field))
            af_node_put(arena, node, af_field_key(field).text,
                        af_write_field(arena, message, field));
    }
    return node;
}

/* A step says `to: ann` for `to: [ann]`. */
static af_node *unlisted(af_node *node)
{
    return node->kind == AF_NODE_LIST && node->count == 1 ? node->items[0] : node;
}

static bool goes_beside(const af_step_form *form, const char *key)
{
    for (size_t i = 0; form->beside && form->beside[i]; i++)
        if (strcmp(form->beside[i], key) == 0)
            return true;
    return form->value;
}

/* A step lists all of a deed's actors under `by`. */
static af_node *write_deed(af_arena *arena, const AfDeed *deed)
{
    if (!*deed->by || !deed->n_also_by)
        return af_write_message(arena, &deed->base);
    AfDeed first = *deed;
    first.n_also_by = 0;
    af_node *fields = af_write_message(arena, &first.base);
    af_node *by = (af_node *)af_node_get(fields, "by");
    *by = *af_node_list(arena);
    for (size_t i = 0; i <= deed->n_also_by; i++)
        af_node_add(arena, by, af_node_text(arena, i ? deed->also_by[i - 1] : deed->by));
    return fields;
}

af_node *af_write_step(af_arena *arena, const AfEvent *event)
{
    af_field *member =
        protobuf_c_message_descriptor_get_field(&af_event__descriptor, event->kind_case);
    af_step_form form = af_step_form_of(member);
    if (!form.value && !form.beside)
        return af_write_message(arena, &event->base);

    const ProtobufCMessage *kind = *(ProtobufCMessage **)af_field_at(&event->base, member, 0);
    af_node *step = af_node_map(arena);
    af_node *value =
        form.value ? unlisted(af_write_field(arena, kind, form.value)) : af_node_map(arena);
    bool is_reveal = event->kind_case == AF_EVENT__KIND_REVEAL_TO && event->reveal_to->n_to;
    af_node_put(arena, step, is_reveal ? "reveal" : af_field_key(member).text, value);
    af_node *fields = event->kind_case == AF_EVENT__KIND_ACT ? write_deed(arena, event->act)
                                                             : af_write_message(arena, kind);
    for (size_t i = 0; i < fields->count; i++) {
        const char *key = fields->keys[i]->text;
        af_field *field = af_field_by_key(kind->descriptor, key);
        af_node *item = fields->items[i];
        for (size_t k = 0; field == form.rest && k < item->count; k++)
            af_node_pair(arena, step, item->keys[k], item->items[k]);
        if (field != form.rest && field != form.value)
            af_node_put(arena, goes_beside(&form, key) ? step : value, key, unlisted(item));
    }
    return step;
}
