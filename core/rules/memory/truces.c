#include "core/rules/memory/truces.h"

#include "core/world/job/touched.h"
#include "core/world/timers.h"

static bool is_over(const af_world *world, af_name owner, const af_note *note, const void *context)
{
    (void)owner, (void)context;
    return note->kind == AF_NOTE_TRUCE && af_truce_end(note) <= world->header.now_ms;
}

size_t af_truces_count(const af_world *world, af_name who)
{
    size_t count = 0;
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes)
        count += note->kind == AF_NOTE_TRUCE;
    return count;
}

void af_truces_review(af_world *world, af_name who)
{
    int64_t due_ms = AF_NEVER;
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes) {
        if (is_over(world, who, note, NULL))
            af_world_touch_bond(world, who, note->truce.of);
        else if (note->kind == AF_NOTE_TRUCE)
            due_ms = AF_LESSER(due_ms, af_truce_end(note));
    }
    af_notes_remove(world, who, is_over, NULL);
    af_timer_set(world, AF_TIMER_TRUCE, who, due_ms);
}
