/* Turns a traveller's parcel of format 1 into one of the present format. */
#pragma once

#include "core/engine.h"
#include "core/model/feeling.h"

/* Appends it to `out`. Its memories are judged by the acts of the world that holds it or that it
 * is to enter. False if it is damaged. */
bool af_upgrade_parcel(const af_world *world, af_reader parcel, af_buffer *out);

/* Format 1 kept no odds, and left an unused floor in their place. */
static inline void af_upgrade_feeling(af_feeling *feeling)
{
    if (feeling->is_prospect)
        feeling->odds = 0;
}
