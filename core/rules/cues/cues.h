/* Works out what an animator needs: a face from the emotions, and a bearing and a voice from the
 * mood. Cues are computed from the present state and are never stored. */
#pragma once

#include "affect/v1/query.pb-c.h"
#include "core/base/names.h"
#include "core/model/cue_tables.h"
#include "core/model/model.h"
#include "core/world/types/handle.h"

/* The built-in tables, or a copy in the arena with the rows of `given` (which may be NULL). */
const af_cue_tables *af_cue_tables_compile(const AfModel *given, af_arena *arena, af_error *error);
void af_cue_tables_show_built_in(AfModel *shown, af_arena *arena);

typedef struct {
    float cue[AF_CUES];
} af_cues;

/* `toward` bears on approach alone. It may be 0 or AF_STRANGER. */
af_cues af_cues_of(const af_world *world, af_name who, af_name toward);
AfCues *af_cues_message(af_cues cues, af_arena *arena);
