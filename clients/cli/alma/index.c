/* Finds the world's parts by name while it is being built. */
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "clients/cli/alma/alma.h"
#include "proto/wire/reflect.h"
#include "proto/wire/words.h"

typedef struct {
    uintptr_t owner;
    const char *name;
    void *value;
} slot;

static int compare_slots(const void *a, const void *b)
{
    const slot *x = a, *y = b;
    if (x->owner != y->owner)
        return x->owner < y->owner ? -1 : 1;
    return strcmp(x->name, y->name);
}

void **af_alma_slot(af_alma *alma, const void *owner, const char *name)
{
    slot wanted = {.owner = (uintptr_t)owner, .name = name};
    slot **found = tfind(&wanted, &alma->index, compare_slots);
    if (found)
        return &(*found)->value;
    slot *added = af_arena_copy(alma->arena, &wanted, sizeof wanted);
    added->name = af_arena_text(alma->arena, name);
    if (!tsearch(added, &alma->index, compare_slots))
        abort();
    return &added->value;
}

/* A node starts with its slot, which is the arena's. */
void af_alma_free_index(af_alma *alma)
{
    while (alma->index)
        tdelete(*(slot **)alma->index, &alma->index, compare_slots);
}

void *af_alma_entry(af_alma *alma, ProtobufCMessage *message, const char *map, const char *key)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field_by_name(message->descriptor, map);
    void **known = af_alma_slot(alma, (char *)message + field->offset, key);
    if (!*known) {
        af_map_entry *entry = af_arena_message(alma->arena, field->descriptor);
        entry->key = af_arena_text(alma->arena, key);
        *known = *(af_map_entry **)af_field_add(alma->arena, message, field) = entry;
    }
    const ProtobufCMessage *entry = *known;
    return af_field_at(entry, &entry->descriptor->fields[1], 0);
}

AfProfile *af_alma_character(af_alma *alma, const char *name)
{
    const AfDefinition__CharactersEntry *entry =
        *af_alma_slot(alma, &alma->world->characters, name);
    return entry ? entry->value : NULL;
}

AfProfile *af_alma_expect_character(af_alma *alma, const af_xml *at, const char *name,
                                    const char *consequence)
{
    AfProfile *character = af_alma_character(alma, name);
    af_xml_warning *warning =
        character ? NULL : af_xml_warn(at, "%s \"%s\", who is no character", consequence, name);
    if (warning) {
        af_speller speller = {.word = name};
        for (size_t i = 0; i < alma->world->n_characters; i++)
            af_speller_offer(&speller, alma->world->characters[i]->key);
        warning->hint = af_arena_text(alma->arena, speller.hint);
    }
    return character;
}

af_alma_names af_alma_read_characters(af_alma *alma, af_xml *element, const char *attribute)
{
    af_alma_names list = {0};
    for (const char *rest = af_xml_raw(element, attribute); rest && *rest; rest += *rest == ',') {
        size_t length = strcspn(rest, ",");
        char *name = af_xml_trim(alma->arena, rest, length);
        rest += length;
        if (!*name || !af_alma_expect_character(alma, element, name, "dropped the mention of"))
            continue;
        void **listed = af_alma_slot(alma, element, name);
        if (*listed)
            af_xml_warn(element, "dropped a second mention of \"%s\" in %s", name, element->name);
        else
            *listed = AF_APPEND(alma->arena, &list, names) = name;
    }
    return list;
}

static char *display_name(af_xml *element, const char *attribute,
                          const ProtobufCEnumDescriptor *shown)
{
    af_arena *arena = element->file->arena;
    const char *pseudo = af_alma_pseudo_emotion(element, attribute);
    if (pseudo)
        return af_arena_printf(arena, "show_%s", pseudo);
    int number = af_alma_word(element, attribute, shown);
    return number ? af_arena_printf(arena, "show_%s", af_word_of(shown, number).text) : NULL;
}

char *af_alma_declare_act(af_alma *alma, af_xml *element, const char *attribute,
                          const ProtobufCEnumDescriptor *shown)
{
    char *name = shown ? display_name(element, attribute, shown) : af_alma_name(element, attribute);
    if (!name)
        return NULL;
    AfAct **act = af_alma_entry(alma, &alma->world->base, "acts", name);
    if (!*act) {
        *act = AF_NEW(alma->arena, act);
        /* Without empty tags, someone who has no rule would judge it by what it meant to others. */
        (*act)->actor = (*act)->target = (*act)->witness = AF_NEW(alma->arena, tags);
        *af_alma_slot(alma, *act, "shown") = (void *)shown;
    }
    if (*af_alma_slot(alma, *act, "shown") != shown)
        af_xml_fail(element, "\"%s\" names both an act and a display; rename the act", name);
    return name;
}
