#include "core/rules/memory/away.h"

#include "core/rules/memory/memory.h"
#include "core/world/groups.h"
#include "core/world/notes.h"

static bool differs(const af_world *world, const af_trace *trace, const void *is_frozen)
{
    (void)world;
    return trace->is_frozen != *(const bool *)is_frozen;
}

static void freeze(af_world *world, af_name who, af_bond *bond, af_trace *trace,
                   const void *is_frozen)
{
    (void)who, (void)bond;
    af_trace_freeze(trace, *(const bool *)is_frozen, world->header.now_ms);
}

void af_away_settle(af_world *world, af_name name)
{
    bool is_frozen = af_bonds_are_frozen(world, name);
    af_ids acquaintances = af_acquaintances_of(world, name);
    AF_EACH (who, &acquaintances)
        af_revise_bond(world, *who, name, &(af_revision){differs, freeze, &is_frozen});
    free(acquaintances.items);
}

/* Before grudges stop or start running out. */
static void update_tempers(af_world *world, af_name name)
{
    af_ids acquaintances = af_acquaintances_of(world, name);
    AF_EACH (who, &acquaintances) {
        AF_BOND_SCOPE(world);
        const af_bond *bond = af_bond_find(world, *who, name);
        if (bond->temper.bouts)
            af_bond_set_temper(world, *who, bond, af_temper_now(world, bond));
    }
    free(acquaintances.items);
}

static bool set_away(af_world *world, const char *field, const char *text, bool is_away,
                     af_error *error)
{
    if (!af_name_check(field, text, true, error))
        return false;
    af_name name = af_name_find(&world->names, text);
    if (af_is_group(world, name))
        return af_fail(error, AF_CODE_INVALID, "\"%s\" is a group; name each of its members", text);
    if (af_bonds_are_frozen(world, name) == is_away)
        return true;
    if (name && !af_afford_characters(world, af_acquaintance_count(world, name)))
        return false;
    name = af_name_intern(&world->names, text);
    update_tempers(world, name);
    if (is_away)
        af_note_put(world, name, (af_note){.kind = AF_NOTE_AWAY});
    else
        af_note_remove(world, name, (af_note){.kind = AF_NOTE_AWAY});
    af_away_settle(world, name);
    af_name_release(&world->names, name);
    return true;
}

bool af_go_away(af_world *world, const char *text, af_error *error)
{
    return set_away(world, "away", text, true, error);
}

bool af_come_back(af_world *world, const char *text, af_error *error)
{
    return set_away(world, "back", text, false, error);
}
