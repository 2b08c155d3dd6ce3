#include "core/commands/redefine/plan_ties.h"

#include <string.h>

#include "core/rules/memory/ties.h"

static const af_catalog *authored_ties(const af_plan *p, af_name name)
{
    uint32_t overrides = af_map_get(&p->overrides_of, name);
    return overrides ? &p->resolved.items[overrides].profile->ties : NULL;
}

static bool check_sides_agree(af_plan *p, af_name who)
{
    AF_EACH (tie, &authored_ties(p, who)->entries) {
        const af_catalog *theirs = tie->name == who ? NULL : authored_ties(p, tie->name);
        const char *back = theirs ? af_catalog_get(theirs, who) : NULL;
        const af_tie_kind *kind = back ? af_tie_kind_find(&p->next->ties, tie->item) : NULL;
        if (!kind || strcmp(kind->inverse->name, back) == 0)
            continue;
        const char *name = af_text(p->world, who), *other = af_text(p->world, tie->name);
        af_error_set(p->error, AF_CODE_CONFLICT,
                     "\"%s\" has \"%s\" as %s, but \"%s\" has \"%s\" as %s; a pair has one tie, so "
                     "keep one side",
                     name, other, kind->name, other, name, back);
        af_error_prepend(p->error, "%s", other);
        af_error_prepend(p->error, "ties");
        return af_within_key(p->error, "characters", name);
    }
    return true;
}

/* An archetype or a counted entry may name one of its own, such as the captain of the guards. */
static bool check_not_own(af_plan *p, const char *name, const AfProfile *keys)
{
    if (!keys || keys->has_count_case || af_check_no_own_tie(keys, name, p->error))
        return true;
    return af_within_key(p->error, "characters", name);
}

bool af_plan_check_ties(af_plan *p, const AfDefinition *after)
{
    for (size_t i = 0; p->strict && i < after->n_characters; i++)
        if (!check_not_own(p, after->characters[i]->key, after->characters[i]->value))
            return false;
    for (size_t i = 0; p->strict && i < p->cast.count; i++)
        if (!check_sides_agree(p, p->cast.items[i]))
            return false;
    return true;
}

static bool is_lost(const af_plan *p, const af_note *note)
{
    return note->kind == AF_NOTE_TIE && af_tie_noted(p->world, p->old, note) &&
           !af_tie_noted(p->world, p->next, note);
}

static bool may_lose_kinds(const af_plan *p)
{
    return p->old->model_fingerprint != p->next->model_fingerprint && af_has_ties(p->world);
}

/* Most are noted on both sides, and are listed from the first. */
static bool is_first_side(const af_world *world, af_name owner, af_name other)
{
    return strcmp(af_text(world, owner), af_text(world, other)) < 0 ||
           !af_note_find(world, other, (af_note){AF_NOTE_TIE, .tie.other = owner});
}

static void list_lost(af_plan *p, af_name who, af_name other, const char *kind)
{
    af_lose(&p->losses, AF_LOSS_KIND_TIES, 1, "%s as %s of %s", af_text(p->world, other), kind,
            af_text(p->world, who));
}

void af_plan_list_lost_ties(af_plan *p)
{
    af_world *world = p->world;
    if (!may_lose_kinds(p))
        return;
    AF_EACH_ID (owner, &world->notes) {
        const af_notes *notes = af_notes_of(world, owner);
        AF_EACH (note, notes)
            if (is_lost(p, note) && is_first_side(world, owner, note->tie.other))
                list_lost(p, owner, note->tie.other, af_text(world, note->tie.kind));
    }
    AF_EACH_ID (who, &world->characters) {
        const af_profile *next = af_plan_next_profile(p, who);
        if (!next || !af_character_find(world, who)->spawned)
            continue;
        AF_EACH (tie, &next->ties.entries)
            if (!af_tie_kind_find(&p->next->ties, tie->item) && af_tie(world, who, tie->name) &&
                !af_note_find(world, who, (af_note){AF_NOTE_TIE, .tie.other = tie->name}))
                list_lost(p, who, tie->name, tie->item);
    }
}

static bool is_dropped(const af_world *world, af_name owner, const af_note *note, const void *plan)
{
    (void)world, (void)owner;
    return is_lost(plan, note);
}

void af_plan_install_ties(af_plan *p)
{
    af_world *world = p->world;
    for (af_name owner = 0; may_lose_kinds(p) && (owner = af_table_next(&world->notes, owner));)
        af_notes_remove(world, owner, is_dropped, p);
    for (size_t i = 0; world->derived.note_counts[AF_NOTE_FORMER_TIE] && i < p->added.count; i++)
        af_ties_arrive(world, p->added.items[i]);
}
