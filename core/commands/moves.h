/* A move between worlds is three commands: the character leaves, arrives in the other world, and is
 * then released here, or restored. Until then its parcel stays in the world that it left. */
#pragma once

#include "core/world/world.h"

/* Under the id of the character's name. */
typedef struct {
    uint64_t number;
    uint64_t mark; /* The daemon's; not stored. */
    char *to_world;
    af_buffer parcel;
} af_absence;

extern const af_table_type af_absences_type;

static inline bool af_is_away(const af_world *world, af_name name)
{
    return af_table_has(&world->absences, name);
}

bool af_leave(af_world *world, const AfMove *event, af_error *error);
bool af_transfer(af_world *world, const AfTransfer *request, af_error *error);
void af_absence_end(af_world *world, af_name who);
