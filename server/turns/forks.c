#include "server/turns/forks.h"

#include <assert.h>
#include <utlist.h>

enum { PIECE_BYTES = 1 << 20, MEMORY_PER_STORED_BYTE = 3, IDLE_MS = AF_HOUR_MS };

struct af_fork {
    af_forks *forks;
    af_host *host;
    void (*done)(af_host *host);
    int64_t idle_ms;
    uint64_t incarnation; /* Of the source, once its snapshot has begun. */
    int64_t wall_ms;
    AF_ARRAY(af_reader) pieces;
    size_t size, memory_left;
    bool is_building;
    af_world *world;
    uv_work_t work;
    af_fork *next;
};

bool af_request_is_fork(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_APPLY && request->apply->with_state;
}

void af_fork_begin(af_forks *forks, af_host *host, void (*done)(af_host *host))
{
    assert(!host->summary.defined && af_request_is_fork(host->calls->request));
    af_fork *fork = af_alloc(sizeof *fork);
    AfDefinition *given = host->calls->request->apply->definition;
    *fork = (af_fork){.forks = forks, .host = host, .done = done, .idle_ms = IDLE_MS};
    if (given && given->has_expires_case && given->expires_ms) {
        fork->idle_ms = (int64_t)AF_LESSER(given->expires_ms, (uint64_t)AF_TIME_MS_MAX);
        given->has_expires_case = 0;
    }
    af_host_leave(host);
    LL_APPEND(forks->queue, fork);
}

static void finish(af_fork *fork)
{
    assert(fork == fork->forks->queue);
    fork->forks->queue = fork->next;
    fork->host->fork_idle_ms = fork->world ? fork->idle_ms : 0;
    af_host_come_back(fork->host, fork->world);
    fork->done(fork->host);
    AF_EACH (piece, &fork->pieces)
        free((void *)piece->bytes);
    free(fork->pieces.items);
    free(fork);
}

static void refuse(af_fork *fork, AfCode code, const char *why)
{
    af_call *call = fork->host->calls;
    af_error_set(&call->error, code, "%s", why);
    af_frame_error(&call->reply, call->request->id, &call->error);
}

static void build(uv_work_t *work)
{
    af_fork *fork = AF_OWNER(work, af_fork, work);
    af_call *call = fork->host->calls;
    af_job *job = &call->job;
    job->world = af_empty_world(fork->host->name);
    call->request->sources =
        af_arena_copy(&call->arena, &call->request->apply->from, sizeof(char *));
    call->request->n_sources = 1; /* The snapshot brings the source's sources. */
    call->request->apply->from = "";
    call->request->apply->merge = true;
    if (af_world_load_fork(job->world, fork->pieces.items, fork->pieces.count, fork->wall_ms)) {
        af_job_run(job, AF_UNLIMITED);
        if (job->reply.kind_case == AF_REPLY__KIND_APPLIED) {
            job->reply.applied->created = true;
            fork->world = job->world;
        }
        af_call_frame(call, &job->reply);
    } else {
        refuse(fork, AF_CODE_UNAVAILABLE, "the world's copy does not load");
    }
    if (!fork->world)
        af_world_destroy(job->world);
}

static void on_built(uv_work_t *work, int status)
{
    (void)status;
    finish(AF_OWNER(work, af_fork, work));
}

static bool fits(const af_fork *fork)
{
    return fork->size * MEMORY_PER_STORED_BYTE <= fork->memory_left;
}

/* True once the whole snapshot has been taken, as it must be even if it is not kept. */
static bool take_piece(af_fork *fork, af_host *source)
{
    if (!fork->incarnation) {
        af_snapshot_begin(source->world, true);
        source->is_being_forked = true;
        fork->incarnation = source->incarnation;
        fork->wall_ms = af_hosts_birth_ms(source->hosts);
        fork->memory_left = af_capacity_memory_left(fork->forks->capacity);
    }
    af_buffer piece;
    source->is_being_forked = !af_snapshot_take(source->world, PIECE_BYTES, &piece);
    fork->size += piece.size;
    if (fits(fork))
        AF_PUSH(&fork->pieces) = (af_reader){piece.bytes, piece.size};
    else
        af_buffer_free(&piece);
    return !source->is_being_forked;
}

static af_host *source_of(const af_fork *fork)
{
    return af_host_find(fork->forks->hosts, fork->host->calls->request->apply->from);
}

/* Those whose source is in a long job let the others pass, and count as part of that job. */
static void choose_first(af_forks *forks)
{
    int64_t wall_ms = af_wall_ms(forks->hosts->loop);
    af_fork *first = NULL, *fork;
    LL_FOREACH(forks->queue, fork)
    {
        const af_host *source = source_of(fork);
        bool is_stuck = source && af_host_is_long_away(source, wall_ms);
        fork->host->working_wall_ms = is_stuck ? source->working_wall_ms : 0;
        first = first || is_stuck ? first : fork;
    }
    if (first) {
        LL_DELETE(forks->queue, first);
        LL_PREPEND(forks->queue, first);
    }
}

/* One at a time, which also bounds the memory that they borrow. */
bool af_forks_serve(af_forks *forks)
{
    if (!forks->queue || forks->queue->is_building)
        return false;
    choose_first(forks);
    af_fork *fork = forks->queue;
    af_host *source = source_of(fork);
    bool is_gone = !source || !source->summary.defined ||
                   (fork->incarnation && fork->incarnation != source->incarnation);
    if (!is_gone && (source->away || source->is_in_snapshot))
        return false;
    if (!is_gone && !take_piece(fork, source))
        return true;
    if (!is_gone && fits(fork)) {
        fork->is_building = true;
        uv_queue_work(&forks->hosts->loop->uv, &fork->work, build, on_built);
        return true;
    }
    if (is_gone)
        refuse(fork, AF_CODE_NOT_FOUND, "the world was dropped before it could be copied");
    else
        refuse(fork, AF_CODE_LIMIT, "a copy of the world would pass the daemon's max-memory");
    finish(fork);
    return true;
}

void af_forks_visit(af_forks *forks, const af_host *source)
{
    const af_fork *fork = forks->queue;
    if (fork && !fork->is_building &&
        strcmp(fork->host->calls->request->apply->from, source->name) == 0)
        af_forks_serve(forks);
}
