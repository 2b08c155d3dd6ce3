#include "core/commands/fork.h"

#include "core/commands/compile/lifecycle.h"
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

/* For a copy of another world, which gets that name. */
static void make_fork(af_world *world, const char *name, int64_t wall_ms)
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

int64_t af_fork_take_idle_ms(AfApply *request)
{
    AfDefinition *given = request->definition;
    if (!given || !given->has_expires_case || !given->expires_ms)
        return AF_HOUR_MS;
    given->has_expires_case = 0;
    return (int64_t)AF_LESSER(given->expires_ms, (uint64_t)AF_TIME_MS_MAX);
}

/* Replaces the copy with a new world of the same definition, which is sure to be accepted. */
static void start_afresh(af_job *job)
{
    af_world *copy = job->world;
    AfApply apply = AF_APPLY__INIT;
    apply.definition = af_definition_authored(copy->definition, job->arena);
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_APPLY;
    request.apply = &apply;
    job->world = af_world_create(copy->name, copy->names.key);
    af_world_destroy(copy);
    af_job first = {.world = job->world,
                    .request = &request,
                    .client = "",
                    .wall_ms = job->wall_ms,
                    .arena = job->arena};
    af_job_run(&first, AF_UNLIMITED);
}

bool af_fork_branch_off(af_job *job, AfRequest *request, const char *name)
{
    /* The copy brings the source's sources. */
    request->sources = af_arena_copy(job->arena, &request->apply->from, sizeof(char *));
    request->n_sources = 1;
    request->apply->from = "";
    request->apply->merge = true;
    make_fork(job->world, name, job->wall_ms);
    if (request->apply->afresh)
        start_afresh(job);
    job->request = request;
    af_job_run(job, AF_UNLIMITED);
    if (job->reply.kind_case != AF_REPLY__KIND_APPLIED)
        return false;
    job->reply.applied->created = true;
    return true;
}
