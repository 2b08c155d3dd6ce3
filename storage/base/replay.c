#include "storage/base/replay.h"

#include <inttypes.h>
#include <sodium.h>

#include "proto/wire/check.h"
#include "proto/wire/requests.h"

af_world *af_empty_world(const char *name)
{
    uint8_t key[AF_HASH_KEY_BYTES];
    randombytes_buf(key, sizeof key);
    return af_world_create(name, key);
}

/* A newer release may ask the sender to confirm a drop or an expiry. This command has been
 * acknowledged already, so it counts as confirmed. */
static void confirm_all(AfRequest *request)
{
    if (request->kind_case == AF_REQUEST__KIND_APPLY)
        request->apply->allow_drop = request->apply->allow_expiry =
            request->apply->allow_other_world = true;
    if (request->kind_case == AF_REQUEST__KIND_PUBLISH)
        request->publish->allow_drop = request->publish->allow_expiry = true;
}

/* Without the reason, which may name a person. */
static void note_divergence(af_replay *replay, const char *name, uint64_t position, size_t events)
{
    af_buffer *lines = &replay->divergences;
    af_buffer_printf(lines, "the newer rules refuse ");
    if (events)
        af_buffer_printf(lines, "%zu event%s of ", events, events == 1 ? "" : "s");
    af_buffer_printf(lines,
                     "command %" PRIu64 " of the world \"%s\"; the replay went on without that\n",
                     position, name);
}

bool af_replay_command(af_replay *replay, af_world *world, const char *name,
                       const af_command *command, af_error *error)
{
    uint64_t next = af_world_summary(world).header.position + 1;
    if (command->position != next)
        return command->position < next ||
               af_fail(error, AF_CODE_UNAVAILABLE,
                       "command %" PRIu64 " of the world \"%s\" is missing", next, name);
    if (command->rules > AF_RULES_VERSION)
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "command %" PRIu64 " of the world \"%s\" ran under version %u of the rules, "
                       "and this affectd has version %d; upgrade affectd",
                       next, name, (unsigned)command->rules, AF_RULES_VERSION);
    af_arena *arena = &replay->arena;
    af_arena_reset(arena);
    AfRequest *request = af_command_request(command, arena);
    af_job job = {.world = world,
                  .request = request,
                  .recorded = af_command_answer(command, arena),
                  .client = af_read_text(arena, command->client),
                  .wall_ms = command->wall_ms,
                  .of_older_rules = command->rules < AF_RULES_VERSION,
                  .arena = arena};
    if (request && job.recorded && af_check_message(&request->base, error)) {
        if (replay->format && job.recorded->kind_case != AF_REPLY__KIND_ERROR &&
            !replay->format->revise(world, request, arena))
            return af_fail(error, AF_CODE_UNAVAILABLE,
                           "command %" PRIu64 " of the world \"%s\" is damaged; restore a backup",
                           next, name);
        if (job.of_older_rules)
            confirm_all(request);
        af_job_run(&job, AF_UNLIMITED);
    }
    if (!job.journal || (job.diverged && !job.of_older_rules))
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "this affectd cannot repeat command %" PRIu64 " of the world \"%s\"; start "
                       "the release that wrote it, and stop that cleanly",
                       next, name);
    if (job.diverged)
        note_divergence(replay, name, next, job.events_diverged);
    replay->has_erased |= af_request_has_event(request, AF_EVENT__KIND_ERASE);
    af_erasures_add_command(&replay->erasures, request, job.recorded, name, command->wall_ms);
    replay->under_older_rules += job.of_older_rules;
    replay->count++;
    return true;
}

void af_replay_pass_over(af_replay *replay, const char *name, const af_command *command)
{
    af_arena *arena = &replay->arena;
    const AfRequest *request = af_command_request(command, arena);
    const AfReply *answer = af_command_answer(command, arena);
    if (request && answer)
        af_erasures_add_command(&replay->erasures, request, answer, name, command->wall_ms);
    af_arena_reset(arena);
}

void af_replay_add(af_replay *sum, const af_replay *part)
{
    sum->count += part->count;
    sum->under_older_rules += part->under_older_rules;
    sum->has_erased |= part->has_erased;
    af_erasures_add_since(&sum->erasures, &part->erasures, 0);
    if (part->divergences.size)
        af_buffer_printf(&sum->divergences, "%s", (const char *)part->divergences.bytes);
}

void af_replay_report(const af_replay *replay, af_buffer *log)
{
    uint64_t count = replay->under_older_rules;
    const af_buffer *lines = &replay->divergences;
    if (count)
        af_buffer_printf(log,
                         "replayed %" PRIu64 " command%s under newer rules (version %d); "
                         "%sfeelings may differ from the first run\n%s",
                         count, count == 1 ? "" : "s", AF_RULES_VERSION,
                         lines->size ? "" : "none was dropped, but ",
                         lines->size ? (const char *)lines->bytes : "");
}

void af_replay_free(af_replay *replay)
{
    af_arena_free(&replay->arena);
    af_buffer_free(&replay->divergences);
    af_erasures_free(&replay->erasures);
}
