/* A world made from another's cut. */
#include "core/apply.h"
#include "core/moves.h"

/* Those who are on their way out, or visiting elsewhere, are the original's to see to. */
static void release_absent(af_world *world)
{
    af_error error;
    for (af_departure departure = {0}; af_world_next_departure(world, &departure);) {
        AfTransfer transfer = AF_TRANSFER__INIT;
        transfer.stage_case = AF_TRANSFER__STAGE_RELEASE;
        transfer.release = departure.number;
        af_transfer(world, &transfer, &error);
    }
}

bool af_world_load_fork(af_world *world, const af_reader *pieces, size_t count, int64_t wall_ms)
{
    if (!af_world_load_pieces(world, pieces, count))
        return false;
    af_world_pump(world, wall_ms, AF_UNLIMITED);
    release_absent(world);
    af_arena arena = {0};
    AfDefinition *definition = af_definition_authored(world->definition, &arena);
    definition->has_saved_case = AF_DEFINITION__HAS_SAVED_SAVED;
    definition->saved = world->definition->saved = false;
    definition->has_expires_case = 0;
    definition->clock = AF_CLOCK_MANUAL;
    af_redefine(world, definition, &arena);
    af_arena_free(&arena);
    return true;
}
