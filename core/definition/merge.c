#include "core/definition/merge.h"

#include <string.h>
#include <xxhash.h>

#include "proto/forms/write.h"
#include "proto/forms/yaml.h"
#include "proto/wire/reflect.h"

enum { CHANGES_LISTED_MAX = 1000, PATH_DEPTH_MAX = 16, VALUE_BYTES_MAX = 200 };

typedef const ProtobufCFieldDescriptor *field_type;

static const char *key_at(const ProtobufCMessage *message, field_type field, size_t index)
{
    void *value = *(void **)af_field_at(message, field, index);
    return field->type == PROTOBUF_C_TYPE_STRING ? value : ((af_map_entry *)value)->key;
}

static uint32_t hash_of(const char *key)
{
    return (uint32_t)XXH3_64bits(key, strlen(key));
}

static void index_add(af_key_index *index, size_t at)
{
    af_map_add(&index->places, hash_of(key_at(index->message, index->field, at)), at + 1);
}

static af_key_index index_keys(const ProtobufCMessage *message, field_type field)
{
    af_key_index index = {message, field, {0}};
    for (size_t i = 0; i < af_field_count(message, field); i++)
        index_add(&index, i);
    return index;
}

af_key_index af_index_keys(const void *message, const char *field)
{
    const ProtobufCMessage *base = message;
    return index_keys(base,
                      protobuf_c_message_descriptor_get_field_by_name(base->descriptor, field));
}

size_t af_key_place(const af_key_index *index, const char *key)
{
    uint32_t hash = hash_of(key);
    for (const af_slot *slot = NULL; (slot = af_map_find(&index->places, hash, slot));)
        if (strcmp(key_at(index->message, index->field, slot->value - 1), key) == 0)
            return slot->value;
    return 0;
}

/* Where the entry lies, or NULL. */
static void **index_find(const af_key_index *index, const char *key)
{
    size_t place = af_key_place(index, key);
    return place ? af_field_at(index->message, index->field, place - 1) : NULL;
}

static const ProtobufCMessage *message_at(const ProtobufCMessage *message, field_type field,
                                          size_t index)
{
    return *(ProtobufCMessage **)af_field_at(message, field, index);
}

/* Values that only make sense whole. */
static bool is_atom(field_type field)
{
    return field->type != PROTOBUF_C_TYPE_MESSAGE || field->descriptor == &af_pad__descriptor ||
           field->descriptor == &af_tags__descriptor ||
           field->descriptor == &af_value__descriptor ||
           field->descriptor == &af_option__descriptor ||
           (field->label == PROTOBUF_C_LABEL_REPEATED && !af_field_is_map(field));
}

static void copy_value(af_arena *arena, ProtobufCMessage *to, const ProtobufCMessage *from,
                       field_type field, size_t index)
{
    memcpy(af_field_add(arena, to, field), af_field_at(from, field, index), af_field_size(field));
}

static void copy_field(af_arena *arena, ProtobufCMessage *to, const ProtobufCMessage *from,
                       field_type field)
{
    for (size_t i = 0, count = af_field_count(from, field); i < count; i++)
        copy_value(arena, to, from, field, i);
}

static void merge_entry(af_arena *arena, void **place, const ProtobufCMessage *over)
{
    field_type value = &over->descriptor->fields[1];
    *place = is_atom(value) /* So is backstory's second field. */ ? (void *)over
                                                                  : af_merge(arena, *place, over);
}

static void merge_keyed(af_arena *arena, ProtobufCMessage *merged, const ProtobufCMessage *over,
                        field_type field)
{
    af_key_index index = index_keys(merged, field);
    for (size_t i = 0; i < af_field_count(over, field); i++) {
        void **place = index_find(&index, key_at(over, field, i));
        if (!place) {
            copy_value(arena, merged, over, field, i);
            index_add(&index, af_field_count(merged, field) - 1);
        } else if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
            merge_entry(arena, place, message_at(over, field, i));
        }
    }
    af_map_free(&index.places);
}

static void merge_field(af_arena *arena, ProtobufCMessage *merged, const ProtobufCMessage *under,
                        const ProtobufCMessage *over, field_type field)
{
    bool is_list = field->label == PROTOBUF_C_LABEL_REPEATED;
    if (!af_field_count(over, field)) {
        copy_field(arena, merged, under, field);
    } else if (is_list && (field->type == PROTOBUF_C_TYPE_STRING || af_field_is_map(field) ||
                           field->descriptor == &af_backstory__descriptor /* By its id. */)) {
        copy_field(arena, merged, under, field);
        merge_keyed(arena, merged, over, field);
    } else if (is_atom(field) || !af_field_count(under, field)) {
        copy_field(arena, merged, over, field);
    } else {
        *(void **)af_field_add(arena, merged, field) =
            af_merge(arena, message_at(under, field, 0), message_at(over, field, 0));
    }
}

void *af_merge(af_arena *arena, const void *under, const void *over)
{
    const ProtobufCMessage *either = over ? over : under;
    if (!either)
        return NULL;
    const ProtobufCMessageDescriptor *type = either->descriptor;
    if (!under || !over)
        return af_arena_copy(arena, either, type->sizeof_message);
    ProtobufCMessage *merged = af_arena_message(arena, type);
    for (unsigned i = 0; i < type->n_fields; i++)
        merge_field(arena, merged, under, over, &type->fields[i]);
    return merged;
}

static bool check_map_keys(const ProtobufCMessage *message, field_type field, af_error *error)
{
    af_key_index index = {message, field, {0}};
    bool ok = true;
    for (size_t i = 0; ok && i < af_field_count(message, field); i++) {
        const ProtobufCMessage *entry = message_at(message, field, i);
        field_type value = &entry->descriptor->fields[1];
        const char *key = key_at(message, field, i);
        if (index_find(&index, key))
            ok = af_fail(error, AF_CODE_INVALID, "\"%s\" is given twice; keep one", key);
        else if (!is_atom(value) && af_field_count(entry, value))
            ok = af_check_keys(message_at(entry, value, 0), error);
        if (!ok)
            af_error_prepend(error, "%s", key);
        index_add(&index, i);
    }
    af_map_free(&index.places);
    return ok;
}

bool af_check_keys(const ProtobufCMessage *message, af_error *error)
{
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        field_type field = &message->descriptor->fields[i];
        if (is_atom(field) || !af_field_count(message, field))
            continue;
        if (!(af_field_is_map(field) ? check_map_keys(message, field, error)
                                     : af_check_keys(message_at(message, field, 0), error)))
            return af_within(error, "%s", field->name);
    }
    return true;
}

uint64_t af_fingerprint(const ProtobufCMessage *message)
{
    af_buffer packed = {0};
    if (message)
        af_buffer_pack(&packed, message);
    uint64_t hash = XXH3_64bits(packed.bytes, packed.size);
    af_buffer_free(&packed);
    return hash;
}

typedef struct {
    af_arena *arena;
    AfApplied *report;
    const char *path[PATH_DEPTH_MAX]; /* The schema is not recursive, and far shallower. */
    size_t depth;
    bool with_values;
} comparison;

static char *value_text(af_arena *arena, const ProtobufCMessage *message, field_type field)
{
    af_arena tree = {0};
    af_buffer line = {0};
    af_node *list = af_node_list(&tree); /* Within brackets, no value takes a second line. */
    af_node_add(&tree, list, af_write_field(&tree, message, field));
    af_yaml_write_line(&line, list);
    const char *text = (char *)line.bytes + strlen("[");
    int whole = (int)(strrchr(text, ']') - text), size = AF_LESSER(whole, VALUE_BYTES_MAX);
    while ((text[size] & 0xc0) == 0x80) /* In the middle of a character. */
        size--;
    char *shown = af_arena_printf(arena, "%.*s%s", size, text, size < whole ? "..." : "");
    af_buffer_free(&line);
    af_arena_free(&tree);
    return shown;
}

/* Either message is NULL if it lacks the field. */
static void note(comparison *state, const ProtobufCMessage *before, const ProtobufCMessage *after,
                 field_type field)
{
    if (state->report->n_changes == CHANGES_LISTED_MAX) {
        state->report->changes_omitted++;
        return;
    }
    AfChange *change = AF_NEW(state->arena, change);
    change->kind = !before  ? AF_CHANGE_KIND_ADDED
                   : !after ? AF_CHANGE_KIND_REMOVED
                            : AF_CHANGE_KIND_CHANGED;
    if (state->with_values && before)
        change->before = value_text(state->arena, before, field);
    if (state->with_values && after)
        change->after = value_text(state->arena, after, field);
    for (size_t i = 0; i < state->depth; i++)
        AF_APPEND(state->arena, change, path) = af_arena_text(state->arena, state->path[i]);
    AF_APPEND(state->arena, state->report, changes) = change;
}

static bool same_values(const ProtobufCMessage *a, const ProtobufCMessage *b, field_type field)
{
    size_t count = af_field_count(a, field);
    bool same = count == af_field_count(b, field);
    for (size_t i = 0; same && i < count; i++) {
        const void *x = af_field_at(a, field, i), *y = af_field_at(b, field, i);
        if (field->type == PROTOBUF_C_TYPE_MESSAGE)
            same =
                af_fingerprint(message_at(a, field, i)) == af_fingerprint(message_at(b, field, i));
        else if (field->type == PROTOBUF_C_TYPE_STRING)
            same = strcmp(*(char *const *)x, *(char *const *)y) == 0;
        else
            same = memcmp(x, y, af_field_size(field)) == 0;
    }
    return same;
}

static void compare_field(comparison *state, const ProtobufCMessage *before,
                          const ProtobufCMessage *after, field_type field);

static void compare_messages(comparison *state, const ProtobufCMessage *before,
                             const ProtobufCMessage *after)
{
    state->depth++;
    for (unsigned i = 0; i < after->descriptor->n_fields; i++) {
        state->path[state->depth - 1] = after->descriptor->fields[i].name;
        compare_field(state, before, after, &after->descriptor->fields[i]);
    }
    state->depth--;
}

/* An entry has a value even if that is 0, which elsewhere stands for none. */
static void compare_entries(comparison *state, const ProtobufCMessage *before,
                            const ProtobufCMessage *after, field_type value)
{
    if (!is_atom(value))
        compare_field(state, before, after, value);
    else if (!same_values(before, after, value))
        note(state, before, after, value);
}

/* Notes the keys that only `message` has; those that both have are compared on the way back. */
static void compare_keys(comparison *state, const ProtobufCMessage *message,
                         const ProtobufCMessage *other, field_type field, bool is_after)
{
    af_key_index index = index_keys(other, field);
    state->depth++;
    for (size_t i = 0; i < af_field_count(message, field); i++) {
        const ProtobufCMessage *entry = message_at(message, field, i);
        state->path[state->depth - 1] = key_at(message, field, i);
        void **twin = index_find(&index, key_at(message, field, i));
        field_type value = &entry->descriptor->fields[1];
        if (!twin)
            note(state, is_after ? NULL : entry, is_after ? entry : NULL, value);
        else if (is_after)
            compare_entries(state, *twin, entry, value);
    }
    state->depth--;
    af_map_free(&index.places);
}

static const ProtobufCMessage *message_or_empty(comparison *state, const ProtobufCMessage *message,
                                                field_type field)
{
    return af_field_count(message, field) ? message_at(message, field, 0)
                                          : af_arena_message(state->arena, field->descriptor);
}

static void compare_field(comparison *state, const ProtobufCMessage *before,
                          const ProtobufCMessage *after, field_type field)
{
    bool was = af_field_count(before, field), is = af_field_count(after, field);
    if (!was && !is)
        return;
    if (af_field_is_map(field)) {
        compare_keys(state, before, after, field, false);
        compare_keys(state, after, before, field, true);
    } else if (!is_atom(field)) {
        compare_messages(state, message_or_empty(state, before, field),
                         message_or_empty(state, after, field));
    } else if (!same_values(before, after, field)) {
        note(state, was ? before : NULL, is ? after : NULL, field);
    }
}

void af_compare(af_arena *arena, const void *before, const void *after, AfApplied *report)
{
    compare_messages(&(comparison){.arena = arena, .report = report}, before, after);
}

void af_compare_with_values(af_arena *arena, const void *before, const void *after,
                            AfApplied *report)
{
    compare_messages(&(comparison){.arena = arena, .report = report, .with_values = true}, before,
                     after);
}
