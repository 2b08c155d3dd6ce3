#include "tests/faults/twin.h"

#include <inttypes.h>
#include <xxhash.h>

#include "tests/core/fixture.h"
#include "tests/faults/machine.h"

typedef struct {
    uint64_t batch;
    const char *world, *client;
    const AfRequest *request; /* NULL drops the world. */
    const AfPublished *vetoes;
    int64_t wall_ms;
} entry;

typedef struct {
    const char *name;
    af_world *world;
    uint32_t life;
} twin;

static AF_ARRAY(entry) unplayed;
static AF_ARRAY(twin) twins;
static af_map taken; /* By ticket: the life that took it. */
static uint32_t lives;
static size_t arrivals, releases, applied[64];

static entry *note(const af_host *host)
{
    AF_PUSH(&unplayed) =
        (entry){.batch = server.commits.last + 1, .world = af_arena_text(&arena, host->name)};
    return &unplayed.items[unplayed.count - 1];
}

/* NOLINTBEGIN(*reserved-identifier): the linker's --wrap sets these names. */
void __real_af_commit_command(af_commits *, af_host *, af_call *),
    __wrap_af_commit_command(af_commits *, af_host *, af_call *);
void __real_af_commit_drop(af_commits *, af_host *), __wrap_af_commit_drop(af_commits *, af_host *);

void __wrap_af_commit_command(af_commits *commits, af_host *host, af_call *call)
{
    if (call->job.journal) {
        entry *next = note(host);
        next->client = af_arena_text(&arena, call->client);
        next->request = af_arena_clone(&arena, &call->request->base);
        next->vetoes = call->vetoes ? af_arena_clone(&arena, &call->vetoes->base) : NULL;
        next->wall_ms = call->job.wall_ms;
    }
    __real_af_commit_command(commits, host, call);
}

void __wrap_af_commit_drop(af_commits *commits, af_host *host)
{
    if (host->id)
        note(host);
    __real_af_commit_drop(commits, host);
}
/* NOLINTEND(*reserved-identifier) */

static twin *twin_of(const char *name)
{
    AF_EACH (each, &twins)
        if (strcmp(each->name, name) == 0)
            return each;
    AF_PUSH(&twins) = (twin){name, af_world_create(name, (uint8_t[AF_HASH_KEY_BYTES]){0}), ++lives};
    return &twins.items[twins.count - 1];
}

static uint64_t key_of(const char *client, uint64_t number)
{
    return XXH3_64bits_withSeed(client, strlen(client), number);
}

bool twin_has_taken(const char *client, uint64_t number)
{
    return af_map_get(&taken, key_of(client, number));
}

static void count(const af_job *job)
{
    const AfRequest *request = job->request;
    if (request->kind_case == AF_REQUEST__KIND_TRANSFER &&
        job->reply.kind_case == AF_REPLY__KIND_DONE) {
        arrivals += request->transfer->stage_case == AF_TRANSFER__STAGE_ARRIVE;
        releases += request->transfer->stage_case == AF_TRANSFER__STAGE_RELEASE;
    }
    if (job->reply.kind_case == AF_REPLY__KIND_PUBLISHED && !job->reply.published->n_refusals)
        for (size_t i = 0; i < request->publish->n_events; i++)
            applied[request->publish->events[i]->kind_case]++;
}

static const char *play_entry(const entry *next)
{
    twin *target = twin_of(next->world);
    if (!next->request) {
        af_world_destroy(target->world);
        *target = twins.items[--twins.count];
        return NULL;
    }
    const AfTicket *ticket = next->request->ticket;
    if (ticket && af_map_get(&taken, key_of(next->client, ticket->number)) == target->life)
        return TEXT("command %" PRIu64 " of %s was taken twice", ticket->number, next->client);
    if (ticket)
        af_map_set(&taken, key_of(next->client, ticket->number), target->life);
    af_job job = job_for(target->world, "", next->request);
    job.wall_ms = next->wall_ms;
    job.vetoes = next->vetoes;
    af_job_run(&job, AF_UNLIMITED);
    count(&job);
    return releases > arrivals ? "a traveller was released, and has not arrived" : NULL;
}

const char *twin_compare(void)
{
    const char *wrong = NULL;
    AF_EACH (next, &unplayed)
        if (!wrong && next->batch <= server.commits.last)
            wrong = play_entry(next);
    unplayed.count = 0;
    if (wrong || twins.count != server.hosts.defined)
        return wrong ? wrong
                     : TEXT("it has %zu worlds, not %zu", server.hosts.defined, twins.count);
    AF_EACH (each, &twins) {
        af_host *host = af_host_find(&server.hosts, each->name);
        if (!host || strcmp(digest_of(host->world), digest_of(each->world)) != 0)
            return TEXT("the world %s differs", each->name);
        af_host_review(host);
    }
    return NULL;
}

size_t twin_count(AfEvent__KindCase kind)
{
    return applied[kind];
}

void twin_clear(void)
{
    AF_EACH (each, &twins)
        af_world_destroy(each->world);
    twins.count = unplayed.count = arrivals = releases = 0;
    af_map_free(&taken);
    taken = (af_map){0};
}
