#include "server/worlds/forks.h"

#include <utlist.h>

#include "server/call/call.h"
#include "server/server.h"
#include "server/worlds/turn.h"

enum { PIECE_BYTES = 1 << 20, MEMORY_PER_STORED_BYTE = 3, IDLE_MS = AF_HOUR_MS };

struct af_fork {
    af_host *host;
    int64_t idle_ms;
    uint64_t incarnation; /* Of the source, once its cut has begun. */
    int64_t wall_ms;
    AF_ARRAY(af_reader) pieces;
    size_t size, room;
    bool is_building;
    af_world *world;
    uv_work_t work;
    af_fork *next;
};

bool af_request_is_fork(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_APPLY && request->apply->with_state;
}

bool af_host_is_fork(const af_host *host)
{
    return host->summary.defined ? host->fork_idle_ms
                                 : host->calls && af_request_is_fork(host->calls->request);
}

void af_fork_begin(af_host *host)
{
    af_fork *fork = af_alloc(sizeof *fork);
    AfDefinition *given = host->calls->request->apply->definition;
    fork->host = host;
    fork->idle_ms = IDLE_MS;
    if (given && given->has_expires_case && given->expires_ms) {
        fork->idle_ms = (int64_t)AF_LESSER(given->expires_ms, (uint64_t)AF_TIME_MS_MAX);
        given->has_expires_case = 0;
    }
    af_host_leave(host);
    LL_APPEND(host->server->forks, fork);
}

static void finish(af_fork *fork)
{
    fork->host->server->forks = fork->next;
    fork->host->fork_idle_ms = fork->world ? fork->idle_ms : 0;
    af_host_return(fork->host, fork->world);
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
    call->request->n_sources = 1; /* The copy has the source's own. */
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
    return fork->size * MEMORY_PER_STORED_BYTE <= fork->room;
}

/* True once the whole cut has been taken, as it must be even if it is not kept. */
static bool take_piece(af_fork *fork, af_host *source)
{
    if (!fork->incarnation) {
        af_snapshot_begin(source->world, true);
        source->lending = true;
        fork->incarnation = source->incarnation;
        fork->wall_ms = af_hosts_birth_ms(source->server);
        fork->room = af_room_left(source->server);
    }
    af_buffer piece;
    source->lending = !af_snapshot_take(source->world, PIECE_BYTES, &piece);
    fork->size += piece.size;
    if (fits(fork))
        AF_PUSH(&fork->pieces) = (af_reader){piece.bytes, piece.size};
    else
        af_buffer_free(&piece);
    return !source->lending;
}

/* One at a time, which also bounds the memory that they borrow. */
bool af_forks_serve(af_server *server)
{
    af_fork *fork = server->forks;
    if (!fork || fork->is_building)
        return false;
    af_host *source = af_host_find(server, fork->host->calls->request->apply->from);
    bool is_gone = !source || !source->summary.defined ||
                   (fork->incarnation && fork->incarnation != source->incarnation);
    if (!is_gone && (source->away || source->cutting))
        return false;
    if (!is_gone && !take_piece(fork, source))
        return true;
    if (!is_gone && fits(fork)) {
        fork->is_building = true;
        uv_queue_work(&server->loop, &fork->work, build, on_built);
        return true;
    }
    if (is_gone)
        refuse(fork, AF_CODE_NOT_FOUND, "the world was dropped before it could be copied");
    else
        refuse(fork, AF_CODE_LIMIT, "a copy of the world would pass the daemon's max-memory");
    finish(fork);
    return true;
}

void af_forks_visit(const af_host *source)
{
    const af_fork *fork = source->server->forks;
    if (fork && !fork->is_building &&
        strcmp(fork->host->calls->request->apply->from, source->name) == 0)
        af_forks_serve(source->server);
}
