/* What a character has found out: who wears a mask, and which tales are made up. */
#pragma once

#include "core/world/notes.h"

/* Whom that character knows to be behind a name; the name itself, as a rule. */
static inline af_name af_known_as(const af_world *world, af_name who, af_name name)
{
    const af_note *note =
        world->derived.note_counts[AF_NOTE_UNMASKED]
            ? af_note_find(world, who, (af_note){AF_NOTE_UNMASKED, .unmasked.mask = name})
            : NULL;
    return note && note->unmasked.wearer ? note->unmasked.wearer : name;
}

/* The act and the actor count too, since the id may have passed to another deed. */
static inline bool af_knows_to_be_false(const af_world *world, af_name who, af_name id, af_name act,
                                        af_name actor)
{
    const af_note *note = af_note_find(world, who, (af_note){AF_NOTE_EXPOSED, .exposed.id = id});
    return note && note->exposed.act == act && note->exposed.actor == actor;
}
