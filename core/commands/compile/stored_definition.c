#include "core/commands/compile/stored_definition.h"

#include <string.h>

#include "core/commands/compile/definition_compiler.h"
#include "core/commands/compile/people_appendix.h"
#include "core/commands/compile/resolve.h"
#include "core/rules/goals/goals.h"
#include "core/world/groups.h"
#include "core/world/saving/appendix.h"
#include "proto/wire/check.h"

static af_definition *swap(af_world *world, af_definition *definition)
{
    af_definition *old = world->definition;
    world->definition = definition;
    AF_EACH (group, &definition->groups.entries) {
        af_group_open(world, group->name);
        af_spellings_add(world, group->name);
    }
    return old;
}

af_definition *af_definition_install(af_world *world, af_definition *definition)
{
    if (world->definitions.count)
        af_table_edit(&world->definitions, 1);
    else
        af_table_add(&world->definitions);
    return swap(world, definition);
}

/* Its temper, then each goal. */
static void append_profile(const af_profile *profile, af_buffer *out)
{
    af_shown_temper temper = {profile->temper.threshold, profile->temper.expressiveness};
    af_buffer_append(out, &temper, sizeof temper);
    AF_EACH (goal, &profile->goals) {
        af_shown_goal shown = {goal->name, goal->importance};
        af_buffer_append(out, &shown, sizeof shown);
        af_piece_append(out, goal->want->text, strlen(goal->want->text));
    }
}

/* One piece, of all the facts. */
static void append_facts(const af_definition *definition, af_buffer *out)
{
    size_t piece = af_piece_begin(out);
    AF_EACH (entry, &definition->facts.entries) {
        const af_fact *fact = entry->item;
        af_shown_fact shown = {fact->name,         fact->type == AF_TYPE_TRUTH,
                               fact->irreversible, fact->first,
                               fact->low,          fact->high};
        af_buffer_append(out, &shown, sizeof shown);
    }
    af_piece_end(out, piece);
}

/* The authored message as a piece, then the name and the attitudes of each group. */
static void encode_definition(const void *owner, const void *item, af_buffer *out)
{
    const af_world *world = owner;
    (void)item;
    af_piece_append(out, world->definition->authored.bytes, world->definition->authored.size);
    append_facts(world->definition, out);
    af_append_people(world->definition, out);
    AF_EACH (entry, &world->definition->groups.entries) {
        af_buffer_append(out, &entry->name, sizeof entry->name);
        af_attitudes_encode(&((af_group *)entry->item)->attitudes, out);
    }
}

static bool decode_definition(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    (void)item;
    af_arena arena = {0};
    af_error error;
    af_reader authored;
    const AfDefinition *given = af_read_piece(in, &authored)
                                    ? af_arena_unpack_trusted(&arena, &af_definition__descriptor,
                                                              authored.bytes, authored.size)
                                    : NULL;
    af_definition *definition = given && id == 1 && af_check_message(&given->base, &error)
                                    ? af_definition_compile(world, given, false, &error)
                                    : NULL;
    if (definition)
        af_definition_free(&world->names, swap(world, definition));
    af_arena_free(&arena);
    in->size = 0;
    return definition;
}

const af_table_type af_definition_type = {1,    1,   false, encode_definition, decode_definition,
                                          NULL, NULL};

/* Its keys as a piece, then the attitudes that they come to. */
static void encode_overrides(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    const af_overrides *overrides = item;
    af_piece_append(out, overrides->bytes, overrides->size);
    af_attitudes_encode(&overrides->resolved.profile->attitudes, out);
    af_append_person(overrides->resolved.profile, out);
    append_profile(overrides->resolved.profile, out);
}

static bool decode_overrides(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    af_reader keys;
    if (!af_read_piece(in, &keys))
        return false;
    af_overrides_fill(world, id, keys.bytes, keys.size);
    in->size = 0;
    af_arena arena = {0};
    af_error error;
    const AfProfile *own = af_overrides_keys(world, id, &arena);
    bool ok =
        own && af_check_message(&own->base, &error) && world->definitions.count &&
        af_resolve(world, world->definition, own, false, &((af_overrides *)item)->resolved, &error);
    af_arena_free(&arena);
    return ok;
}

static void destroy_overrides(void *item)
{
    af_overrides *overrides = item;
    af_profile_release(NULL, overrides->resolved.profile);
    free(overrides->bytes);
}

const af_table_type af_overrides_type = {
    sizeof(af_overrides), AF_PAGE_SHIFT_MAX, false, encode_overrides,
    decode_overrides,     destroy_overrides, NULL};
