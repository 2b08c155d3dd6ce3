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
    af_arena arena;
    uint64_t replayed;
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

static char *text_of(recovery *r, af_reader bytes)
{
    return af_arena_printf(&r->arena, "%.*s", (int)bytes.size, (const char *)bytes.bytes);
}

static bool run_again(recovery *r, af_host *host, const af_command *command, af_error *error)
{
    af_job job = {.world = host->world,
                  .request = af_arena_unpack_trusted(&r->arena, &af_request__descriptor,
                                                     command->request.bytes, command->request.size),
                  .recorded = af_arena_unpack_trusted(&r->arena, &af_reply__descriptor,
                                                      command->answer.bytes, command->answer.size),
                  .client = text_of(r, command->client),
                  .wall_ms = command->wall_ms,
                  .arena = &r->arena};
    if (job.request && job.recorded && af_check_message(&job.request->base, error))
        af_job_run(&job, AF_UNLIMITED);
    if (!job.journal || job.diverged)
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "this affectd cannot repeat command %" PRIu64
                       " of the world \"%s\"; start the "
                       "release that wrote it, and stop that cleanly",
                       command->position, host->name);
    af_host_review(host);
    r->server->purges.owed |= af_request_has_event(job.request, AF_EVENT__KIND_ERASE);
    r->replayed++;
    return true;
}

static bool replay(recovery *r, const af_command *command, af_error *error)
{
    af_host *host = host_of(r, command->world);
    r->server->hosts.last_id = AF_GREATER(r->server->hosts.last_id, command->world);
    if (!host && command->position == 1) {
        begin_world(r, command->world, text_of(r, command->name));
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
    uint64_t next = host->summary.header.position + 1;
    if (command->position > next)
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "command %" PRIu64 " of the world \"%s\" is missing", next, host->name);
    return command->position < next || run_again(r, host, command, error);
}

static bool replay_batch(void *context, uint64_t number, af_reader batch, af_error *error)
{
    recovery *r = context;
    r->server->commits.last = number;
    for (af_command command; batch.size; af_arena_reset(&r->arena)) {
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
    if (ok && (server->hosts.defined || r.replayed))
        af_log("loaded %zu world%s and replayed %" PRIu64 " command%s in %" PRId64 " ms",
               server->hosts.defined, server->hosts.defined == 1 ? "" : "s", r.replayed,
               r.replayed == 1 ? "" : "s", af_wall_ms(server) - server->started_wall_ms);
    af_map_free(&r.slots);
    af_map_free(&r.missing);
    af_arena_free(&r.arena);
    return ok;
}
