#include "core/world/people/former_members.h"

#include "core/world/character.h"
#include "core/world/job/touched.h"
#include "core/world/notes.h"
#include "core/world/timers.h"

#define RECORD_MS (30 * AF_DAY_MS)

static bool is_of_one_gone(const af_note *note)
{
    return note->kind == AF_NOTE_FORMER || note->kind == AF_NOTE_HOME ||
           (note->kind == AF_NOTE_LABEL && note->value != 0);
}

static bool is_former(const af_world *world, af_name owner, const af_note *note,
                      const void *context)
{
    (void)world, (void)owner, (void)context;
    return note->kind == AF_NOTE_DEAD || is_of_one_gone(note);
}

static bool is_record(const af_world *world, af_name owner, const af_note *note,
                      const void *context)
{
    if (note->kind == AF_NOTE_DEAD)
        return !af_character_find(world, owner);
    return is_former(world, owner, note, context) || note->kind == AF_NOTE_TENURE;
}

bool af_was_member(const af_world *world, af_name group, af_name name)
{
    return af_note_find(world, name, (af_note){AF_NOTE_FORMER, .membership.group = group});
}

void af_former_forget(af_world *world, af_name name)
{
    if (!af_timer_is_set(world, AF_TIMER_FORMER, name))
        return;
    af_notes_remove(world, name, is_former, NULL);
    af_former_review(world, name);
    af_world_reconsider(world, name);
}

/* Each check waits as long again as the character has been gone, so a long absence needs few. */
void af_former_review(af_world *world, af_name name)
{
    int64_t now_ms = world->header.now_ms, wait_ms = 0;
    const af_notes *notes = af_notes_of(world, name);
    AF_EACH (note, notes)
        if (is_record(world, name, note, NULL)) {
            int64_t least_ms = is_of_one_gone(note) ? AF_DAY_MS : RECORD_MS;
            wait_ms = AF_GREATER(wait_ms, AF_GREATER(now_ms - note->at_ms, least_ms));
        }
    af_timer_set(world, AF_TIMER_FORMER, name, wait_ms ? now_ms + wait_ms : AF_NEVER);
}

void af_former_expire(af_world *world, af_name name, uint32_t held_by_streams)
{
    enum { OWN_HOLDERS = 2 }; /* Its notes, and the timer that is running. */
    size_t held_by_labels = af_index_get(&world->derived.label_carriers, name)->count;
    if (af_name_at(&world->names, name)->holders <=
        OWN_HOLDERS + held_by_streams + held_by_labels) {
        af_notes_remove(world, name, is_record, NULL);
        af_world_reconsider(world, name);
    }
    af_former_review(world, name);
}
