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
    uint64_t position; /* Only of a restore or a rewind, */
    af_reader result;  /* with a save of the world that it has put in. */
} entry;

/* How a world was just before a command. */
typedef struct {
    uint64_t position;
    const char *digest;
} moment;

typedef struct {
    const char *name;
    af_world *world;
    uint32_t life;
    AF_ARRAY(moment) past; /* Since its last erase, which changes all that came before. */
} twin;

static AF_ARRAY(entry) unplayed;
static AF_ARRAY(twin) twins;
static af_map taken; /* By ticket: the life that took it. */
static uint32_t lives;
static size_t arrivals, releases, applied[64], swaps[2];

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
void __real_af_base_take(af_base_taker *, af_host *, af_base),
    __wrap_af_base_take(af_base_taker *, af_host *, af_base);

/* Each swap of a saved world comes by here, before its snapshot. */
void __wrap_af_base_take(af_base_taker *taker, af_host *host, af_base base)
{
    const af_swap *swap = server.past.swaps.all;
    while (swap->host != host)
        swap = swap->next;
    af_buffer save = {0};
    af_save_write_world(host->world, wall_ms, &save);
    entry *next = note(host);
    next->batch = server.commits.durable;
    next->client = af_arena_text(&arena, swap->call->client);
    next->request = af_arena_clone(&arena, &swap->call->request->base);
    next->wall_ms = swap->wall_ms;
    next->position = host->summary.header.position;
    next->result = (af_reader){af_arena_copy(&arena, save.bytes, save.size), save.size};
    af_buffer_free(&save);
    __real_af_base_take(taker, host, base);
}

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
    AF_PUSH(&twins) =
        (twin){name, af_world_create(name, (uint8_t[AF_HASH_KEY_BYTES]){0}), ++lives, {0}};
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

static void destroy(twin *target)
{
    af_world_destroy(target->world);
    free(target->past.items);
}

static const char *digest_at(af_world *target, int64_t stamp_ms)
{
    af_job job = job_for(target, "", request_of(AF_REQUEST__KIND_DIGEST));
    job.wall_ms = stamp_ms;
    af_job_run(&job, AF_UNLIMITED);
    return job.reply.digest;
}

static bool has_travelled(const af_world *target)
{
    af_summary summary = af_world_summary(target);
    return summary.header.moves || summary.guests;
}

/* Travellers follow the present, so only a world without any must be just as it was. */
static const char *play_swap(twin *target, const entry *next)
{
    af_error error;
    bool is_alone = !has_travelled(target->world);
    af_world_destroy(target->world);
    target->world = af_empty_world(target->name);
    if (!af_save_load(next->result, target->world, &error))
        return TEXT("%s", error.text);
    bool is_rewind = next->request->kind_case == AF_REQUEST__KIND_REWIND;
    const AfMoment *to = is_rewind && next->request->rewind->kind_case == AF_REWIND__KIND_TO
                             ? next->request->rewind->to
                             : NULL;
    swaps[is_rewind]++;
    AF_EACH (then, &target->past)
        if (is_alone && to && to->kind_case == AF_MOMENT__KIND_BEFORE &&
            to->before == then->position && strcmp(then->digest, digest_at(target->world, 0)) != 0)
            return TEXT("the rewind of %s to before %" PRIu64 " differs", target->name, to->before);
    return NULL;
}

static const char *play_entry(const entry *next)
{
    twin *target = twin_of(next->world);
    if (!next->request) {
        destroy(target);
        *target = twins.items[--twins.count];
        return NULL;
    }
    const AfTicket *ticket = next->request->ticket;
    if (ticket && af_map_get(&taken, key_of(next->client, ticket->number)) == target->life)
        return TEXT("command %" PRIu64 " of %s was taken twice", ticket->number, next->client);
    if (ticket)
        af_map_set(&taken, key_of(next->client, ticket->number), target->life);
    af_summary before = af_world_summary(target->world);
    if (before.defined)
        AF_PUSH(&target->past) =
            (moment){before.header.position + 1, digest_at(target->world, next->wall_ms)};
    if (af_request_has_event(next->request, AF_EVENT__KIND_ERASE))
        target->past.count = 0;
    if (next->position)
        return play_swap(target, next);

    af_job job = job_for(target->world, "", next->request);
    job.wall_ms = next->wall_ms;
    job.vetoes = next->vetoes;
    af_job_run(&job, AF_UNLIMITED);
    count(&job);
    return releases > arrivals ? "a traveller was released, and has not arrived" : NULL;
}

/* No journal has a swap. Its world takes nothing more until it is safe. */
static bool has_survived(const entry *next)
{
    if (next->batch > server.commits.last)
        return false;
    for (const entry *later = next + 1; next->position && later < unplayed.items + unplayed.count;
         later++)
        if (strcmp(later->world, next->world) == 0 && !later->position &&
            later->batch <= server.commits.last)
            return true;
    const af_host *host = af_host_find(&server.hosts, next->world);
    return !next->position || (host && host->summary.header.position >= next->position);
}

const char *twin_compare(void)
{
    const char *wrong = NULL;
    AF_EACH (next, &unplayed)
        if (!wrong && has_survived(next))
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

const char *twin_recall(const char *name, uint64_t *position)
{
    AF_EACH (each, &twins) {
        if (strcmp(each->name, name) == 0 && each->past.count) {
            const moment *then = &each->past.items[roll(each->past.count)];
            *position = then->position;
            return then->digest;
        }
    }
    return NULL;
}

size_t twin_swaps(bool rewinds)
{
    return swaps[rewinds];
}

size_t twin_count(AfEvent__KindCase kind)
{
    return applied[kind];
}

void twin_clear(void)
{
    AF_EACH (each, &twins)
        destroy(each);
    twins.count = unplayed.count = arrivals = releases = 0;
    af_map_free(&taken);
    taken = (af_map){0};
}
