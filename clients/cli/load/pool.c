#include "clients/cli/load/pool.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { OTHER_FILES = 16, READY_MAX = 64 };
#define WAIT_SECONDS_MAX 0.02 /* Also the pace of reconnecting, and of noticing a signal. */

bool af_pool_make_room(uint32_t count)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    if (files.rlim_max >= count + OTHER_FILES && !setrlimit(RLIMIT_NOFILE, &files))
        return true;
    af_cli_fail("so many connections need %u open files, and the hard limit is %llu; lower "
                "--connections, or raise `ulimit -Hn`",
                count + OTHER_FILES, (unsigned long long)files.rlim_max);
    return false;
}

/* A socket leaves epoll by being closed; the descriptor of a cluster's client stays in it. poll and
 * epoll number their events alike. */
static void watch(af_pool *pool, af_pooled *member)
{
    af_wait wait = af_client_wait(member->client);
    short wanted = af_client_connected(member->client) ? wait.events : 0;
    if (wanted && wanted != member->watched)
        epoll_ctl(pool->epoll, member->watched ? EPOLL_CTL_MOD : EPOLL_CTL_ADD, wait.fd,
                  &(struct epoll_event){(uint32_t)wanted, {.ptr = member}});
    if (wait.timeout_ms >= 0)
        pool->timer_at = fmin(pool->timer_at, af_cli_seconds() + wait.timeout_ms / 1e3);
    pool->unwatched += !wanted - !member->watched;
    member->watched = wanted;
}

bool af_pool_open(af_pool *pool, const af_cli *cli, uint32_t count)
{
    prctl(PR_SET_TIMERSLACK, 1); /* The default would add 50 microseconds to each paced request. */
    *pool = (af_pool){af_alloc(count * sizeof *pool->members), .unwatched = count,
                      .timer_at = INFINITY, .epoll = epoll_create1(EPOLL_CLOEXEC)};
    if (pool->epoll < 0) {
        af_cli_fail("cannot watch connections: %s", strerror(errno));
        return false;
    }
    for (; pool->count < count; pool->count++) {
        af_pooled *member = &pool->members[pool->count];
        if (!(member->client = af_cli_connect(cli))) {
            af_cli_fail("%u connections were open by then", pool->count);
            return false;
        }
        watch(pool, member);
    }
    return true;
}

void af_pool_close(af_pool *pool)
{
    for (uint32_t i = 0; i < pool->count; i++)
        af_client_close(pool->members[i].client);
    if (pool->epoll >= 0)
        close(pool->epoll);
    free(pool->members);
}

static void serve(af_pool *pool, af_pooled *member, short ready)
{
    af_client_serve(member->client, ready);
    watch(pool, member);
}

bool af_pool_submit(af_pool *pool, uint32_t member, const AfRequest *request, af_reply_fn *on_reply,
                    void *context, af_error *error)
{
    if (!af_client_submit(pool->members[member].client, request, on_reply, context, error))
        return false;
    serve(pool, &pool->members[member], 0);
    return true;
}

static void serve_timers(af_pool *pool)
{
    pool->timer_at = INFINITY;
    for (af_pooled *member = pool->members; member < pool->members + pool->count; member++) {
        if (!member->watched || !af_client_wait(member->client).timeout_ms)
            af_client_poll(member->client, 0);
        watch(pool, member);
    }
    pool->retry_at = af_cli_seconds() + WAIT_SECONDS_MAX;
}

void af_pool_serve(af_pool *pool, double deadline)
{
    double now = af_cli_seconds(), seconds = fmin(fmax(deadline - now, 0), WAIT_SECONDS_MAX);
    struct epoll_event ready[READY_MAX];
    int count = epoll_pwait2(pool->epoll, ready, READY_MAX,
                             &(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
    if (count < 0 && errno != EINTR)
        exit(af_cli_fail("cannot wait for replies: %s; this needs Linux 5.11", strerror(errno)));
    for (int i = 0; i < count; i++)
        serve(pool, ready[i].data.ptr, (short)ready[i].events);
    if ((pool->unwatched || now >= pool->timer_at) && now >= pool->retry_at)
        serve_timers(pool);
}
