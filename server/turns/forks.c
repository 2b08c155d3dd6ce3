#include "server/turns/forks.h"

#include <assert.h>
#include <utlist.h>

enum { IDLE_MS = AF_HOUR_MS };

/* In its call's arena. */
typedef struct {
    af_look look; /* Its `world` is the fork, however that is made. */
    af_capture capture;
    af_host *host;
    char *source;
    void (*done)(af_host *host);
    int64_t idle_ms, wall_ms;
} forking;

bool af_request_is_fork(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_APPLY && request->apply->with_state;
}

static void finish(af_look *look)
{
    forking *fork = (forking *)look;
    af_call *call = look->call;
    if (!look->world && !call->reply.size)
        af_frame_error(&call->reply, call->request->id, &call->error);
    af_capture_release(&fork->capture);
    fork->host->fork_idle_ms = look->world ? fork->idle_ms : 0;
    DL_PREPEND(fork->host->calls, call);
    af_host_come_back(fork->host, look->world);
    fork->done(fork->host);
}

/* Makes the copy a fork, with the request's definition merged in. False if that is refused. */
static bool branch_off(forking *fork, int64_t wall_ms)
{
    af_call *call = fork->look.call;
    AfRequest *request = call->request;
    request->sources = &fork->source;
    request->n_sources = 1; /* The copy brings the source's sources. */
    request->apply->from = "";
    request->apply->merge = true;
    af_world_make_fork(fork->look.world, fork->host->name, wall_ms);

    call->job = (af_job){.world = fork->look.world,
                         .request = request,
                         .client = call->client,
                         .wall_ms = wall_ms,
                         .arena = &call->arena};
    af_job_run(&call->job, AF_UNLIMITED);
    bool ok = call->job.reply.kind_case == AF_REPLY__KIND_APPLIED;
    if (ok)
        call->job.reply.applied->created = true;
    af_call_frame(call, &call->job.reply);
    return ok;
}

static void build(uv_work_t *work)
{
    forking *fork = AF_OWNER(work, forking, look.request);
    const af_capture *capture = &fork->capture;
    fork->look.world = af_empty_world(fork->host->name);
    if (!(af_world_load_pieces(fork->look.world, capture->pieces.items, capture->pieces.count) ||
          af_fail(&fork->look.call->error, AF_CODE_UNAVAILABLE,
                  "the world's copy does not load")) ||
        !branch_off(fork, capture->wall_ms))
        af_look_discard_world(&fork->look);
}

static void on_built(uv_work_t *work, int status)
{
    (void)status;
    finish(AF_OWNER(work, af_look, request));
}

static void on_captured(af_capture *capture)
{
    forking *fork = AF_OWNER(capture, forking, capture);
    fork->look.call->error = capture->error;
    if (capture->error.code)
        finish(&fork->look);
    else
        uv_queue_work(&capture->all->hosts->loop->uv, &fork->look.request, build, on_built);
}

static bool rebuild(af_look *look)
{
    forking *fork = (forking *)look;
    af_segment segment;
    if (!af_look_locate(look, look->call->request->at, &segment) ||
        !af_look_rebuild(look, &segment))
        return false;
    af_world_resume(look->world, fork->wall_ms);
    return branch_off(fork, fork->wall_ms);
}

void af_fork_begin(af_past *past, af_host *host, void (*done)(af_host *host))
{
    af_call *call = host->calls;
    assert(!host->summary.defined && af_request_is_fork(call->request));
    forking *fork = af_arena_alloc(&call->arena, sizeof *fork);
    char *source = call->request->apply->from;
    *fork = (forking){.look = {.call = call, .work = rebuild, .done = finish},
                      .capture = {.source = source, .waiter = host, .on_end = on_captured},
                      .host = host,
                      .source = source,
                      .done = done,
                      .idle_ms = IDLE_MS,
                      .wall_ms = af_hosts_birth_ms(host->hosts)};
    AfDefinition *given = call->request->apply->definition;
    if (given && given->has_expires_case && given->expires_ms) {
        fork->idle_ms = (int64_t)AF_LESSER(given->expires_ms, (uint64_t)AF_TIME_MS_MAX);
        given->has_expires_case = 0;
    }
    DL_DELETE(host->calls, call); /* A look has it wait in other lists. */
    af_host_leave(host);
    const af_host *original = af_host_find(host->hosts, source);
    if (call->request->at && original && original->summary.defined)
        af_look_back(&past->looks, &fork->look, original);
    else
        af_capture_queue(&past->captures, &fork->capture);
}
