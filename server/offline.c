#include "server/offline.h"

#include <stdio.h>

#include "server/recover.h"
#include "storage/backup.h"

bool af_verify(const char *path, af_error *error)
{
    af_server server = {0};
    af_server_start_clock(&server);
    if (!af_folder_read(&server.folder, path, error))
        return false;
    af_database_check(&server.folder.state->database);
    bool ok = af_database_ok(&server.folder.state->database, error) &&
              af_tokens_load(&server.tokens, server.folder.state, error) &&
              af_recover(&server, error);
    if (ok)
        printf("%s is whole: %zu world%s, %zu character%s\n", path, server.hosts.defined,
               server.hosts.defined == 1 ? "" : "s", server.hosts.characters,
               server.hosts.characters == 1 ? "" : "s");
    af_server_free(&server);
    return ok;
}

bool af_restore(const af_settings *settings, af_error *error)
{
    if (!af_verify(settings->restore, error) ||
        !af_backup_restore(settings->restore, settings->data, settings->overwrite, error))
        return false;
    printf("restored to %s\n", settings->data);
    return true;
}

bool af_create_admin_token(const af_settings *settings, af_error *error)
{
    af_server server = {0};
    af_server_start_clock(&server);
    if (!af_folder_open(&server.folder, settings->data, error))
        return false;
    AfCreateToken request = AF_CREATE_TOKEN__INIT;
    request.name = (char *)settings->create_token;
    request.role = AF_ROLE_ADMIN;
    af_arena arena = {0};
    af_buffer stored = {0};
    const AfToken *token =
        af_tokens_load(&server.tokens, server.folder.state, error)
            ? af_token_create(&server.tokens, &request, af_wall_ms(&server), &arena, error)
            : NULL;
    if (token) {
        af_tokens_encode(&server.tokens, &stored);
        af_state_write_tokens(server.folder.state, (af_reader){stored.bytes, stored.size});
        AF_RUN(&server.folder.state->database, "COMMIT");
    }
    bool ok =
        token && af_database_ok(&server.folder.state->database, error) && puts(token->secret) >= 0;
    af_buffer_free(&stored);
    af_arena_free(&arena);
    af_server_free(&server);
    return ok;
}
