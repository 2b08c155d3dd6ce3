#include "server/recover.h"

#include <inttypes.h>

#include "proto/wire/check.h"
#include "server/call.h"
#include "server/courier.h"
#include "server/log.h"

typedef struct {
    af_server *server;
    af_host *loading;
    af_map slots;   /* Of hosts, by world id. */
    af_map missing; /* Worlds that have commands and no state; each must turn out to be dropped. */
    af_replay replay;
} recovery;

static af_host *host_of(const recovery *r, uint64_t id)
{
    uint32_t slot = af_map_get(&r->slots, id);
    return slot ? *(af_host **)af_table_at(&r->server->hosts.slots, slot) : NULL;
}

static void begin_world(void *context, uint64_t id, const char *name)
{
    recovery *r = context;
    r->loading = af_host_create(r->server, name);
    r->loading->id = id;
    r->server->hosts.last_id = AF_GREATER(r->server->hosts.last_id, id);
    af_map_set(&r->slots, id, r->loading->slot);
}

static bool load_record(void *context, const af_record *record)
{
    return af_world_load(((recovery *)context)->loading->world, record);
}

static bool end_world(void *context)
{
    af_host *host = ((recovery *)context)->loading;
    if (!af_world_finish_load(host->world))
        return false;
    af_host_review(host);
    host->cut_position = host->summary.header.position;
    return true;
}

static char *text_of(af_arena *arena, af_reader bytes)
{
    return af_arena_printf(arena, "%.*s", (int)bytes.size, (const char *)bytes.bytes);
}

bool af_replay_command(af_replay *replay, af_world *world, const char *name,
                       const af_command *command, af_error *error)
{
    uint64_t next = af_world_summary(world).header.position + 1;
    if (command->position != next)
        return command->position < next ||
               af_fail(error, AF_CODE_UNAVAILABLE,
                       "command %" PRIu64 " of the world \"%s\" is missing", next, name);
    af_arena *arena = &replay->arena;
    af_arena_reset(arena);
    af_job job = {.world = world,
                  .request = af_arena_unpack_trusted(arena, &af_request__descriptor,
                                                     command->request.bytes, command->request.size),
                  .recorded = af_arena_unpack_trusted(arena, &af_reply__descriptor,
                                                      command->answer.bytes, command->answer.size),
                  .client = text_of(arena, command->client),
                  .wall_ms = command->wall_ms,
                  .arena = arena};
    if (job.request && job.recorded && af_check_message(&job.request->base, error))
        af_job_run(&job, AF_UNLIMITED);
    if (!job.journal || job.diverged)
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "this affectd cannot repeat command %" PRIu64 " of the world \"%s\"; start "
                       "the release that wrote it, and stop that cleanly",
                       command->position, name);
    replay->has_erased |= af_request_has_event(job.request, AF_EVENT__KIND_ERASE);
    replay->count++;
    return true;
}

static bool replay(recovery *r, const af_command *command, af_error *error)
{
    af_host *host = host_of(r, command->world);
    r->server->hosts.last_id = AF_GREATER(r->server->hosts.last_id, command->world);
    if (!host && command->position == 1) {
        begin_world(r, command->world, text_of(&r->replay.arena, command->name));
        host = r->loading;
    }
    if (!host || !command->position) {
        af_map_set(&r->missing, command->world, command->position > 0);
        af_map_set(&r->slots, command->world, 0);
        if (host) {
            af_checkpoints_forget(host);
            af_host_destroy(host);
        }
        return true;
    }
    bool ok = af_replay_command(&r->replay, host->world, host->name, command, error);
    af_host_review(host);
    return ok;
}

static bool replay_batch(void *context, uint64_t number, af_reader batch, af_error *error)
{
    recovery *r = context;
    r->server->commits.last = number;
    for (af_command command; batch.size;) {
        if (!af_command_read(&batch, &command))
            return af_fail(error, AF_CODE_UNAVAILABLE, "a command is cut short");
        if (!replay(r, &command, error))
            return false;
    }
    return true;
}

static bool recover(recovery *r, af_error *error)
{
    af_server *server = r->server;
    af_journal *journal = server->folder.journal;
    uint64_t *covered = &server->checkpoints.covered.batch;
    if (!af_state_load(server->folder.state,
                       &(af_state_loader){r, begin_world, load_record, end_world}, covered, error))
        return false;
    server->commits.last = *covered;
    server->purges.owed = af_state_owes_purge(server->folder.state);
    if (!journal->read(journal, *covered, replay_batch, r, error))
        return false;
    if (r->missing.count)
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "journal.db has commands for a world that state.db lacks; restore a backup");
    server->purges.owed |= r->replay.has_erased;
    server->commits.durable = server->commits.last;
    AF_EACH_ID (slot, &server->hosts.slots)
        af_host_enter(*(af_host **)af_table_at(&server->hosts.slots, slot));
    af_courier_alert(server);
    return true;
}

bool af_recover(af_server *server, af_error *error)
{
    recovery r = {.server = server};
    bool ok = recover(&r, error);
    if (ok && (server->hosts.defined || r.replay.count))
        af_log("loaded %zu world%s and replayed %" PRIu64 " command%s in %" PRId64 " ms",
               server->hosts.defined, server->hosts.defined == 1 ? "" : "s", r.replay.count,
               r.replay.count == 1 ? "" : "s", af_wall_ms(server) - server->started_wall_ms);
    af_map_free(&r.slots);
    af_map_free(&r.missing);
    af_arena_free(&r.replay.arena);
    return ok;
}
