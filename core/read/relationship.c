#include "core/read/relationship.h"

#include "core/language/stages.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/readings.h"
#include "core/rules/memory/ties.h"

AfRelationship *af_relationship_of(af_world *world, af_name who, af_name of, af_arena *arena)
{
    AfRelationship *is = AF_NEW(arena, relationship);
    const af_tie_kind *tie = af_tie(world, who, of);
    is->tie = af_arena_text(arena, tie ? tie->name : "");
    is->stage = af_arena_text(arena, af_stage(world, who, of, arena));
    is->trust = (float)af_reading(world, who, of, AF_TRUST);
    is->respect = (float)af_reading(world, who, of, AF_RESPECT);
    is->attraction = (float)af_reading(world, who, of, AF_ATTRACTION);
    is->familiarity = (float)af_reading(world, who, of, AF_FAMILIARITY);
    is->attachment = (float)af_attachment(world, who, of);
    return is;
}
