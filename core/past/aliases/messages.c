#include "core/past/aliases/messages.h"

#include <string.h>

#include "core/definition/merge.h"
#include "core/language/substitute.h"
#include "core/past/aliases/traits.h"
#include "proto/wire/reflect.h"

/* KEPT is for free text, for the names of worlds, and for texts that no record refers to by id. */
static const struct {
    const ProtobufCMessageDescriptor *type;
    const char *field;
    af_text_kind kind;
} fields[] = {
#define ROW(type, field, kind)                                                                     \
    {                                                                                              \
        &af_##type##__descriptor, #field, AF_TEXT_##kind                                           \
    }
    ROW(definition__facts_entry, key, FACT),
    ROW(set_facts__facts_entry, key, FACT),
    ROW(foresee_facts__facts_entry, key, FACT),
    ROW(definition__phrases_entry, key, PHRASE_KEY),
    ROW(definition__outputs_entry, value, EXPRESSION),
    ROW(goal, want, EXPRESSION),
    ROW(chance, chance, EXPRESSION),
    ROW(chance, value, EXPRESSION),
    ROW(stage, when, EXPRESSION),
    ROW(add_goal, want, WANT),

    ROW(definition__phrases_entry, value, KEPT),
    ROW(profile, label, KEPT),
    ROW(group, label, KEPT),
    ROW(set_label, label, KEPT),
    ROW(backstory, id, KEPT),
    ROW(backstory, text, KEPT),
    ROW(act, words, KEPT),
    ROW(act, routine, KEPT),
    ROW(act, keywords, KEPT),
    ROW(concept, features, KEPT),

    ROW(definition, include, KEPT),
    ROW(definition__archetypes_entry, key, KEPT),
    ROW(profile, extends, KEPT),
    ROW(profile, archetype, KEPT),
    ROW(definition__outputs_entry, key, KEPT),
    ROW(definition__decisions_entry, key, KEPT),
    ROW(decision__options_entry, key, KEPT),
    ROW(stage, name, KEPT),
    ROW(model__pad_entry, key, KEPT),
    ROW(model__looks_entry, key, KEPT),
    ROW(model__constants_entry, key, KEPT),
    ROW(profile__tags_entry, key, KEPT),

    ROW(definition, world, KEPT),
    ROW(apply, from, KEPT),
    ROW(move, to_world, KEPT),
    ROW(copy, to_world, KEPT),
    ROW(transfer, from_world, KEPT),
    ROW(transfer, homes, KEPT),
    ROW(stamp, world, KEPT),
#undef ROW
};

static af_text_kind kind_of(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field)
{
    if (message->descriptor == &af_definition__characters_entry__descriptor) {
        const AfProfile *profile = ((const AfDefinition__CharactersEntry *)message)->value;
        return profile && profile->has_count_case ? AF_TEXT_KEPT : AF_TEXT_NAME;
    }
    for (size_t i = 0; i < AF_COUNT(fields); i++)
        if (fields[i].type == message->descriptor && strcmp(fields[i].field, field->name) == 0)
            return fields[i].kind;
    return AF_TEXT_NAME;
}

/* A replay checks the texts, and so needs them as they are unpacked. */
static bool put(char **place, const char *text, af_arena *arena)
{
    if (!text || strcmp(*place, text) == 0)
        return false;
    *place = af_unpacked_text(arena, text, strlen(text));
    return true;
}

static bool unlabel(char **label, af_arena *arena)
{
    return **label && put(label, AF_ERASED, arena);
}

/* The label that this message gives to a name that has an alias, or NULL. */
static char **label_in(const af_aliaser *aliaser, ProtobufCMessage *message)
{
    const ProtobufCMessageDescriptor *type = message->descriptor;
    if (type == &af_set_label__descriptor) {
        AfSetLabel *event = (AfSetLabel *)message;
        return af_alias_of(aliaser, event->who) ? &event->label : NULL;
    }
    if (type == &af_spawn__descriptor) {
        AfSpawn *event = (AfSpawn *)message;
        return event->profile && af_alias_of(aliaser, event->name) ? &event->profile->label : NULL;
    }
    if (type == &af_definition__groups_entry__descriptor) {
        AfDefinition__GroupsEntry *entry = (AfDefinition__GroupsEntry *)message;
        return entry->value && af_alias_of(aliaser, entry->key) ? &entry->value->label : NULL;
    }
    if (type != &af_definition__characters_entry__descriptor)
        return NULL;
    AfDefinition__CharactersEntry *entry = (AfDefinition__CharactersEntry *)message;
    return entry->value && !entry->value->has_count_case && af_alias_of(aliaser, entry->key)
               ? &entry->value->label
               : NULL;
}

static AfDefinition__CharactersEntry *entry_for(const AfDefinition *definition, const char *name)
{
    for (size_t i = 0; i < definition->n_characters; i++)
        if (strcmp(definition->characters[i]->key, name) == 0)
            return definition->characters[i];
    return NULL;
}

/* A counted entry cannot make an alias, so one whom it made gets a whole entry of its own. */
static void spell_out_generated(const af_aliaser *aliaser, AfDefinition *definition,
                                af_arena *arena)
{
    AfDefinition counted = AF_DEFINITION__INIT, added = AF_DEFINITION__INIT;
    for (size_t i = 0; i < definition->n_characters; i++)
        if (definition->characters[i]->value && definition->characters[i]->value->has_count_case)
            AF_APPEND(arena, &counted, characters) = definition->characters[i];
    for (size_t i = 0; counted.n_characters && i < aliaser->aliases.count; i++) {
        const af_alias *one = &aliaser->aliases.items[i];
        if (!af_authored_profile(&counted, one->name, arena) || entry_for(definition, one->alias))
            continue;
        AfDefinition__CharactersEntry *entry = AF_NEW(arena, definition__characters_entry);
        put(&entry->key, one->name, arena);
        entry->value =
            af_arena_clone(arena, &af_authored_profile(definition, one->name, arena)->base);
        entry->value->has_count_case = 0;
        AF_APPEND(arena, &added, characters) = entry;
    }
    if (added.n_characters)
        *definition = *(AfDefinition *)af_merge(arena, definition, &added);
}

/* Whether `part` is a definition that stands alone, and is not merged into another. */
static bool is_whole_definition(const ProtobufCMessage *message, const ProtobufCMessage *part)
{
    const AfApply *apply = (const AfApply *)message;
    return message->descriptor == &af_apply__descriptor &&
           part->descriptor == &af_definition__descriptor && !apply->merge && !*apply->from;
}

static bool in_message(const af_aliaser *aliaser, ProtobufCMessage *message, bool is_whole,
                       af_arena *arena)
{
    if (message->descriptor == &af_definition__descriptor) {
        spell_out_generated(aliaser, (AfDefinition *)message, arena);
        if (is_whole)
            af_alias_keep_traits(aliaser, (AfDefinition *)message, arena);
    }
    char **label = label_in(aliaser, message);
    bool changed = label && unlabel(label, arena);
    for (unsigned number = 0; number < message->descriptor->n_fields; number++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[number];
        if (field->type != PROTOBUF_C_TYPE_STRING && field->type != PROTOBUF_C_TYPE_MESSAGE)
            continue;
        for (size_t i = 0, count = af_field_count(message, field); i < count; i++) {
            void *place = af_field_at(message, field, i), *part = *(void **)place;
            if (field->type == PROTOBUF_C_TYPE_STRING)
                changed |=
                    put(place, af_alias_text(aliaser, kind_of(message, field), part, arena), arena);
            else if (part)
                changed |= in_message(aliaser, part, is_whole_definition(message, part), arena);
        }
    }
    return changed;
}

bool af_alias_message(const af_aliaser *aliaser, ProtobufCMessage *message, af_arena *arena)
{
    return in_message(aliaser, message, true, arena);
}

void af_alias_encoded(const af_aliaser *aliaser, const ProtobufCMessageDescriptor *type,
                      af_reader bytes, bool is_theirs, af_buffer *out)
{
    af_arena arena = {0};
    ProtobufCMessage *message = is_theirs || af_aliaser_may_change(aliaser, bytes)
                                    ? af_arena_unpack_trusted(&arena, type, bytes.bytes, bytes.size)
                                    : NULL;
    bool changed = message && af_alias_message(aliaser, message, &arena);
    changed |= message && is_theirs && unlabel(&((AfProfile *)message)->label, &arena);
    if (changed)
        af_buffer_pack(out, message);
    else
        af_buffer_append(out, bytes.bytes, bytes.size);
    af_arena_free(&arena);
}
