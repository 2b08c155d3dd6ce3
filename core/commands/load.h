/* Fills an empty world from its records. Records come from files, so all that is in them is
 * checked; a world that fails to load is fit only to be destroyed. This is part of engine.h. */
#pragma once

#include "core/base/record.h"
#include "core/world/types/handle.h"

/* Loads the latest record of each page, in the order of their kinds. */
bool af_world_load(af_world *world, const af_record *record);
bool af_world_finish_load(af_world *world);
/* Both at once, from the pieces of a whole snapshot and of any snapshots since, in that order. */
bool af_world_load_pieces(af_world *world, const af_reader *pieces, size_t count);
/* The same, with another function in place of af_world_load. */
typedef bool af_record_loader(af_world *world, const af_record *record);
bool af_world_load_pieces_by(af_world *world, const af_reader *pieces, size_t count,
                             af_record_loader *load);
