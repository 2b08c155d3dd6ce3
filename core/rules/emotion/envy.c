#include "core/rules/emotion/envy.h"

#include <math.h>

enum { ENVIED_MAX = 32 };

unsigned af_envy_bouts(const af_world *world, af_name who, af_name toward)
{
    const af_note *note = af_note_find(world, who, (af_note){AF_NOTE_ENVY, .envy.other = toward});
    return note && world->header.now_ms - note->at_ms < AF_ENVY_LASTS_MS ? (unsigned)note->bouts
                                                                         : 0;
}

void af_note_resentment(af_world *world, af_name who, af_name toward)
{
    af_note_put(world, who,
                (af_note){AF_NOTE_ENVY, .envy.other = toward,
                          .bouts = fmin(af_envy_bouts(world, who, toward) + 1, 255)});
    af_notes_limit(world, who, AF_NOTE_ENVY, ENVIED_MAX);
}
