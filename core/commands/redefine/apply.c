#include "core/commands/redefine/apply.h"

#include <string.h>

#include "core/commands/compile/definition_compiler.h"
#include "core/commands/redefine/expiry.h"
#include "core/commands/redefine/plan_install.h"
#include "core/commands/redefine/plan_losses.h"
#include "core/commands/redefine/plan_ties.h"
#include "core/definition/merge.h"
#include "core/language/mentions.h"
#include "core/rules/goals/goals.h"
#include "core/world/groups.h"
#include "proto/forms/json.h"
#include "proto/forms/write.h"

enum {
    UNITS_PER_CHARACTER = 8,
    BYTES_PER_CHARACTER = 400,
    PLAN_BYTES_PER_CHARACTER = 80,
    BYTES_PER_AUTHORED_BYTE = 16,
    RETUNE_BYTES_MAX = 1024 /* By which a definition grows when it sets a few more keys. */
};

/* A new instance needs no allow_expiry, since its maker has just asked for the expiry. */
static bool check_expiry(af_plan *p, const AfApply *request)
{
    if (*request->from)
        return true;
    if (!af_expiry_check_sender(p->world, p->next, p->error))
        return false;
    p->report->expires_sooner = af_expiry_is_hastened(p->world, p->next);
    return !p->report->expires_sooner || request->allow_expiry || request->dry_run ||
           af_fail_at(p->error, "expires", AF_CODE_CONFLICT,
                      "this would have the saved world \"%s\" deleted after %s; take `expires` "
                      "out, or allow it with --allow-expiry (allow_expiry)",
                      p->world->name, af_duration_text(p->next->expires_ms).text);
}

static bool check_losses(af_plan *p, const AfApply *request, const AfDefinition *before,
                         const AfDefinition *after)
{
    af_plan_list_losses(p, before, after);
    return !p->report->n_losses || request->allow_drop || request->dry_run ||
           af_losses_refuse(&p->losses, p->error);
}

static bool afford_apply(af_world *world, const AfDefinition *given, af_error *error)
{
    size_t size = af_cast_size(given);
    if (size > AF_CHARACTERS_MAX)
        return af_fail_at(error, "characters", AF_CODE_LIMIT,
                          "the cast has %zu characters; a world may have at most %u", size,
                          AF_CHARACTERS_MAX);
    size_t growth =
        size - AF_LESSER(size, AF_GREATER(world->characters.count, world->definition->cast_size));
    if (growth && !af_memory_cap_check(
                      world, growth * BYTES_PER_CHARACTER + size * PLAN_BYTES_PER_CHARACTER, error))
        return af_within(error, "characters");
    size += world->characters.count + world->definition->cast_size + world->notes.count +
            world->memberships.count / UNITS_PER_CHARACTER +
            world->derived.traces / UNITS_PER_CHARACTER;
    return af_afford(world,
                     (int64_t)(size * UNITS_PER_CHARACTER + world->definition->authored.size)) &&
           af_afford_characters(world, world->characters.count) &&
           af_afford(world,
                     (int64_t)(world->absences.count + world->derived.note_counts[AF_NOTE_GONE]) *
                         (int64_t)(given->n_characters + world->definition->cast_size)) &&
           af_afford(world, (int64_t)af_definition__get_packed_size(given));
}

/* An apply that frees memory, or only retunes, goes through even at the cap. */
static bool check_growth(const af_plan *p)
{
    size_t added = p->added.count - AF_LESSER(p->added.count, p->removed.count);
    size_t before = p->old->authored.size, after = p->next->authored.size;
    size_t written = after - AF_LESSER(after, before);
    size_t joinings =
        p->memberships.count + (af_groups_nest_alike(&p->old->groups, &p->next->groups)
                                    ? 0
                                    : af_direct_memberships(p->world));
    size_t implied = joinings * af_implied_bytes(p->next);
    if (!p->report->created && !added && implied <= RETUNE_BYTES_MAX &&
        (written <= RETUNE_BYTES_MAX || p->removed.count || p->report->memories_removed))
        return true;
    return af_memory_cap_check(
        p->world, (added + 1) * BYTES_PER_CHARACTER + written * BYTES_PER_AUTHORED_BYTE + implied,
        p->error);
}

/* Only a dry run tells values. Any other answer is kept, in the journal and for a resend, where an
 * erase could not find all that a value says of someone, such as a label. */
static void report_changes(af_plan *p, const AfApply *request, const AfDefinition *before,
                           const AfDefinition *after)
{
    if (!p->report->created)
        (request->dry_run ? af_compare_with_values : af_compare)(p->arena, before, after,
                                                                 p->report);
    if (request->dry_run && request->with_file)
        p->report->file = af_node_json_text(p->arena, af_write_message(p->arena, &after->base));
}

/* With no request, it is the engine's own change. */
static AfApplied *replace(af_world *world, const AfApply *request, const AfDefinition *before,
                          const AfDefinition *after, bool strict, af_arena *arena, af_error *error)
{
    af_plan p = {
        .world = world, .old = world->definition, .arena = arena, .error = error, .strict = strict};
    if (!(p.next = af_definition_compile(world, after, strict, error)))
        return NULL;
    p.report = AF_NEW(arena, applied);
    p.report->world = af_arena_text(arena, world->name);
    p.report->created = !world->definitions.count;
    bool ok = af_plan_make(&p, before, after) && af_plan_check_ties(&p, after) &&
              (!request || (check_expiry(&p, request) && check_losses(&p, request, before, after) &&
                            check_growth(&p)));
    if (ok && request)
        report_changes(&p, request, before, after);
    if (ok && !request) {
        af_plan_install(&p, false);
    } else if (ok && !request->dry_run) {
        af_ids goals = af_goals_at_stake(world);
        af_plan_note_undone(&p);
        af_plan_install(&p, *request->from);
        af_goals_let_go(world, goals);
    }
    af_plan_free(&p);
    return ok ? p.report : NULL;
}

/* What an instance starts from. It does not end with the world that it was made from. */
static AfDefinition *inherit(af_world *world, const AfApply *request, af_reader inherited,
                             af_arena *arena, af_error *error)
{
    if (world->definitions.count) {
        af_error_set(error, AF_CODE_CONFLICT,
                     "the world \"%s\" exists already; give the instance another name",
                     world->name);
        return NULL;
    }
    if (!af_afford(world, (int64_t)inherited.size))
        return NULL;
    AfDefinition *base =
        af_arena_unpack_trusted(arena, &af_definition__descriptor, inherited.bytes, inherited.size);
    base->has_expires_case = 0;
    base->n_characters = request->without_cast ? 0 : base->n_characters;
    return afford_apply(world, base, error) ? base : NULL;
}

/* A merge that names a spawned character adds to the keys that it was spawned with. */
static const AfDefinition *adopt_spawned(af_world *world, const AfDefinition *given,
                                         af_arena *arena)
{
    AfDefinition *spawned = AF_NEW(arena, definition);
    for (size_t i = 0; i < given->n_characters; i++) {
        const af_character *character =
            af_character_find(world, af_name_find(&world->names, given->characters[i]->key));
        if (!character || !character->spawned ||
            (given->characters[i]->value && given->characters[i]->value->has_count_case))
            continue;
        AfDefinition__CharactersEntry *entry = AF_NEW(arena, definition__characters_entry);
        entry->key = given->characters[i]->key;
        entry->value = af_overrides_keys(world, character->overrides, arena);
        AF_APPEND(arena, spawned, characters) = entry;
    }
    return spawned->n_characters ? af_merge(arena, spawned, given) : given;
}

static bool check_no_lists(const AfDefinition *given, af_error *error)
{
    return !given->n_cast ||
           af_fail_at(error, "cast", AF_CODE_INVALID,
                      "`cast` names files, and the daemon reads none; load the world file with "
                      "`affect apply`, or give its people under `characters`");
}

static bool check_name(const af_world *world, const AfApply *request, const AfDefinition *given,
                       af_error *error)
{
    return !world->definitions.count || !*given->world || strcmp(given->world, world->name) == 0 ||
           request->allow_other_world || *request->from || request->with_state ||
           af_fail_at(error, "world", AF_CODE_CONFLICT,
                      "this defines the world \"%.100s\", but was sent to \"%.100s\"; send it to "
                      "its own, or allow it with allow_other_world",
                      given->world, world->name);
}

/* Whether it counts on characters that it lacks, as that of an instance without its cast may. */
static bool misses_its_cast(af_world *world, const AfDefinition *definition)
{
    af_error error;
    af_definition *compiled = af_definition_compile(world, definition, true, &error);
    if (compiled)
        af_definition_free(&world->names, compiled);
    return !compiled;
}

AfApplied *af_apply(af_world *world, const AfApply *request, af_reader inherited, af_arena *arena,
                    af_error *error)
{
    const AfDefinition *given =
        request->definition ? request->definition : AF_NEW(arena, definition);
    const AfDefinition *base = NULL;
    if (!check_name(world, request, given, error) || !check_no_lists(given, error) ||
        !afford_apply(world, given, error) || !af_check_keys(&given->base, error) ||
        (*request->from && !(base = inherit(world, request, inherited, arena, error))))
        return NULL;
    const AfDefinition *before = af_definition_authored(world->definition, arena);
    given = af_follow_renames(world, before, given, arena);
    AfDefinition *after = base || !request->merge
                              ? af_merge(arena, base, given)
                              : af_merge(arena, before, adopt_spawned(world, given, arena));
    after->world = before->world; /* None: a world may be copied under another name. */
    bool strict = !(base && request->without_cast);
    AfApplied *applied = replace(world, request, before, after, strict, arena, error);
    return !applied && strict && base && misses_its_cast(world, base)
               ? replace(world, request, before, after, false, arena, error)
               : applied;
}

void af_redefine(af_world *world, const AfDefinition *definition, af_arena *arena)
{
    af_error error;
    replace(world, NULL, af_definition_authored(world->definition, arena), definition, false, arena,
            &error);
}
