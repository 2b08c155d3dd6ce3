#include "core/commands/identity/parcel_revision.h"

#include <assert.h>
#include <string.h>

#include "core/commands/cast/parcel.h"
#include "core/commands/compile/lifecycle.h"
#include "core/commands/redefine/apply.h"
#include "core/world/absences.h"

/* An expression escapes a name's quotes and backslashes, so only what precedes them is sought. */
bool af_may_hold_name(const char *text, const void *bytes, size_t size)
{
    return size && memmem(bytes, size, text, strcspn(text, "\"'\\"));
}

bool af_parcel_revise(af_world *world, af_buffer *parcel, af_reviser *revise, const void *context)
{
    af_arena arena = {0};
    af_world *scratch = af_world_create("", world->names.key);
    scratch->job.budget = AF_UNLIMITED;
    AfDefinition *definition = af_definition_authored(world->definition, &arena);
    definition->n_characters = 0;
    af_redefine(scratch, definition, &arena);
    af_reader bytes = {parcel->bytes, parcel->size};
    const char *text = af_parcel_name(bytes, &arena);
    bool found = false;
    if (text && af_parcel_unpack(scratch, bytes, text, false)) {
        af_name who = af_table_next(&scratch->characters, 0);
        revise(scratch, &(af_ids){&who, 1, 1}, context);
        parcel->size = 0;
        if (scratch->characters.count)
            af_parcel_pack(scratch, af_table_next(&scratch->characters, 0), parcel);
        /* The scratch world's definition and groups are this world's, which counts them itself. */
        world->job.found.memories += scratch->job.found.memories;
        world->job.found.feelings += scratch->job.found.feelings;
        found = !parcel->size || scratch->job.found.memories || scratch->job.found.feelings ||
                scratch->job.found.others || scratch->job.found.amended;
    }
    af_world_destroy(scratch);
    af_arena_free(&arena);
    return found;
}

bool af_absence_revise(af_world *world, af_name who, const char *text, af_reviser *revise,
                       const void *context)
{
    assert(af_is_away(world, who));
    const af_absence *absence = af_table_at(&world->absences, who);
    return af_may_hold_name(text, absence->parcel.bytes, absence->parcel.size) &&
           af_parcel_revise(world, &((af_absence *)af_table_edit(&world->absences, who))->parcel,
                            revise, context);
}
