#include "clients/cli/files/venue.h"

#include "clients/cli/cli.h"

af_client *af_engine_client(void)
{
    af_client_def def = af_client_def_default();
    def.server = AF_SERVER_LOCAL;
    def.poll_budget_us = 0;
    def.queue_bytes_max = AF_MESSAGE_BYTES_MAX;
    return af_client_open(&def, &(af_error){0});
}

bool af_venue_open(af_venue *venue)
{
    bool ok = !venue->uses_daemon || af_private_daemon_open(&venue->daemon);
    venue->client = venue->uses_daemon ? venue->daemon.client : af_engine_client();
    return ok;
}

static void drop_unsaved(af_client *client, af_arena *arena)
{
    af_error error;
    const AfReply *reply =
        af_client_call(client, &AF_REQUEST_OF(LIST_WORLDS, list_worlds, AF_NEW(arena, list_worlds)),
                       arena, &error);
    AfRequest drop = AF_REQUEST_OF(DROP_WORLD, drop_world, AF_NEW(arena, drop_world));
    for (size_t i = 0; i < reply->worlds->n_worlds; i++) {
        drop.world = reply->worlds->worlds[i]->name;
        if (!reply->worlds->worlds[i]->saved)
            af_client_call(client, &drop, arena, &error);
    }
}

static bool reload_engine(af_venue *venue, bool crashes)
{
    af_arena arena = {0};
    af_error error;
    size_t size;
    if (!crashes)
        drop_unsaved(venue->client, &arena);
    const void *saves = af_client_save_all(venue->client, &size, &arena, &error);
    af_client_close(venue->client);
    venue->client = af_engine_client();
    bool ok = !saves || af_client_load_all(venue->client, saves, size, &error) ||
              !af_cli_fail("%s", error.text);
    af_arena_free(&arena);
    return ok;
}

bool af_venue_restart(af_venue *venue, bool crashes)
{
    if (!venue->uses_daemon)
        return reload_engine(venue, crashes);
    bool ok = af_private_daemon_restart(&venue->daemon, crashes);
    venue->client = venue->daemon.client;
    return ok;
}

bool af_venue_close(af_venue *venue)
{
    if (!venue->uses_daemon)
        af_client_close(venue->client);
    venue->client = NULL;
    return af_private_daemon_close(&venue->daemon);
}
