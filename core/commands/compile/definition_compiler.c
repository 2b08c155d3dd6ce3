#include "core/commands/compile/definition_compiler.h"

#include <string.h>

#include "core/commands/compile/act_compiler.h"
#include "core/commands/compile/profile_compiler.h"
#include "core/definition/merge.h"
#include "core/language/decisions.h"
#include "core/language/outputs.h"
#include "core/model/gravity.h"
#include "core/model/trace.h"
#include "core/rules/cues/cues.h"
#include "core/world/groups.h"
#include "core/world/world.h"
#include "proto/wire/reflect.h"
#include "proto/wire/words.h"

enum { DEFAULT_HOPS = 3 };
#define DEFAULT_SHARED_BLAME 0.25f

typedef struct {
    af_world *world;
    af_definition *definition;
    af_error *error;
    bool strict;
} compiler;

/* Reads the value of one map entry, which is an empty message where none was sent. */
typedef bool entry_reader(compiler *c, af_name name, const void *value);

static af_name keep(compiler *c, const char *text)
{
    return af_name_keep(&c->world->names, &c->definition->held, text);
}

static void *allocate(compiler *c, size_t size)
{
    return af_arena_alloc(&c->definition->arena, size);
}

static bool read_map(compiler *c, const AfDefinition *given, const char *key, entry_reader *read)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field_by_name(given->base.descriptor, key);
    for (size_t i = 0; i < af_field_count(&given->base, field); i++) {
        const af_map_entry *entry = *(af_map_entry **)af_field_at(&given->base, field, i);
        const ProtobufCFieldDescriptor *value_field = &entry->base.descriptor->fields[1];
        const void *value = *(void **)af_field_at(&entry->base, value_field, 0);
        if (!value)
            value = af_arena_message(&c->definition->arena, value_field->descriptor);
        if (!af_name_check("the name", entry->key, true, c->error) ||
            !read(c, keep(c, entry->key), value))
            return af_within_key(c->error, key, entry->key);
    }
    return true;
}

static void note_keys(compiler *c, af_catalog *catalog, void *const *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *key = ((const af_map_entry *)entries[i])->key;
        if (*key && strlen(key) <= AF_NAME_BYTES_MAX &&
            !af_catalog_get(catalog, af_name_find(&c->world->names, key)))
            af_catalog_put(catalog, keep(c, key), catalog);
    }
}

static void note_profile(compiler *c, const AfProfile *given)
{
    if (given) {
        note_keys(c, &c->definition->weighed, (void *const *)given->values, given->n_values);
        note_keys(c, &c->definition->own_concepts, (void *const *)given->concepts,
                  given->n_concepts);
        note_keys(c, &c->definition->goals, (void *const *)given->goals, given->n_goals);
    }
}

static bool read_fact(compiler *c, af_name name, const void *given)
{
    af_fact *fact = allocate(c, sizeof *fact);
    fact->name = name;
    af_catalog_put(&c->definition->facts, name, fact);
    return af_fact_read(fact, af_text(c->world, name), given, c->error);
}

static bool declare_group(compiler *c, af_name name, const void *given)
{
    (void)given;
    af_group *group = allocate(c, sizeof *group);
    group->name = name;
    af_catalog_put(&c->definition->groups, name, group);
    return true;
}

static bool read_group(compiler *c, af_name name, const void *value)
{
    const AfGroup *given = value;
    af_group *group = af_catalog_get(&c->definition->groups, name);
    if ((group->kind = given->kind) == AF_FOCUS_SELF)
        return af_fail_at(c->error, "kind", AF_CODE_INVALID,
                          "kind is self; use person, animal or thing");
    group->label = *given->label ? af_arena_text(&c->definition->arena, given->label) : NULL;
    group->shared_blame = given->has_shared_blame_case ? given->shared_blame : DEFAULT_SHARED_BLAME;
    if (!af_name_check("label", given->label, false, c->error) ||
        !af_check_range("shared_blame", group->shared_blame, 0, 1, c->error))
        return false;
    for (size_t i = 0; i < given->n_members; i++) {
        if (!af_check_member(c->world, c->definition, "members", given->members[i], c->error))
            return false;
        af_name member = keep(c, given->members[i]);
        AF_PUSH(&group->members) = member;
        af_index_add(&c->definition->listed, name, member);
    }
    for (size_t i = 0; i < given->n_within; i++) {
        const af_group *outer = af_catalog_require(&c->world->names, &c->definition->groups,
                                                   given->within[i], c->error);
        if (!outer)
            return af_within(c->error, "within");
        AF_PUSH(&group->within) = outer->name;
    }
    return af_attitudes_read(&group->attitudes, &c->world->names, &c->definition->held,
                             (void *const *)given->opinions, given->n_opinions, given->remembers,
                             given->n_remembers, c->error);
}

static bool declare_archetype(compiler *c, af_name name, const void *value)
{
    const AfProfile *given = value;
    af_archetype *archetype = allocate(c, sizeof *archetype);
    *archetype = (af_archetype){name, af_arena_clone(&c->definition->arena, value), NULL, NULL, 0};
    af_catalog_put(&c->definition->archetypes, name, archetype);
    if (*given->archetype)
        return af_fail_at(c->error, "archetype", AF_CODE_INVALID,
                          "an archetype names its parent with `extends`");
    if (given->has_count_case)
        return af_fail_at(c->error, "count", AF_CODE_INVALID, "`count` belongs on a character");
    return af_check_traits(given, c->error);
}

static af_archetype *parent_of(compiler *c, const af_archetype *archetype)
{
    const char *parent = archetype->given->extends;
    return *parent
               ? af_catalog_require(&c->world->names, &c->definition->archetypes, parent, c->error)
               : &c->definition->plain;
}

static bool check_parent(compiler *c, af_name name, const void *given)
{
    (void)given;
    return parent_of(c, af_catalog_get(&c->definition->archetypes, name)) ||
           af_within(c->error, "extends");
}

static bool measure_depth(compiler *c, af_name name, const void *given)
{
    (void)given;
    af_archetype *archetype = af_catalog_get(&c->definition->archetypes, name);
    for (af_archetype *at = archetype; at != &c->definition->plain; at = parent_of(c, at)) {
        if (at == archetype && archetype->depth)
            return af_fail_at(c->error, "extends", AF_CODE_INVALID,
                              "\"%s\" extends itself, through \"%s\"; break the cycle",
                              af_text(c->world, name), archetype->given->extends);
        if (++archetype->depth > AF_EXTENDS_DEPTH_MAX)
            return af_fail_at(c->error, "extends", AF_CODE_LIMIT,
                              "the ancestors of \"%s\" form a cycle or are more than %u deep",
                              af_text(c->world, name), AF_EXTENDS_DEPTH_MAX);
    }
    return true;
}

static bool compile_archetype(compiler *c, af_archetype *archetype, const af_archetype *parent)
{
    archetype->merged = af_inherit(&c->definition->arena, parent, archetype->given);
    archetype->profile =
        af_profile_compile(c->world, c->definition, archetype->merged, c->strict, c->error);
    return archetype->profile;
}

/* Parents first, so that a mistake is reported where it was written. */
static bool compile_archetypes(compiler *c)
{
    af_archetype *plain = &c->definition->plain;
    plain->given = AF_NEW(&c->definition->arena, profile);
    if (!compile_archetype(c, plain, plain))
        return false;
    for (unsigned depth = 1; depth <= AF_EXTENDS_DEPTH_MAX; depth++) {
        AF_EACH (entry, &c->definition->archetypes.entries) {
            af_archetype *archetype = entry->item;
            if (archetype->depth == depth &&
                !compile_archetype(c, archetype, parent_of(c, archetype)))
                return af_within_key(c->error, "archetypes", af_text(c->world, entry->name));
        }
    }
    return true;
}

static bool read_gossip(af_definition *definition, const AfGossip *given, af_error *error)
{
    uint64_t every_ms = given && given->has_every_case ? given->every_ms : 0;
    definition->gossip_ms = (int64_t)every_ms;
    definition->hops = given && given->has_hops_case ? given->hops : DEFAULT_HOPS;
    return (!every_ms || af_check_duration("every", every_ms, AF_SECOND_MS, AF_DAY_MS, error)) &&
           af_check_range("hops", definition->hops, 0, AF_HOPS_MAX, error);
}

static bool read_concepts(compiler *c, const AfDefinition *given)
{
    af_arena *arena = &c->definition->arena;
    AfProfile *common = AF_NEW(arena, profile);
    for (size_t i = 0; i < given->n_concepts; i++) {
        const AfConcept *concept = given->concepts[i]->value;
        AfProfile__ConceptsEntry *entry = AF_NEW(arena, profile__concepts_entry);
        entry->key = af_arena_text(arena, given->concepts[i]->key);
        entry->value = concept ? af_arena_clone(arena, &concept->base) : NULL;
        AF_APPEND(arena, common, concepts) = entry;
    }
    c->definition->common = common;
    return af_concepts_compile(&c->world->names, &c->definition->concepts, common, true,
                               c->error) ||
           af_within(c->error, "concepts");
}

static bool read_expressions(compiler *c, const AfDefinition *given)
{
    if (!af_decisions_declare(c->world, c->definition, given, c->error))
        return af_within(c->error, "decisions");
    if (!af_outputs_compile(c->world, c->definition, given, c->strict, c->error))
        return false;
    return af_decisions_compile(c->world, c->definition, given, c->strict, c->error) ||
           af_within(c->error, "decisions");
}

static bool read_renamed(compiler *c, const AfDefinition *given)
{
    af_definition *definition = c->definition;
    for (size_t i = 0; i < given->n_renamed; i++) {
        const char *old = given->renamed[i]->key, *new = given->renamed[i]->value;
        if (!af_name_check("renamed", old, true, c->error) ||
            !af_name_check("renamed", new, true, c->error))
            return false;
        if (!af_catalog_get(&definition->first_names, keep(c, new)))
            af_catalog_put(&definition->first_names, keep(c, new), af_text(c->world, keep(c, old)));
    }
    return true;
}

static bool read_phrases(compiler *c, const AfDefinition *given)
{
    af_definition *definition = c->definition;
    af_phrase_scope scope = {&c->world->names, &definition->acts, &definition->goals,
                             &definition->arena};
    definition->phrases.language = af_part_phrases(definition->includes);
    return af_phrases_compile(&definition->phrases, &scope, given, c->error);
}

static bool compile(compiler *c, const AfDefinition *given)
{
    af_definition *definition = c->definition;
    definition->seed = given->has_seed_case ? given->seed : 0;
    definition->saved = !given->has_saved_case || given->saved;
    definition->manual = given->clock == AF_CLOCK_MANUAL;
    definition->model_fingerprint = af_fingerprint((const void *)given->model);
    definition->cast_size = af_cast_size(given);
    definition->expires_ms = given->has_expires_case ? (int64_t)given->expires_ms : 0;
    if (!af_check_duration("expires", definition->expires_ms, 0, AF_TIME_MS_MAX, c->error))
        return false;
    if (!read_renamed(c, given))
        return false;
    if (!read_gossip(definition, given->gossip, c->error))
        return af_within(c->error, "gossip");
    for (size_t i = 0; i < given->n_archetypes; i++)
        note_profile(c, given->archetypes[i]->value);
    for (size_t i = 0; i < given->n_characters; i++)
        note_profile(c, given->characters[i]->value);
    if (!af_model_compile(&definition->model, given->model, c->error) ||
        !af_tie_kinds_compile(&definition->ties, given->model, &definition->arena, c->error) ||
        !af_rules_compile(&definition->rules, given->model, c->error) ||
        !(definition->cues = af_cue_tables_compile(given->model, &definition->arena, c->error)))
        return af_within(c->error, "model");
    af_mood_tables_fill(&definition->mood_tables, &definition->model);
    definition->lasts_ms_min = (float)af_lasts_ms_least(&definition->model.constants);
    return af_acts_compile(&c->world->names, definition, given, c->strict, c->error) &&
           read_map(c, given, "facts", read_fact) && read_concepts(c, given) &&
           read_map(c, given, "groups", declare_group) &&
           read_map(c, given, "groups", read_group) &&
           af_groups_link(&definition->groups, &definition->group_tree, &c->world->names,
                          c->error) &&
           read_map(c, given, "archetypes", declare_archetype) &&
           read_map(c, given, "archetypes", check_parent) &&
           read_map(c, given, "archetypes", measure_depth) && compile_archetypes(c) &&
           read_expressions(c, given) && read_phrases(c, given);
}

af_definition *af_definition_compile(af_world *world, const AfDefinition *given, bool strict,
                                     af_error *error)
{
    af_definition *definition = af_definition_empty();
    compiler c = {world, definition, error, strict};
    af_arena scratch = {0};
    bool ok = af_includes_read(&definition->includes, given, error)
                  ? compile(&c, af_lay_on_parts(definition->includes, given, &scratch))
                  : af_within(error, "include");
    af_arena_free(&scratch);
    if (!ok) {
        af_definition_free(&world->names, definition);
        return NULL;
    }
    af_buffer_pack(&definition->authored, &given->base);
    return definition;
}
