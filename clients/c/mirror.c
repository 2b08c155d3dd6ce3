/* What a subscription last said of each character. */
#include <string.h>
#include <uthash.h>

#include "clients/c/client.h"
#include "proto/wire/unicode.h"

typedef struct {
    af_arena arena;
    AfCharacterState *state;
    uint64_t snapshot; /* The one that was under way, or last, when it came. */
    UT_hash_handle hh;
} reflection;

struct af_mirror {
    af_client *client;
    uint64_t id;
    af_reply_fn *on_update;
    void *context;
    reflection *by_name;
    uint64_t snapshot;
    uint64_t passage; /* The one that the snapshot came by. */
    bool is_whole;
};

static void forget(af_mirror *mirror, reflection *known)
{
    HASH_DEL(mirror->by_name, known); /* NOLINT(*.Malloc): the analyser loses uthash's head */
    af_arena_free(&known->arena);
    free(known);
}

static reflection *find(const af_mirror *mirror, const char *name)
{
    reflection *known;
    HASH_FIND_STR(mirror->by_name, name, known);
    return known;
}

static void forget_name(af_mirror *mirror, const char *name)
{
    reflection *known = find(mirror, name);
    if (known)
        forget(mirror, known);
}

static void forget_before(af_mirror *mirror, uint64_t snapshot)
{
    reflection *known, *next;
    HASH_ITER (hh, mirror->by_name, known, next)
        if (known->snapshot < snapshot)
            forget(mirror, known);
}

/* 0 while the subscription has no connection. */
static uint64_t present_passage(const af_mirror *mirror)
{
    const af_lane *lane = af_queue_lane(&mirror->client->queue, mirror->id);
    return lane && lane->node ? lane->passage : 0;
}

static void take_update(af_mirror *mirror, const AfUpdate *update)
{
    uint64_t passage = present_passage(mirror);
    /* After a restore or a rewind, the daemon starts over on the same connection. */
    if (mirror->passage != passage || update->starts_over) {
        mirror->passage = passage;
        mirror->snapshot++;
        mirror->is_whole = false;
    }
    for (size_t i = 0; i < update->n_gone; i++)
        forget_name(mirror, update->gone[i]);
    for (size_t i = 0; i < update->n_characters; i++) {
        forget_name(mirror, update->characters[i]->name);
        reflection *known = af_alloc(sizeof *known);
        known->state = af_arena_clone(&known->arena, &update->characters[i]->base);
        known->snapshot = mirror->snapshot;
        HASH_ADD_KEYPTR(hh, mirror->by_name, known->state->name, strlen(known->state->name), known);
    }
    if (update->snapshot_end) {
        forget_before(mirror, mirror->snapshot);
        mirror->is_whole = true;
    }
}

static void on_reply(void *context, const AfReply *reply)
{
    af_mirror *mirror = context;
    if (reply->kind_case == AF_REPLY__KIND_UPDATE)
        take_update(mirror, reply->update);
    else
        mirror->is_whole = false;
    if (mirror->on_update)
        mirror->on_update(mirror->context, reply);
}

af_mirror *af_mirror_open(af_client *client, const AfSubscribe *subscribe, af_reply_fn *on_update,
                          void *context, af_error *error)
{
    af_mirror *mirror = af_alloc(sizeof *mirror);
    *mirror = (af_mirror){.client = client, .on_update = on_update, .context = context};
    AfRequest request = AF_REQUEST_OF(SUBSCRIBE, subscribe, (AfSubscribe *)subscribe);
    if ((mirror->id = af_client_submit(client, &request, on_reply, mirror, error)))
        return mirror;
    free(mirror);
    return NULL;
}

const AfCharacterState *af_mirror_state(const af_mirror *mirror, const char *name)
{
    af_arena arena = {0};
    const reflection *known = find(mirror, af_compose(&arena, name));
    af_arena_free(&arena);
    return known ? known->state : NULL;
}

bool af_mirror_is_live(const af_mirror *mirror)
{
    return mirror->is_whole && mirror->passage == present_passage(mirror);
}

void af_mirror_close(af_mirror *mirror)
{
    if (!mirror)
        return;
    af_client_cancel(mirror->client, mirror->id);
    forget_before(mirror, UINT64_MAX);
    free(mirror);
}
