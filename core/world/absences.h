/* The characters that have left for another world and are neither released nor restored. Each
 * absence holds the character's name and keeps its parcel, so that a move that fails loses
 * nobody. */
#pragma once

#include "core/world/types/state.h"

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

static inline af_absence *af_absence_at(const af_world *world, af_name who)
{
    return af_table_at(&world->absences, who);
}

/* Its parcel is empty. */
af_absence *af_absence_begin(af_world *world, af_name who, uint64_t number, const char *to_world);
void af_absence_end(af_world *world, af_name who);
