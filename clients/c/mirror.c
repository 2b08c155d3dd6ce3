/* What a subscription last said of each character. */
#include <string.h>
#include <uthash.h>

#include "clients/c/client.h"
#include "proto/wire/unicode.h"

/* Of a character, or of one of its pairs. */
typedef struct reflection {
    af_arena arena;
    char *name;
    void *message;
    struct reflection *pairs;
    uint64_t snapshot; /* The number of the latest snapshot when it came. */
    UT_hash_handle hh;
} reflection;

struct af_mirror {
    af_client *client;
    uint64_t id;
    af_reply_fn *on_update;
    void *context;
    reflection *by_name;
    uint64_t snapshot;
    uint64_t passage; /* That of the lane when the snapshot began. */
    bool is_whole;
};

static void forget_before(reflection **all, uint64_t snapshot);

static void forget(reflection **all, reflection *known)
{
    if (!known)
        return;
    forget_before(&known->pairs, UINT64_MAX);
    HASH_DEL(*all, known); /* NOLINT(*.Malloc): the analyser loses uthash's head */
    af_arena_free(&known->arena);
    free(known->name);
    free(known);
}

static void forget_before(reflection **all, uint64_t snapshot)
{
    reflection *known, *next;
    HASH_ITER (hh, *all, known, next) {
        if (known->snapshot < snapshot)
            forget(all, known);
        else
            forget_before(&known->pairs, snapshot);
    }
}

static reflection *find(reflection *all, const char *name)
{
    reflection *known;
    HASH_FIND_STR(all, name, known);
    return known;
}

static reflection *find_or_add(reflection **all, const char *name)
{
    reflection *known = find(*all, name);
    if (!known) {
        known = af_alloc(sizeof *known);
        known->name = af_copy_text(name);
        HASH_ADD_KEYPTR(hh, *all, known->name, strlen(name), known);
    }
    return known;
}

static void reflect(const af_mirror *mirror, reflection *known, const ProtobufCMessage *message)
{
    af_arena_free(&known->arena);
    known->message = af_arena_clone(&known->arena, message);
    known->snapshot = mirror->snapshot;
}

static void take_pair(af_mirror *mirror, const AfPair *pair)
{
    reflection *who =
        pair->gone ? find(mirror->by_name, pair->who) : find_or_add(&mirror->by_name, pair->who);
    if (!pair->gone)
        reflect(mirror, find_or_add(&who->pairs, pair->toward), &pair->base);
    else if (who)
        forget(&who->pairs, find(who->pairs, pair->toward));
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
        forget(&mirror->by_name, find(mirror->by_name, update->gone[i]));
    for (size_t i = 0; i < update->n_characters; i++)
        reflect(mirror, find_or_add(&mirror->by_name, update->characters[i]->name),
                &update->characters[i]->base);
    for (size_t i = 0; i < update->n_pairs; i++)
        take_pair(mirror, update->pairs[i]);
    if (update->snapshot_end) {
        forget_before(&mirror->by_name, mirror->snapshot);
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

/* For a name as the game has it, which may not be composed. */
static const reflection *look_up(reflection *all, const char *name)
{
    af_arena arena = {0};
    const reflection *known = find(all, af_compose(&arena, name));
    af_arena_free(&arena);
    return known;
}

const AfCharacterState *af_mirror_state(const af_mirror *mirror, const char *name)
{
    const reflection *known = look_up(mirror->by_name, name);
    return known ? known->message : NULL;
}

const AfPair *af_mirror_pair(const af_mirror *mirror, const char *who, const char *toward)
{
    const reflection *known = look_up(mirror->by_name, who);
    known = known ? look_up(known->pairs, toward) : NULL;
    return known ? known->message : NULL;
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
    forget_before(&mirror->by_name, UINT64_MAX);
    free(mirror);
}
