#include "server/turns/forks.h"

#include <assert.h>
#include <utlist.h>

/* In its call's arena. */
typedef struct {
    af_look look; /* Its `world` is the fork, however that is made. */
    af_capture capture;
    af_save_label label; /* Of the request's save, if it has one. */
    af_erasures erasures;
    af_host *host;
    char *source;
    void (*done)(af_host *host);
    int64_t idle_ms, wall_ms;
} forking;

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

/* False if that is refused. */
static bool branch_off(forking *fork, int64_t wall_ms)
{
    af_call *call = fork->look.call;
    call->job = (af_job){.world = fork->look.world,
                         .client = call->client,
                         .wall_ms = wall_ms,
                         .arena = &call->arena};
    bool ok = af_fork_branch_off(&call->job, call->request, fork->host->name);
    fork->look.world = call->job.world;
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

static af_reader save_of(const forking *fork)
{
    ProtobufCBinaryData save = fork->look.call->request->apply->save;
    return (af_reader){save.data, save.len};
}

static void load(uv_work_t *work)
{
    forking *fork = AF_OWNER(work, forking, look.request);
    af_world *world = fork->look.world = af_empty_world(fork->host->name);
    bool ok = fork->look.ok && af_save_load(save_of(fork), world, &fork->look.call->error);
    if (ok) {
        af_erasures_apply(&fork->erasures, world, fork->source, fork->label.taken_wall_ms);
        af_world_resume(world, fork->wall_ms);
    }
    af_erasures_free(&fork->erasures);
    if (!ok || !branch_off(fork, fork->wall_ms))
        af_look_discard_world(&fork->look);
}

static void queue_load(af_call *call)
{
    forking *fork = call->context;
    uv_queue_work(&fork->host->hosts->loop->uv, &fork->look.request, load, on_built);
}

/* As in a restore, the names that have been erased since stay erased. */
static void begin_with_save(forking *fork, const af_capacity *capacity)
{
    af_call *call = fork->look.call;
    af_placement *placement = fork->host->hosts->placement;
    call->context = fork;
    fork->look.ok = af_save_read_label(save_of(fork), &fork->label, &call->arena, &call->error) &&
                    af_restore_has_memory(capacity, &fork->label, &call->error);
    if (fork->look.ok)
        placement->find_erasures(placement, call, fork->label.taken_wall_ms, &fork->erasures,
                                 queue_load);
    else
        queue_load(call);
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
                      .idle_ms = af_fork_take_idle_ms(call->request->apply),
                      .wall_ms = af_hosts_birth_ms(host->hosts)};
    DL_DELETE(host->calls, call); /* A look has it wait in other lists. */
    af_host_leave(host);
    const af_host *original = af_host_find(host->hosts, source);
    if (save_of(fork).size)
        begin_with_save(fork, past->shipments.capacity);
    else if (call->request->at && original && original->summary.defined)
        af_look_back(&past->looks, &fork->look, original);
    else
        af_capture_queue(&past->captures, &fork->capture);
}
