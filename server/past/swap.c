#include "server/past/swap.h"

#include <utlist.h>

#include "proto/wire/words.h"
#include "server/os/log.h"
#include "server/worlds/delivery.h"

void af_swap_begin(af_swaps *swaps, af_swap *swap, af_host *host)
{
    af_call *call = host->calls;
    *swap = (af_swap){
        .swaps = swaps, .host = host, .call = call, .report = AF_NEW(&call->arena, restored)};
    call->origin = af_arena_text(&call->arena, host->name);
    DL_DELETE(host->calls, call);
    DL_APPEND(swaps->all, swap);
    af_host_halt(host);
}

static void end(af_swap *swap)
{
    af_host *host = swap->host;
    DL_DELETE(swap->swaps->all, swap);
    DL_CONCAT(swap->streams, host->calls);
    host->calls = swap->streams;
    host->halted = false;
    host->asked_wall_ms = af_wall_ms(host->hosts->loop);
    af_host_review(host);
    af_host_wake(host);
}

void af_swap_give_up(af_swap *swap)
{
    if (swap->world)
        af_hosts_dispose(swap->host->hosts, swap->world);
    end(swap);
    af_call_refuse(swap->call);
}

static void log_swap(const af_swap *swap)
{
    const af_call *call = swap->call;
    const char *token = call->caller ? call->caller->grant->name : NULL;
    const AfRestored *report = swap->report;
    af_buffer line = {0};
    af_buffer_printf(&line, "%s the world \"%s\" to %s",
                     swap->base.kind == AF_BASE_REWIND ? "rewound" : "restored", swap->host->name,
                     af_time_text(report->time_ms).text);
    if (!report->created)
        af_buffer_printf(&line, " from %s", af_time_text(report->replaced_ms).text);
    if (token && *token)
        af_buffer_printf(&line, ", with the token \"%s\"", token);
    af_log("%s", (char *)line.bytes);
    af_buffer_free(&line);
}

static void on_safe(af_call *call)
{
    af_swap *swap = call->context;
    log_swap(swap);
    end(swap);
    af_call_frame_as(call, AF_REPLY__KIND_RESTORED, swap->report);
    af_call_finish(call);
}

/* A cluster's database may have the snapshot although this node's disk was full. So the swap cannot
 * be undone, and it waits for the next checkpoint. */
static void on_stored(af_call *call)
{
    af_swap *swap = call->context;
    af_checkpoints *checkpoints = swap->swaps->checkpoints;
    if (checkpoints->was_full)
        af_checkpoints_await(checkpoints, call, on_stored, swap);
    else
        checkpoints->placement->confirm_owner(checkpoints->placement, swap->host, call, on_safe);
}

/* The names are left out of the answer that is kept, since an erase would not find them there. */
static void record_ticket(const af_swap *swap)
{
    const af_call *call = swap->call;
    if (!call->request->ticket || !call->request->ticket->number)
        return;
    AfRestored report = *swap->report;
    AfReply kept = AF_REPLY__INIT;
    af_buffer answer = {0};
    report.n_stayed_away = report.n_stayed_here = 0;
    kept.kind_case = AF_REPLY__KIND_RESTORED;
    kept.restored = &report;
    af_buffer_pack(&answer, &kept.base);
    af_ticket_record(swap->world, call->client, call->request->ticket,
                     (af_reader){answer.bytes, answer.size});
    af_buffer_free(&answer);
}

static void succeed(uv_work_t *work)
{
    af_swap *swap = AF_OWNER(work, af_call, work)->context;
    af_host *host = swap->host;
    af_arena *arena = &swap->call->arena;
    if (host->summary.defined) {
        swap->base.replaced_ms = af_clock_read(&host->summary.header, swap->wall_ms);
        af_world_succeed(swap->world, host->world, swap->had_name, swap->wall_ms, swap->report,
                         arena);
        af_departures_keep_marks(swap->world, host->world);
    } else {
        af_world_revive(swap->world, swap->had_name, swap->found, swap->wall_ms, swap->report,
                        arena);
    }
    swap->report->world = (char *)swap->call->origin;
    record_ticket(swap);
}

static void on_succeeded(uv_work_t *work, int status)
{
    (void)status;
    af_call *call = AF_OWNER(work, af_call, work);
    af_swap *swap = call->context;
    af_host *host = swap->host;
    af_host_come_back(host, NULL);
    swap->streams = af_feeds_start_over(host);
    af_hosts_dispose(host->hosts, host->world);
    host->world = swap->world;
    host->course = af_wall_ms(host->hosts->loop);
    host->moves_due = true;
    host->arrivals++; /* So that a sweep that is under way looks here again. */
    af_host_review(host);
    if (!host->summary.saved) {
        on_safe(call);
        return;
    }
    host->id = host->id ? host->id : ++host->hosts->last_id;
    host->needs_whole_snapshot = true;
    host->saving.carried_position = host->summary.header.position;
    af_base_take(swap->swaps->bases, host, swap->base);
    af_checkpoints_await(swap->swaps->checkpoints, call, on_stored, swap);
}

static void on_journalled(af_call *call)
{
    ((af_swap *)call->context)->is_ready = true;
}

/* Going back may bring back an expiry that was since lifted or put off. That would delete the world
 * with its history, and then nobody could undo the swap. */
static bool check_expiry(const af_swap *swap)
{
    const af_summary *old = &swap->host->summary;
    af_header next = af_world_summary(swap->world).header;
    bool is_back = next.expires_ms && old->defined && old->saved &&
                   (!old->header.expires_ms || old->header.expires_ms > next.expires_ms);
    return !is_back || next.manual || next.paused ||
           (double)(next.expires_ms - next.now_ms) > next.scale * AF_HOUR_MS ||
           af_fail(&swap->call->error, AF_CODE_CONFLICT,
                   "at that moment the saved world \"%s\" was to expire at %s, so it would be "
                   "deleted within an hour, with its history; choose another moment, or restore a "
                   "save of it under another name",
                   swap->host->name, af_time_text(next.expires_ms).text);
}

void af_swap_in(af_swap *swap)
{
    if (check_expiry(swap))
        af_commit_await(swap->swaps->checkpoints->commits, swap->call, on_journalled, swap);
    else
        af_swap_give_up(swap);
}

void af_seek_answer(const af_host *host, af_call *call)
{
    AfReply reply = AF_REPLY__INIT;
    reply.found = af_world_find(host->world, call->request->transfer, &call->arena);
    af_call_frame(call, &reply);
}

/* Two worlds that are restored together would otherwise wait for each other's answers. */
static void answer_seeks(af_host *host)
{
    af_call *call, *next;
    host->has_errands = false;
    DL_FOREACH_SAFE (host->calls, call, next) {
        if (af_request_is_stage(call->request, AF_TRANSFER__STAGE_SEEK)) {
            DL_DELETE(host->calls, call);
            af_seek_answer(host, call);
            af_call_finish(call);
        }
    }
}

void af_swaps_serve(af_swaps *swaps)
{
    af_swap *swap;
    DL_FOREACH (swaps->all, swap) {
        af_host *host = swap->host;
        if (host->has_errands && !host->away)
            answer_seeks(host);
        if (!swap->is_ready || !af_host_may_be_captured(host))
            continue;
        swap->is_ready = false;
        swap->wall_ms = af_hosts_birth_ms(host->hosts);
        af_host_leave(host);
        uv_queue_work(&host->hosts->loop->uv, &swap->call->work, succeed, on_succeeded);
    }
}
