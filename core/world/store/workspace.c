#include "core/world/store/workspace.h"

#include <assert.h>

/* What a world keeps between jobs. */
enum { BUCKETS = 32, BONDS_KEPT = 4, TRACES_KEPT = 32, ROOM_KEPT_BYTES = 4096 };

static void link_in(af_workspace *space, af_unpacked *unpacked)
{
    af_unpacked **bucket = af_workspace_bucket(space, unpacked->who, unpacked->bond.subject);
    unpacked->next_in_bucket = *bucket;
    *bucket = unpacked;
}

static void make_buckets(af_workspace *space, size_t count)
{
    free(space->buckets);
    space->buckets = af_alloc(count * sizeof(af_unpacked *));
    space->mask = count - 1;
    for (size_t i = 0; i < space->used; i++)
        link_in(space, space->pool.items[i]);
}

af_workspace *af_workspace_create(void)
{
    af_workspace *space = af_alloc(sizeof *space);
    space->accounts = af_accounts_table();
    make_buckets(space, BUCKETS);
    return space;
}

static void free_last(af_workspace *space)
{
    af_unpacked *last = space->pool.items[--space->pool.count];
    free(last->bond.traces);
    free(last->room.extents);
    free(last);
}

void af_workspace_destroy(af_workspace *space)
{
    while (space->pool.count)
        free_last(space);
    free(space->pool.items);
    free(space->buckets);
    af_table_free(&space->accounts);
    af_buffer_free(&space->room);
    free(space);
}

af_unpacked *af_workspace_add(af_workspace *space, af_name who, af_name subject,
                              const af_packed *packed)
{
    if (space->used > space->mask)
        make_buckets(space, 4 * space->used);
    if (space->used == space->pool.count)
        AF_PUSH(&space->pool) = af_alloc(sizeof(af_unpacked));
    af_unpacked *unpacked = space->pool.items[space->used++];
    unpacked->bond = (af_bond){.subject = subject, .traces = unpacked->bond.traces};
    unpacked->who = who;
    unpacked->exists = packed;
    link_in(space, unpacked);
    if (packed)
        af_bond_unpack(packed, &unpacked->bond, &unpacked->room, &space->accounts);
    return unpacked;
}

void af_bond_scope_end(const af_bond_scope *scope)
{
    af_workspace *space = scope->space;
    while (space->used > scope->used) {
        const af_unpacked *last = space->pool.items[--space->used];
        assert(!last->is_open);
        *af_workspace_bucket(space, last->who, last->bond.subject) = last->next_in_bucket;
        for (size_t i = 0; space->accounts.count && i < last->bond.count; i++)
            if (last->bond.traces[i].account)
                af_table_drop(&space->accounts, last->bond.traces[i].account);
    }
}

void af_workspace_rest(af_workspace *space)
{
    af_workspace_clear(space);
    size_t kept = 0;
    while (kept < AF_LESSER(space->pool.count, BONDS_KEPT) &&
           space->pool.items[kept]->room.capacity <= TRACES_KEPT)
        kept++;
    while (space->pool.count > kept)
        free_last(space);
    if (space->mask >= BUCKETS)
        make_buckets(space, BUCKETS);
    if (space->room.capacity > ROOM_KEPT_BYTES)
        af_buffer_free(&space->room);
    if (space->accounts.pages.count > 1) {
        af_table_free(&space->accounts);
        space->accounts = af_accounts_table();
    }
}
