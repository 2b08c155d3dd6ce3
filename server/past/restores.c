#include "server/past/restores.h"

#include <string.h>
#include <utlist.h>

#include "server/call/access.h"
#include "server/call/inquiry.h"

/* In its call's arena. */
typedef struct {
    af_swap swap;
    af_look look;

    af_reader save;
    af_buffer uploaded;
    af_save_label label;
    af_erasures erasures;
    af_world_names others;
    const AfToken *grant;
} restoring;

static bool read_label(af_restores *restores, af_call *call, af_reader *save, af_save_label *label)
{
    return af_shipping_peek(&restores->shipments->shipping, call->request->restore, save,
                            &call->error) &&
           af_save_read_label(*save, label, &call->arena, &call->error);
}

bool af_restore_name_world(af_restores *restores, af_call *call)
{
    af_save_label label;
    if (*call->request->world)
        return true;
    if (!read_label(restores, call, &(af_reader){0}, &label))
        return false;
    call->request->world = (char *)label.world;
    return true;
}

static void on_found(af_call *call, size_t index, const AfReply *reply)
{
    (void)index;
    restoring *job = call->context;
    if (af_reply_code(reply) != AF_CODE_NOT_FOUND)
        af_inquiry_must_succeed(call, index, reply);
    for (size_t i = 0; reply->found && i < reply->found->n_all; i++)
        AF_APPEND(&call->arena, job->swap.found, all) =
            af_arena_clone(&call->arena, &reply->found->all[i]->base);
}

static void on_sought(af_call *call)
{
    (call->valid ? af_swap_in : af_swap_give_up)(call->context);
}

/* A world that cannot have any of the travellers is not asked, since it may be in a long job. */
static bool may_have_travellers(const af_host *host, const AfSeek *seek)
{
    return !host || host->summary.guests || (host->summary.defined && seek->n_guests);
}

static void seek_travellers(af_call *call)
{
    restoring *job = AF_OWNER(call->context, restoring, others);
    af_hosts *hosts = job->swap.host->hosts;
    AfTransfer question = AF_TRANSFER__INIT;
    question.stage_case = AF_TRANSFER__STAGE_SEEK;
    question.seek = af_world_seek(job->swap.world, &call->arena);
    question.from_world = (char *)call->origin;
    AfRequest request = af_transfer_request(&question);

    for (size_t i = 0; question.seek && i < job->others.n_names; i++) {
        const char *name = job->others.names[i];
        if (strcmp(name, call->origin) != 0 && af_token_sees(job->grant, name) &&
            may_have_travellers(af_host_find(hosts, name), question.seek))
            af_hosts_send(hosts, af_inquiry(call, &request, i, on_found), name);
    }
    af_inquiries_then(call, on_sought, job);
}

static void load(uv_work_t *work)
{
    af_call *call = AF_OWNER(work, af_call, work);
    restoring *job = call->context;
    job->swap.world = af_empty_world(call->origin);
    if ((call->valid = af_save_load(job->save, job->swap.world, &call->error)))
        job->swap.report->erased = af_erasures_apply(&job->erasures, job->swap.world,
                                                     job->label.world, job->label.taken_wall_ms);
    af_erasures_free(&job->erasures);
    af_buffer_free(&job->uploaded);
}

static void on_loaded(uv_work_t *work, int status)
{
    (void)status;
    af_call *call = AF_OWNER(work, af_call, work);
    restoring *job = call->context;
    af_placement *placement = job->swap.host->hosts->placement;
    if (call->valid && job->swap.had_name && !job->swap.host->summary.defined)
        placement->list_names(placement, call, &job->others, seek_travellers);
    else
        on_sought(call);
}

static void on_erasures_found(af_call *call)
{
    const restoring *job = call->context;
    uv_queue_work(&job->swap.host->hosts->loop->uv, &call->work, load, on_loaded);
}

bool af_restore_has_memory(const af_capacity *capacity, const af_save_label *label, af_error *error)
{
    return label->record_bytes <= af_capacity_memory_left(capacity) / AF_MEMORY_PER_STORED_BYTE ||
           af_fail(error, AF_CODE_LIMIT, "the save's world would pass the daemon's max-memory");
}

static bool check_restore(af_restores *restores, restoring *job)
{
    af_call *call = job->swap.call;
    const af_host *host = job->swap.host;
    const af_capacity *capacity = restores->shipments->capacity;
    if (!read_label(restores, call, &job->save, &job->label))
        return false;
    if (host->summary.defined && !call->request->restore->replace)
        return af_fail_at(&call->error, "world", AF_CODE_CONFLICT,
                          "the world \"%s\" exists already; restore under another name with --as, "
                          "or replace it with --replace (replace)",
                          host->name);
    if (!af_restore_has_memory(capacity, &job->label, &call->error))
        return false;
    return af_capacity_has_disk(capacity, 2 * job->label.record_bytes) ||
           af_fail(&call->error, AF_CODE_UNAVAILABLE,
                   "the daemon's disk has no room for the save's world; free some space");
}

static void restore(af_restores *restores, restoring *job)
{
    af_call *call = job->swap.call;
    af_placement *placement = job->swap.host->hosts->placement;
    if (!check_restore(restores, job)) {
        af_swap_give_up(&job->swap);
        return;
    }
    job->uploaded = af_shipping_take(&restores->shipments->shipping, call->request->restore);
    job->grant = af_access_keep_grant(call);
    job->swap.base.kind = AF_BASE_RESTORE;
    job->swap.had_name = strcmp(job->label.world, call->origin) == 0;
    job->swap.found = AF_NEW(&call->arena, found);
    call->context = job;
    placement->find_erasures(placement, call, job->label.taken_wall_ms, &job->erasures,
                             on_erasures_found);
}

static bool find_moment(af_look *look, AfMoment *moment)
{
    const AfRewind *request = look->call->request->rewind;
    if (request->kind_case == AF_REWIND__KIND_TO) {
        *moment = *request->to;
        return true;
    }
    if (request->kind_case != AF_REWIND__KIND_UNDO || !request->undo)
        return af_fail(&look->call->error, AF_CODE_INVALID, "the rewind is empty; set to or undo");
    AF_EACH (base, &look->retrace.bases) {
        if (base->kind >= AF_BASE_REWIND && base > look->retrace.bases.items) {
            moment->kind_case = AF_MOMENT__KIND_BEFORE;
            moment->before = base->point.position;
        }
    }
    return moment->kind_case ||
           af_fail(&look->call->error, AF_CODE_NOT_FOUND,
                   "the history of \"%s\" has no rewind or restore to undo", look->retrace.name);
}

static bool rebuild(af_look *look)
{
    AfMoment moment = AF_MOMENT__INIT;
    af_segment segment;
    return find_moment(look, &moment) && af_look_locate(look, &moment, &segment) &&
           af_look_rebuild(look, &segment);
}

static void on_rebuilt(af_look *look)
{
    af_swap *swap = &AF_OWNER(look, restoring, look)->swap;
    swap->world = look->world;
    swap->base = (af_base){.kind = AF_BASE_REWIND, .parent = look->point.position};
    swap->had_name = true;
    (look->ok ? af_swap_in : af_swap_give_up)(swap);
}

static bool try_rewind(af_look *look)
{
    if (!rebuild(look))
        return false;
    AfRestored report = AF_RESTORED__INIT;
    report.world = (char *)look->call->origin;
    report.characters = af_world_summary(look->world).characters;
    report.time_ms = look->point.time_ms;
    report.replaced_ms = look->present.time_ms;
    af_call_frame_as(look->call, AF_REPLY__KIND_RESTORED, &report);
    af_look_discard_world(look);
    return true;
}

static void on_tried(af_look *look)
{
    (look->ok ? af_call_finish : af_call_refuse)(look->call);
}

/* A world takes no call until its swap is safe, so an answer that it has kept may go at once. */
static bool answers_resend(af_host *host, af_call *call)
{
    call->job = (af_job){.world = host->world,
                         .request = call->request,
                         .client = call->client,
                         .arena = &call->arena};
    if (!af_job_is_resend(&call->job))
        return false;
    DL_DELETE(host->calls, call);
    af_call_answer(call);
    return true;
}

void af_restore_begin(af_restores *restores, af_host *host)
{
    af_call *call = host->calls;
    const AfRequest *request = call->request;
    restoring *job = af_arena_alloc(&call->arena, sizeof *job);
    if (request->kind_case == AF_REQUEST__KIND_REWIND && request->rewind->dry_run) {
        DL_DELETE(host->calls, call);
        job->look = (af_look){.call = call, .work = try_rewind, .done = on_tried};
        af_look_back(restores->looks, &job->look, host);
        return;
    }
    if (answers_resend(host, call))
        return;
    af_swap_begin(restores->swaps, &job->swap, host);
    job->look = (af_look){.call = call, .work = rebuild, .done = on_rebuilt};
    if (request->kind_case == AF_REQUEST__KIND_REWIND)
        af_look_back(restores->looks, &job->look, host);
    else
        restore(restores, job);
}
