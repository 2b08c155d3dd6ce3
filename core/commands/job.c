#include "core/commands/job.h"

#include "core/commands/act_trials.h"
#include "core/commands/catch_up.h"
#include "core/commands/digest.h"
#include "core/commands/moves/moves.h"
#include "core/commands/publish.h"
#include "core/commands/redefine/apply.h"
#include "core/commands/remote_amends.h"
#include "core/read/export.h"
#include "core/read/list/listing.h"
#include "core/read/query/query.h"
#include "core/streams/overhearers.h"
#include "core/streams/recorders.h"
#include "core/streams/streams.h"
#include "core/streams/subscriptions.h"
#include "core/streams/touches.h"
#include "core/streams/watches.h"
#include "core/world/store/workspace.h"
#include "core/world/travel/lineage.h"

/* Each stage either finishes or pauses, to be run again. */
enum { STAGE_STAMP, STAGE_ADMIT, STAGE_PERFORM, STAGE_RECORD, STAGE_THEN, STAGE_DONE };

enum { SPELLINGS_PER_JOB = 20000 };

bool af_request_is_command(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_PUBLISH ||
           request->kind_case == AF_REQUEST__KIND_TRANSFER ||
           (request->kind_case == AF_REQUEST__KIND_APPLY && !request->apply->dry_run);
}

static void refuse(af_job *job, const af_error *error)
{
    job->reply.kind_case = AF_REPLY__KIND_ERROR;
    job->reply.error = af_error_to_message(error, job->arena);
}

static const AfTicket *ticket_of(const af_job *job)
{
    const AfTicket *ticket = job->request->ticket;
    return ticket && ticket->number && *job->client ? ticket : NULL;
}

static int stamp(af_job *job)
{
    af_header *header = &job->world->header;
    job->wall_ms = header->wall_ms = AF_GREATER(header->wall_ms, job->wall_ms);
    if (!job->world->definitions.count)
        header->created_wall_ms = job->wall_ms;
    job->world->job.sender = job->request->sender;
    job->world->names.spelling_left = SPELLINGS_PER_JOB;
    job->world->job.found = (af_found){0};
    job->world->job.event = 0;
    const AfTransfer *transfer =
        job->request->kind_case == AF_REQUEST__KIND_TRANSFER ? job->request->transfer : NULL;
    if (transfer && transfer->stage_case == AF_TRANSFER__STAGE_DOWNTIME)
        af_catch_up_prepare(job->world, (int64_t)transfer->downtime->unserved_ms);
    af_reply__init(&job->reply);
    return STAGE_ADMIT;
}

bool af_job_is_resend(af_job *job)
{
    const AfTicket *ticket = ticket_of(job);
    af_reader answer;
    af_ticket_status status =
        ticket ? af_ticket_look_up(job->world, job->client, ticket, &answer) : AF_TICKET_NEW;
    if (status == AF_TICKET_NEW)
        return false;

    const AfReply *kept =
        status == AF_TICKET_ANSWERED
            ? af_arena_unpack_trusted(job->arena, &af_reply__descriptor, answer.bytes, answer.size)
            : NULL;
    if (!kept) {
        af_error error;
        af_error_set(&error, AF_CODE_OUTCOME_UNKNOWN,
                     "the answer to this ticket's number is no longer kept, so it is not applied "
                     "again; give each new command a higher number");
        af_reply__init(&job->reply);
        refuse(job, &error);
        return true;
    }
    job->reply = *kept;
    job->amends = kept->amends;
    job->reply.amends = NULL;
    if (job->reply.kind_case == AF_REPLY__KIND_PUBLISHED)
        job->reply.published->repeated = true;
    return true;
}

static int admit(af_job *job)
{
    return af_request_is_command(job->request) && !job->recorded && af_job_is_resend(job)
               ? STAGE_THEN
               : STAGE_PERFORM;
}

static bool ask(af_job *job, const AfQuery *request, AfAnswers *answers)
{
    if (!af_answer(job->world, request, answers, job->arena))
        return false;
    af_try_acts(job->world, request, answers, job->arena);
    return true;
}

static bool query(af_job *job, const AfQuery *request, af_error *error)
{
    job->reply.kind_case = AF_REPLY__KIND_ANSWERS;
    if (!job->reply.answers)
        job->reply.answers = AF_NEW(job->arena, answers);
    return af_check_query(request, error) && ask(job, request, job->reply.answers);
}

static bool apply(af_job *job, const AfRequest *request, af_error *error)
{
    af_world *world = job->world;
    const AfDefinition *before = af_is_recorded(world) && !request->apply->dry_run
                                     ? af_definition_authored(world->definition, job->arena)
                                     : NULL;
    af_reader inherited = {request->inherited.data, request->inherited.len};
    job->reply.kind_case = AF_REPLY__KIND_APPLIED;
    AF_FOLLOW_BEGIN(world, .apply = request->apply);
    const AfApplied *applied = job->reply.applied =
        af_apply(world, request->apply, inherited, job->arena, error);
    af_follow_end(world, applied && (applied->created || applied->n_changes));
    if (before && job->reply.applied && job->reply.applied->n_changes)
        af_recorders_note_apply(world, before, request->apply, job->arena);
    if (job->reply.applied && !request->apply->dry_run) {
        world->header.has_lineage |= job->reply.applied->created;
        af_sources_note(world, request->apply->from, request->sources, request->n_sources);
    }
    return job->reply.applied;
}

static bool move(af_world *world, const AfTransfer *request, af_error *error)
{
    AF_FOLLOW_BEGIN(world, .transfer = request);
    bool ok = af_transfer(world, request, error);
    af_follow_end(world, ok);
    return ok;
}

static bool transfer(af_job *job, const AfTransfer *request, af_error *error)
{
    af_world *world = job->world;
    AfReply *reply = &job->reply;
    if (request->stage_case == AF_TRANSFER__STAGE_AMENDS)
        return af_remote_amends_apply(world, request, reply, job->arena);
    if (request->stage_case == AF_TRANSFER__STAGE_DOWNTIME)
        af_clock_note_downtime(&world->header, request->downtime);
    else if (!move(world, request, error))
        return false;
    if (request->stage_case == AF_TRANSFER__STAGE_ARRIVE) {
        reply->is_visit = af_world_is_temporary(world);
        reply->birth = (uint32_t)world->header.created_wall_ms;
    }
    if (world->job.notices.count) {
        reply->kind_case = AF_REPLY__KIND_PUBLISHED;
        reply->published = AF_NEW(job->arena, published);
        af_notices_hand_over(world, 0, reply->published, job->arena);
    } else {
        reply->kind_case = AF_REPLY__KIND_DONE;
        reply->done = AF_NEW(job->arena, done);
    }
    return true;
}

static bool dispatch(af_job *job, af_error *error)
{
    af_world *world = job->world;
    const AfRequest *request = job->request;
    AfReply *reply = &job->reply;
    switch (request->kind_case) {
    case AF_REQUEST__KIND_PUBLISH:
        return af_publish(job, request->publish, error);
    case AF_REQUEST__KIND_QUERY:
        return query(job, request->query, error);
    case AF_REQUEST__KIND_APPLY:
        return apply(job, request, error);
    case AF_REQUEST__KIND_TRANSFER:
        return transfer(job, request->transfer, error);
    case AF_REQUEST__KIND_LIST:
        reply->kind_case = AF_REPLY__KIND_LISTING;
        return (reply->listing = af_list(world, request->list, job->arena, error));
    case AF_REQUEST__KIND_EXPORT_WORLD:
        reply->kind_case = AF_REPLY__KIND_DEFINITION;
        return (reply->definition = af_export(world, request->export_world, job->arena));
    case AF_REQUEST__KIND_DIGEST:
        reply->kind_case = AF_REPLY__KIND_DIGEST;
        return (reply->digest = af_digest(world, job->arena));
    case AF_REQUEST__KIND_SUBSCRIBE:
        return (job->stream = af_subscribe(world, request->id, request->subscribe, error));
    case AF_REQUEST__KIND_RECORD:
        return (job->stream =
                    af_record_commands(world, request->id, request->record, job->arena, error));
    case AF_REQUEST__KIND_WATCH:
        return (job->stream = af_watch(world, request->id, request->watch, error));
    case AF_REQUEST__KIND_OVERHEAR:
        return (job->stream = af_overhear(world, request->id, request->overhear, error));
    default:
        job->diverged = true;
        return af_fail(error, AF_CODE_INVALID, "a world takes no such request");
    }
}

static void keep_recorded_answer(af_job *job)
{
    job->reply = *job->recorded;
    job->reply.n_lulls = job->reply.n_erasures = 0;
}

static int perform(af_job *job)
{
    af_error error;
    error.path_size = 0;
    if (!af_world_catch_up(job->world))
        return STAGE_PERFORM;
    job->anchor_ms = job->world->header.anchor_ms;
    if (job->recorded && job->recorded->kind_case == AF_REPLY__KIND_ERROR) {
        keep_recorded_answer(job);
    } else if (!dispatch(job, &error)) {
        if (job->world->job.paused)
            return STAGE_PERFORM;
        job->diverged |= job->recorded != NULL;
        if (job->recorded && job->of_older_rules)
            keep_recorded_answer(job);
        else
            refuse(job, &error);
    }
    return af_request_is_command(job->request) && job->world->definitions.count ? STAGE_RECORD
                                                                                : STAGE_DONE;
}

/* A refusal, a notice or a telling may name someone whom its own batch erases. */
static void scrub_own_answer(const af_job *job)
{
    if (job->request->kind_case != AF_REQUEST__KIND_PUBLISH ||
        job->reply.kind_case != AF_REPLY__KIND_PUBLISHED)
        return;
    const AfPublish *request = job->request->publish;
    bool has_text = job->reply.published->n_refusals || job->reply.published->n_notices ||
                    job->reply.published->n_told;
    for (size_t i = 0; has_text && i < request->n_events; i++)
        if (request->events[i]->kind_case == AF_EVENT__KIND_ERASE && *request->events[i]->erase)
            af_tickets_scrub(job->world, request->events[i]->erase);
}

static af_reader pack(const AfReply *reply, af_arena *arena)
{
    uint8_t *bytes = af_arena_alloc(arena, af_reply__get_packed_size(reply));
    return (af_reader){bytes, af_reply__pack(reply, bytes)};
}

static int record(af_job *job)
{
    AfReply kept = job->reply;
    kept.amends = job->amends;
    size_t erasures = kept.n_erasures;
    kept.n_erasures = job->reply.n_erasures = 0;
    job->answer = pack(&kept, job->arena);
    job->journal = true;
    job->world->header.position++;
    if (ticket_of(job)) {
        af_ticket_record(job->world, job->client, ticket_of(job), job->answer);
        scrub_own_answer(job);
    }
    if (job->world->memory_cap.lulls.count || erasures) {
        kept.n_erasures = erasures;
        af_memory_cap_hand_over_lulls(job->world, &kept, job->arena);
        job->answer = pack(&kept, job->arena);
    }
    return job->recorded ? STAGE_DONE : STAGE_THEN;
}

static int answer_then(af_job *job)
{
    if (job->request->kind_case != AF_REQUEST__KIND_PUBLISH || !job->request->publish->then ||
        job->reply.kind_case != AF_REPLY__KIND_PUBLISHED)
        return STAGE_DONE;
    AfPublished *result = job->reply.published;
    if (!result->answers)
        result->answers = AF_NEW(job->arena, answers);
    return af_world_catch_up(job->world) && ask(job, job->request->publish->then, result->answers)
               ? STAGE_DONE
               : STAGE_THEN;
}

bool af_job_run(af_job *job, int64_t budget)
{
    static int (*const stages[])(af_job *) = {stamp, admit, perform, record, answer_then};
    job->world->job.budget = budget;
    job->world->job.paused = false;
    job->world->memory_cap.recorded = job->recorded;
    while (job->stage != STAGE_DONE && !job->world->job.paused) {
        job->stage = stages[job->stage](job);
        af_streams_drain(job->world);
    }
    job->world->memory_cap.recorded = NULL;
    af_workspace_rest(job->world->workspace);
    job->reply.id = job->stage == STAGE_DONE ? job->request->id : 0; /* Not part of the record. */
    return job->stage == STAGE_DONE;
}

af_pump_status af_world_pump(af_world *world, int64_t wall_ms, int64_t budget)
{
    world->header.wall_ms = AF_GREATER(world->header.wall_ms, wall_ms);
    world->job.budget = budget;
    world->job.paused = false;
    if (!af_world_catch_up(world))
        return AF_PUMP_STUCK;
    bool served = world->job.budget < budget;
    bool is_done = af_streams_serve(world, &served);
    af_workspace_rest(world->workspace);
    return is_done ? AF_PUMP_DONE : served ? AF_PUMP_MORE : AF_PUMP_STUCK;
}
