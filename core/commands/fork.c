#include "core/commands/fork.h"

#include "core/commands/job.h"
#include "core/commands/moves/departures.h"
#include "core/commands/moves/moves.h"
#include "core/commands/redefine/apply.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/serials.h"

/* Those who are on their way out, or visiting elsewhere, remain the original world's
 * responsibility. */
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

static void disown_guests(af_world *world)
{
    af_notes guests = af_book_list(world, AF_NOTE_GUEST);
    AF_EACH (guest, &guests)
        af_guest_set_flags(world, guest->traveller.who, AF_GUEST_COPY);
    free(guests.items);
}

/* A fork waits for nobody to return, and has had no arrivals. */
static void forget(af_world *world, af_note_kind kind)
{
    af_notes notes = af_book_list(world, kind);
    AF_EACH (note, &notes)
        af_book_remove(world, note->traveller.who, kind);
    free(notes.items);
}

void af_world_make_fork(af_world *world, const char *name, int64_t wall_ms)
{
    free(world->name);
    world->name = af_copy_text(name);
    af_world_pump(world, wall_ms, AF_UNLIMITED);
    world->header.created_wall_ms = wall_ms; /* Or its moves would pass for another fork's. */
    release_absent(world);
    disown_guests(world);
    forget(world, AF_NOTE_GONE);
    forget(world, AF_NOTE_PASSAGE);
    af_serials_forget_all(world);
    af_copies_forget(world, 0);
    af_arena arena = {0};
    AfDefinition *definition = af_definition_authored(world->definition, &arena);
    definition->has_saved_case = AF_DEFINITION__HAS_SAVED_SAVED;
    definition->saved = world->definition->saved = false;
    definition->has_expires_case = 0;
    definition->clock = AF_CLOCK_MANUAL;
    af_redefine(world, definition, &arena);
    af_arena_free(&arena);
}
