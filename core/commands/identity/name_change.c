#include "core/commands/identity/name_change.h"

#include <string.h>

#include "core/commands/cast/parcel.h"
#include "core/commands/cast/spawning.h"
#include "core/commands/compile/definition_compiler.h"
#include "core/commands/compile/resolve.h"
#include "core/commands/identity/circle.h"
#include "core/commands/identity/parcel_revision.h"
#include "core/commands/redefine/apply.h"
#include "core/language/mentions.h"
#include "core/rules/goals/goals.h"
#include "core/rules/memory/memory.h"
#include "core/streams/touches.h"
#include "core/world/absences.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"
#include "core/world/notes.h"
#include "core/world/people/former_members.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/serials.h"

typedef struct {
    af_world *world;
    const char *old_text, *new_text; /* No new text erases. */
    af_name old, new;
    af_arena arena;
    const af_map *among;      /* The characters that it is confined to, if any. */
    uint32_t held_by_streams; /* No more than they do. */
} change;

static void carry_out(af_world *world, const char *old_text, const char *new_text);

static bool is_held(const change *c)
{
    return af_name_at(&c->world->names, c->old)->holders > 1 + c->held_by_streams;
}

static bool reaches(const change *c, af_name who)
{
    const af_map *spared = c->world->job.spared;
    return (!c->among || af_map_get(c->among, who)) && !(spared && af_map_get(spared, who));
}

/* An erase says what it found. Of a rename it only matters whether there was anything. */
#define COUNT(c, what, n)                                                                          \
    (*((c)->new ? &(c)->world->job.found.amended : &(c)->world->job.found.what) += (n))

/* NULL if it does not name the person. */
static AfDefinition *changed_definition(change *c)
{
    const af_buffer *authored = &c->world->definition->authored;
    if (!af_may_hold_name(c->old_text, authored->bytes, authored->size))
        return NULL;
    AfDefinition *definition = af_definition_authored(c->world->definition, &c->arena);
    return af_definition_substitute(c->world, definition, c->old_text, c->new_text, &c->arena)
               ? definition
               : NULL;
}

/* Another name may take an expression past its limit. */
static bool definition_can_follow(af_world *world, const char *old_text, const char *new_text,
                                  af_error *error)
{
    change c = {.world = world, .old_text = old_text, .new_text = new_text};
    const AfDefinition *changed = changed_definition(&c);
    af_definition *trial = changed ? af_definition_compile(world, changed, false, error) : NULL;
    bool ok = !changed || trial;
    if (trial)
        af_definition_free(&world->names, trial);
    af_arena_free(&c.arena);
    return ok || af_fail(error, error->code, "the definition cannot follow; change it first: %s",
                         error->text);
}

static void change_definition(change *c)
{
    AfDefinition *definition = changed_definition(c);
    if (!definition)
        return;
    if (c->new)
        af_note_renamed(definition, c->old_text, c->new_text, &c->arena);
    af_redefine(c->world, definition, &c->arena);
    COUNT(c, others, 1);
}

/* Changes the character or member itself, and the definition. The changed definition may add a
 * fresh character of the new name, which the old one then replaces. */
static void change_person(change *c)
{
    af_world *world = c->world;
    af_buffer parcel = {0};
    af_ids groups = {0};
    AF_EACH_DIRECT_MEMBERSHIP (membership, world, c->old)
        AF_PUSH(&groups) = membership->group;
    COUNT(c, others, groups.count);
    if (!c->new) {
        af_serial_set_removed(world, af_serial_of(world, c->old), true);
        af_copies_forget(world, c->old);
    } else if (af_character_find(world, c->old)) {
        af_serial_issue(world, c->old);
    }
    /* Its travel notes move to a name that no client can give, so the removals below leave them be.
     */
    af_name aside = c->new ? af_name_intern(&world->names, "\t\t") : 0;
    af_book_move(world, c->old, aside);
    if (af_character_find(world, c->old)) {
        COUNT(c, characters, 1);
        if (c->new)
            af_parcel_pack(world, c->old, &parcel);
        af_cast_remove(world, c->old);
        af_facts_reclaim(world, c->old);
    }
    af_groups_leave_all(world, c->old);
    change_definition(c);
    if (c->new) {
        if (af_character_find(world, c->new))
            af_cast_remove(world, c->new);
        af_groups_leave_all(world, c->new);
        AF_EACH (group, &groups)
            af_group_join(world, *group, c->new);
        if (parcel.size)
            af_parcel_unpack(world, (af_reader){parcel.bytes, parcel.size}, c->new_text, false);
        af_book_move(world, aside, c->new);
        af_name_release(&world->names, aside);
    }
    af_buffer_free(&parcel);
    free(groups.items);
}

static void change_overrides(change *c)
{
    af_world *world = c->world;
    af_map successors = {0};
    af_ids changed = {0};
    af_error error;
    AF_EACH_ID (id, &world->overrides)
        if (af_may_hold_name(c->old_text, af_overrides_at(world, id)->bytes,
                             af_overrides_at(world, id)->size))
            AF_PUSH(&changed) = id;
    AF_EACH (id, &changed) {
        AfProfile *keys = af_overrides_keys(world, *id, &c->arena);
        if (af_profile_substitute(world, keys, c->old_text, c->new_text, &c->arena))
            af_map_set(&successors, *id, af_overrides_make(world, keys, false, &error));
    }
    for (af_name name = 0; successors.count && (name = af_table_next(&world->characters, name));) {
        uint32_t old = af_character_find(world, name)->overrides,
                 new = af_map_get(&successors, old);
        if (new &&reaches(c, name)) {
            COUNT(c, others, 1);
            af_self self = af_self_open(world, name);
            af_carers_update(world, name, self.profile, false);
            self.character->overrides = new;
            af_carers_update(world, name, af_profile_of(world, self.character), true);
            af_overrides_hold(world, new);
            af_overrides_release(world, old);
        }
    }
    AF_EACH (id, &changed)
        if (af_map_get(&successors, *id))
            af_overrides_release(world, af_map_get(&successors, *id));
    af_map_free(&successors);
    free(changed.items);
}

static bool reaches_all_who_know(const change *c, af_name id)
{
    af_ids knowers = {0};
    if (c->among || c->world->job.spared)
        af_map_keys(af_index_get(&c->world->derived.knowers, id), &knowers);
    bool all = true;
    AF_EACH (who, &knowers)
        all &= reaches(c, *who);
    free(knowers.items);
    return all;
}

static void change_deed_ids(change *c)
{
    for (af_name id = 0; is_held(c) && (id = af_table_next(&c->world->deed_ids, id));) {
        if (!af_deed_involves(af_deed_id_find(c->world, id), c->old))
            continue;
        if (reaches_all_who_know(c, id)) {
            af_deed_id_substitute(c->world, id, c->old, c->new);
            COUNT(c, others, 1);
        }
    }
}

static void change_bonds(change *c)
{
    af_world *world = c->world;
    af_ids acquaintances = af_acquaintances_of(world, c->old);
    AF_EACH (who, &acquaintances) {
        if (!reaches(c, *who))
            continue;
        AF_BOND_SCOPE(world);
        size_t count = af_bond_find(world, *who, c->old)->count;
        COUNT(c, memories, count);
        COUNT(c, others, !count);
        if (c->new) {
            af_bond_rename(world, *who, c->old, c->new);
            continue;
        }
        af_bond *bond = af_bond_open(world, *who, c->old);
        while (bond->count)
            af_bond_remove(world, *who, bond, &bond->traces[bond->count - 1]);
        bond->temper = (af_temper){0};
        af_bond_close(world, *who, bond);
    }
    free(acquaintances.items);
}

static bool replace(const change *c, af_name *names, size_t count)
{
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= names[i] == c->old;
        names[i] = names[i] == c->old ? c->new : names[i];
    }
    return found;
}

/* A cause or an id is no person, so only an erase touches those. */
static bool change_trace(const change *c, af_trace *trace, af_account *account)
{
    const af_account *heard = af_account_of(c->world, trace);
    *account = heard ? *heard : (af_account){0};
    bool found = replace(c, account->tellers, account->hops);
    found |= replace(c, &trace->with, 1);
    found |= replace(c, &trace->at, 1);
    return replace(c, &trace->names[1], c->new ? 1 : 3) || found;
}

static bool names_it(const af_world *world, const af_trace *trace, const void *context)
{
    (void)world;
    af_account account;
    af_trace copy = *trace;
    return change_trace(context, &copy, &account);
}

static void rewrite(af_world *world, af_name who, af_bond *bond, af_trace *trace,
                    const void *context)
{
    (void)bond;
    af_account account;
    af_trace copy = *trace;
    change_trace(context, &copy, &account);
    COUNT((const change *)context, memories, 1);
    af_trace_rewrite(world, who, trace, &copy, account.hops ? &account : NULL);
    if (!trace->id && trace->state == AF_TRACE_FAINT)
        trace->state = AF_TRACE_OLDER;
}

static void change_traces_of(change *c, af_name who)
{
    if (reaches(c, who))
        af_revise_bonds(c->world, who, &(af_revision){names_it, rewrite, c});
}

static void change_traces(change *c, const af_ids *likely)
{
    change_traces_of(c, c->new);
    c->held_by_streams = af_streams_holding(c->world, c->old);
    for (size_t i = 0; is_held(c) && i < likely->count; i++)
        change_traces_of(c, likely->items[i]);
    for (af_name who = 0; is_held(c) && (who = af_table_next(&c->world->bond_stores, who));)
        change_traces_of(c, who);
}

static bool change_feeling(const change *c, af_feeling *feeling)
{
    size_t first = c->new || feeling->cause_is_act;
    return replace(c, feeling->names + first, af_feeling_name_count(feeling) - first);
}

static void change_feelings(change *c, af_name who)
{
    bool found = false;
    AF_EACH_FEELING (feeling, af_character_find(c->world, who)) {
        af_feeling copy = *feeling;
        found |= change_feeling(c, &copy);
    }
    if (!found)
        return;
    af_self self = af_self_open(c->world, who);
    for (size_t i = self.character->count; i-- > 0;) {
        af_feeling *feeling = &self.character->feelings[i], changed = *feeling;
        if (!change_feeling(c, &changed))
            continue;
        COUNT(c, feelings, 1);
        if (c->new)
            af_self_replace(&self, feeling, &changed);
        else
            af_self_remove(&self, feeling);
    }
}

/* A character's own notes went with its parcel, but a player's facts are still to be moved. */
static void change_notes(change *c)
{
    af_world *world = c->world;
    const af_notes *own = af_notes_of(world, c->old);
    if (reaches(c, c->old) && !af_catalog_get(&world->definition->facts, c->old)) {
        COUNT(c, others, own->count);
        for (size_t i = 0; c->new &&i < own->count; i++) { /* Each keeps its time. */
            af_note_remove(world, c->new, own->items[i]);
            af_note_append(world, c->new, &own->items[i]);
        }
        af_notes_remove(world, c->old, NULL, NULL);
    }
    af_former_forget(world, c->old);
    af_former_review(world, c->new);
    for (af_name owner = 0; is_held(c) && (owner = af_table_next(&world->notes, owner));)
        if (reaches(c, owner))
            af_notes_substitute(world, owner, c->old, c->new);
    for (af_name who = 0;
         world->derived.note_counts[AF_NOTE_CARE] && (who = af_table_next(&world->notes, who));)
        if (reaches(c, who))
            af_goals_substitute(world, who, c->old_text, c->new_text);
}

static void change_in_scratch_world(af_world *scratch, const af_ids *who, const void *context)
{
    (void)who;
    const change *c = context;
    carry_out(scratch, c->old_text, c->new_text);
}

static void change_parcels(change *c)
{
    af_world *world = c->world;
    if (af_is_away(world, c->old) && reaches(c, c->old)) {
        af_absence_end(world, c->old);
        COUNT(c, characters, 1);
        world->job.found.parcels++;
    }
    AF_EACH_ID (who, &world->absences) {
        if (!reaches(c, who) ||
            !af_absence_revise(world, who, c->old_text, change_in_scratch_world, c))
            continue;
        world->job.found.parcels++;
        if (!af_absence_at(world, who)->parcel.size) { /* It was a copy of the one who is erased. */
            af_copy_release(world, who);
            af_absence_end(world, who);
        }
    }
}

/* A stream may go on holding the name, or that of one of its facts, but only in memory. */
static void unstore(change *c)
{
    af_world *world = c->world;
    af_names *names = &world->names;
    if (af_name_at(names, c->old)->holders == 1 + af_streams_holding(world, c->old))
        af_name_unstore(names, c->old);
    AF_EACH (entry, &world->definition->facts.entries) {
        const af_fact *fact = entry->item;
        af_name name = fact->per_name
                           ? af_name_find(names, af_fact_text(world, c->old, fact->name, &c->arena))
                           : 0;
        if (name && af_name_at(names, name)->holders == af_streams_holding(world, name))
            af_name_unstore(names, name);
    }
}

static change begin(af_world *world, const char *old_text, const char *new_text)
{
    return (change){.world = world,
                    .old_text = old_text,
                    .new_text = new_text,
                    .old = af_name_intern(&world->names, old_text),
                    .new = af_name_intern(&world->names, new_text ? new_text : "")};
}

static void finish(change *c)
{
    af_world *world = c->world;
    if (!c->new) {
        af_deed_id_expire(world, c->old);
        af_tickets_scrub(world, c->old_text);
    }
    af_world_reconsider(world, c->old);
    if (c->new)
        af_world_reconsider(world, c->new);
    else
        unstore(c);
    af_names_drop(&world->names, (af_name[]){c->old, c->new}, 2);
    af_arena_free(&c->arena);
}

static void carry_out(af_world *world, const char *old_text, const char *new_text)
{
    change c = begin(world, old_text, new_text);
    af_ids goals = new_text ? (af_ids){0} : af_goals_at_stake(world);
    af_ids circle = af_circle_of(world, c.old);
    if (reaches(&c, c.old))
        change_person(&c);
    else
        change_definition(&c);
    change_overrides(&c);
    change_bonds(&c);
    change_deed_ids(&c);
    change_parcels(&c);
    change_notes(&c);
    af_goals_let_go(world, goals);
    for (af_name who = 0; is_held(&c) && (who = af_table_next(&world->characters, who));)
        if (reaches(&c, who))
            change_feelings(&c, who);
    change_traces(&c, &circle);
    free(circle.items);
    finish(&c);
}

void af_erase_regardless(af_world *world, const char *text)
{
    carry_out(world, text, NULL);
}

void af_change_name_among(af_world *world, const af_ids *characters, const char *old_text,
                          const char *new_text)
{
    if (new_text && strcmp(old_text, new_text) == 0)
        return;
    change c = begin(world, old_text, new_text);
    af_map among = {0};
    AF_EACH (who, characters) { /* Two people must not become one. */
        AF_BOND_SCOPE(world);
        if (*who != c.old && !(c.new && (*who == c.new || af_bond_find(world, *who, c.new))))
            af_map_set(&among, *who, 1);
    }
    c.among = &among;
    change_overrides(&c);
    change_bonds(&c);
    change_deed_ids(&c);
    AF_EACH (who, characters) {
        if (!reaches(&c, *who))
            continue;
        af_notes_substitute(world, *who, c.old, c.new);
        af_goals_substitute(world, *who, old_text, new_text);
        change_feelings(&c, *who);
        change_traces_of(&c, *who);
    }
    finish(&c);
    af_map_free(&among);
}

bool af_afford_searches(af_world *world, size_t count)
{
    size_t items = world->characters.count + world->definition->cast_size + world->derived.traces +
                   world->deed_ids.count + world->notes.count + world->tickets.table.count;
    return af_afford(world, (int64_t)(count * (8 * items + (1 + world->absences.count) *
                                                               world->definition->authored.size)));
}

bool af_replace_person(af_world *world, const char *old_text, const char *new_text, af_error *error)
{
    if (!af_afford_searches(world, 1))
        return false;
    int64_t budget = world->job.budget;
    world->job.budget = AF_UNLIMITED;
    bool ok = definition_can_follow(world, old_text, new_text, error);
    if (ok)
        carry_out(world, old_text, new_text);
    world->job.budget = budget;
    return ok;
}
