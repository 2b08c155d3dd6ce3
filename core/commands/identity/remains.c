#include "core/commands/identity/remains.h"

#include <stdio.h>
#include <string.h>

#include "core/commands/identity/parcel_revision.h"
#include "core/language/facts.h"
#include "core/language/mentions.h"
#include "core/language/substitute.h"
#include "core/streams/touches.h"
#include "core/world/absences.h"

bool af_is_stored(const af_world *world, const char *text)
{
    af_name name = af_name_find(&world->names, text);
    return name && af_name_at(&world->names, name)->holders > af_streams_holding(world, name);
}

/* Whether a fact such as `text.health` is declared, or is part of someone's goal. */
static bool owns_fact(const af_world *world, const char *text)
{
    AF_EACH (entry, &world->definition->facts.entries) {
        char owned[2 * AF_NAME_BYTES_MAX + 1];
        const char *ending = strrchr(af_text(world, entry->name), '.');
        if (!ending)
            continue;
        snprintf(owned, sizeof owned, "%s%s", text, ending);
        if (af_is_stored(world, owned))
            return true;
    }
    return false;
}

static bool is_built_in(const af_world *world, const char *text)
{
    const af_tie_kind *tie = af_tie_kind_find(&world->definition->ties, text);
    bool found = tie || af_is_standard_value(text) || strcmp(text, AF_NO_TIE) == 0 ||
                 strcmp(text, AF_ERASED) == 0 || strcmp(text, "*") == 0;
    for (const af_standard_act *standard = NULL;
         !found && (standard = af_standard_act_after(AF_ALL_PARTS, standard));)
        found =
            strcmp(standard->name, text) == 0 || strcmp(standard->act.given->counts_as, text) == 0;
    return found;
}

/* It may be the key of a generated cast, or one of its names, which the next apply brings back. */
static bool is_authored(const af_world *world, const char *text)
{
    const af_buffer *bytes = &world->definition->authored;
    af_arena arena = {0};
    char *stem = af_arena_text(&arena, text);
    for (size_t end = strlen(stem); end > 1 && strchr("0123456789", stem[end - 1]); end--)
        stem[end - 1] = '\0';
    bool found = false;
    if (af_may_hold_name(stem, bytes->bytes, bytes->size)) {
        AfDefinition *definition = af_definition_authored(world->definition, &arena);
        found = af_authored_profile(definition, text, &arena) ||
                af_definition_substitute(world, definition, text, text, &arena);
        for (size_t i = 0; i < definition->n_characters; i++)
            found |= strcmp(definition->characters[i]->key, text) == 0;
    }
    af_arena_free(&arena);
    return found;
}

/* In a parcel, a name follows its length: in four bytes, or within a profile in one or two. */
static bool is_in_parcel(const af_buffer *parcel, const char *text)
{
    size_t length = strlen(text);
    const uint8_t *end = parcel->bytes + parcel->size;
    for (const uint8_t *at = parcel->bytes + sizeof(uint32_t);
         at < end && (at = memmem(at, (size_t)(end - at), text, length)); at++) {
        uint32_t before;
        memcpy(&before, at - sizeof before, sizeof before);
        if (before == length || at[-1] == length || (at[-1] == 1 && at[-2] == length))
            return true;
    }
    return false;
}

bool af_may_have_name(const af_world *world, const char *text)
{
    const af_buffer *authored = &world->definition->authored;
    AF_EACH_ID (who, &world->absences) {
        const af_buffer *parcel = &af_absence_at(world, who)->parcel;
        if (af_may_hold_name(text, parcel->bytes, parcel->size))
            return true;
    }
    return af_name_find(&world->names, text) || owns_fact(world, text) ||
           af_may_hold_name(text, authored->bytes, authored->size);
}

bool af_text_stays(const af_world *world, const char *text)
{
    AF_EACH_ID (who, &world->absences)
        if (is_in_parcel(&af_absence_at(world, who)->parcel, text))
            return true;
    return af_is_stored(world, text) || owns_fact(world, text) || is_built_in(world, text) ||
           is_authored(world, text);
}

void af_erasure_note(const af_world *world, const char *text, size_t event, AfReply *reply,
                     af_arena *arena)
{
    AfErasure *erasure = AF_NEW(arena, erasure);
    erasure->event = event;
    erasure->stays = af_text_stays(world, text);
    AF_APPEND(arena, reply, erasures) = erasure;
}
