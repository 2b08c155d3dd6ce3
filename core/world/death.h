/* Who is dead. Any name may be, and a dead character stays in the world. */
#pragma once

#include "core/world/notes.h"

static inline bool af_is_dead(const af_world *world, af_name name)
{
    return world->derived.note_counts[AF_NOTE_DEAD] &&
           af_note_find(world, name, (af_note){.kind = AF_NOTE_DEAD});
}
