#include "clients/cli/load/crowd.h"

#include <string.h>

#include "clients/cli/cli.h"

enum { NAME_BYTES = 32 };

/* Not with printf, which would cost as much as all the rest of an event. */
char *af_crowd_numbered(af_crowd *crowd, const char *prefix, uint64_t number)
{
    char *at = (char *)af_arena_alloc(&crowd->arena, NAME_BYTES) + NAME_BYTES - 1;
    for (; number; number /= 10)
        *--at = (char)('0' + number % 10);
    size_t length = strlen(prefix);
    return memcpy(at - length, prefix, length); /* NOLINT: the digits end it */
}

char *af_crowd_character(af_crowd *crowd, uint32_t index)
{
    if (crowd->names.count)
        return crowd->names.items[index];
    uint32_t kinds = crowd->archetypes.count;
    return af_crowd_numbered(crowd, crowd->archetypes.items[index % kinds], index / kinds + 1);
}

/* The stride keeps a character's regulars apart, and no table is kept. */
char *af_crowd_regular(af_crowd *crowd, uint32_t index, uint32_t which)
{
    uint64_t mixed = (index + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 16;
    uint64_t stride = mixed / AF_PLAYERS % (AF_PLAYERS / AF_REGULARS - 1) + 1;
    return af_crowd_numbered(crowd, "player", (mixed + which * stride) % AF_PLAYERS + 1);
}

bool af_crowd_call(af_crowd *crowd, af_client *client, AfRequest request)
{
    af_error error;
    request.world = crowd->world;
    const AfReply *reply = af_client_call(client, &request, &crowd->arena, &error);
    bool refused =
        reply && reply->kind_case == AF_REPLY__KIND_PUBLISHED && reply->published->n_refusals;
    if (!reply || refused)
        af_cli_fail("%s", reply ? reply->published->refusals[0]->error->message : error.text);
    af_arena_reset(&crowd->arena);
    return reply && !refused;
}

void af_crowd_free(af_crowd *crowd)
{
    free(crowd->names.items);
    free(crowd->archetypes.items);
    free(crowd->acts.items);
    free(crowd->facts.items);
    af_arena_free(&crowd->kept);
    af_arena_free(&crowd->arena);
}
