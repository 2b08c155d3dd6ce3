#include "core/rules/memory/stints.h"

#include "core/world/notes.h"
#include "core/world/people/former_members.h"

enum { START, WITHIN, MEMBERSHIPS, NOTES };

/* A tenure's value is how long before its time the name first joined, or this. */
#define ALWAYS (-1.0)

static const af_note *tenure_in(const af_world *world, af_name group, af_name name)
{
    return world->derived.note_counts[AF_NOTE_TENURE]
               ? af_note_find(world, name, (af_note){AF_NOTE_TENURE, .membership.group = group})
               : NULL;
}

static int64_t first_joined_ms(const af_note *tenure)
{
    return tenure && tenure->value >= 0
               ? tenure->at_ms - (int64_t)AF_LESSER(tenure->value, (double)AF_TIME_MS_MAX)
               : INT64_MIN;
}

static bool found(af_stint *stint, af_name group, const af_note *tenure, int64_t until_ms)
{
    stint->group = group;
    stint->from_ms = first_joined_ms(tenure);
    stint->until_ms = until_ms;
    return true;
}

static bool found_lasting(const af_world *world, af_name name, af_stint *stint, af_name group)
{
    return found(stint, group, tenure_in(world, group, name), AF_NEVER);
}

static bool next_noted(const af_world *world, af_name name, af_stint *stint)
{
    if (!af_stints_are_noted(world))
        return false;
    for (const af_notes *notes = af_notes_of(world, name); stint->place < notes->count;) {
        const af_note *note = &notes->items[stint->place++];
        if (note->kind == AF_NOTE_FORMER)
            return found_lasting(world, name, stint, note->membership.group);
        if (note->kind == AF_NOTE_TENURE && note->has_left)
            return found(stint, note->membership.group, note, note->at_ms);
    }
    return false;
}

bool af_stint_next(const af_world *world, af_name name, af_stint *stint)
{
    if (stint->stage == START) {
        stint->membership = af_name_at(&world->names, name)->first_membership;
        stint->stage = !stint->membership && af_is_group(world, name) ? WITHIN : MEMBERSHIPS;
    }
    if (stint->stage == WITHIN) {
        const af_ids *within = &af_group_of(world, name)->within;
        return stint->place < within->count &&
               found_lasting(world, name, stint, within->items[stint->place++]);
    }
    const af_membership *membership = af_membership_at(world, stint->membership);
    if (stint->stage == MEMBERSHIPS && membership && !membership->is_implied) {
        stint->membership = membership->next;
        return found_lasting(world, name, stint, membership->group);
    }
    stint->stage = NOTES;
    stint->membership = 0;
    return next_noted(world, name, stint);
}

bool af_counts_among(const af_world *world, af_name group, af_name name)
{
    AF_EACH_STINT (stint, world, name)
        if (af_stint_lasts(&stint) && af_lies_in(world, stint.group, group))
            return true;
    return false;
}

static void note_tenure(af_world *world, af_name group, af_name name, int64_t from_ms,
                        bool has_left)
{
    af_note_put(world, name,
                (af_note){AF_NOTE_TENURE, .has_left = has_left, .membership.group = group,
                          .value = from_ms == INT64_MIN
                                       ? ALWAYS
                                       : (double)(world->header.now_ms - from_ms)});
}

void af_stint_begin(af_world *world, af_name group, af_name name)
{
    const af_note *earlier = tenure_in(world, group, name);
    if (!af_is_direct_member(world, group, name) && !af_was_member(world, group, name))
        note_tenure(world, group, name, earlier ? first_joined_ms(earlier) : world->header.now_ms,
                    false);
}

void af_stint_end(af_world *world, af_name group, af_name name)
{
    note_tenure(world, group, name, first_joined_ms(tenure_in(world, group, name)), true);
}
