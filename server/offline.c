#include "server/offline.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/cluster/cluster.h"
#include "server/cluster/restore.h"
#include "server/durable/recover.h"
#include "server/os/log.h"
#include "server/os/loop.h"
#include "server/os/tokens.h"
#include "server/server.h"
#include "server/turns/downtime.h"
#include "storage/folder/backup.h"
#include "storage/folder/recovery.h"
#include "storage/upgrade/report.h"

static bool load(af_server *server, const char *path, af_error *error)
{
    af_database_check(&server->folder.state->database);
    if (!af_database_ok(&server->folder.state->database, error) ||
        !af_upgrade(&server->folder, error) ||
        !af_tokens_load(&server->tokens, server->folder.state, error) ||
        !af_recover(&server->checkpoints, error))
        return false;
    printf("%s is whole: %zu world%s, %zu character%s\n", path, server->hosts.defined,
           server->hosts.defined == 1 ? "" : "s", server->hosts.characters,
           server->hosts.characters == 1 ? "" : "s");
    return true;
}

/* Given `halts`, stops its clocks, and appends the commands for that. Given `cluster`, then loads
 * it there. */
static bool verify(const char *path, af_buffer *halts, const af_settings *cluster, af_error *error)
{
    af_settings settings = {.data = path};
    af_server server;
    af_server_init(&server, &settings);
    af_loop_start_clock(&server.loop);
    bool ok = af_folder_read(&server.folder, path, error) && load(&server, path, error);
    if (ok && halts)
        af_downtime_halt(&server.hosts, &server.folder, halts);
    ok = ok && (!cluster || af_cluster_restore(cluster, &server.hosts, &server.tokens, error));
    af_server_free(&server);
    return ok;
}

bool af_verify(const char *path, af_error *error)
{
    return verify(path, NULL, NULL, error);
}

/* On failure, `tokens` is left empty. */
static bool read_tokens(const char *path, af_tokens *tokens, af_error *error)
{
    af_state *state = af_state_open(path, true);
    bool ok = af_tokens_load(tokens, state, error);
    af_state_close(state);
    if (!ok) {
        af_tokens_free(tokens);
        *tokens = (af_tokens){0};
    }
    return ok;
}

/* Appends a line for each world that is about to go. A damaged folder is replaced all the same. */
static void list_deletions(const char *path, af_buffer *lines)
{
    af_folder folder = {0};
    af_recovery recovery = {0};
    af_error error;
    bool is_whole = af_folder_read(&folder, path, &error);
    if (is_whole) {
        is_whole = af_recovery_list(&recovery, folder.state, folder.journal, &error);
        af_folder_close(&folder);
    }
    AF_EACH (found, &recovery.worlds)
        if (found->world)
            af_buffer_printf(
                lines, "deleted the world \"%s\": a backup has replaced the folder's worlds\n",
                found->name);
    if (!is_whole)
        af_buffer_printf(lines, "deleted any other worlds that %s held; it could not be read\n",
                         path);
    af_recovery_free(&recovery);
}

/* Going back to a backup's worlds must not let anyone back in, nor shut the present clients out. */
static bool restore_folder(const af_settings *settings, af_reader halts, af_error *error)
{
    struct stat status;
    if (stat(settings->restore, &status) == 0 && S_ISDIR(status.st_mode))
        return af_fail(error, AF_CODE_INVALID,
                       "%s is a folder; give a file that `affect backup` made, or copy the folder",
                       settings->restore);
    af_tokens tokens = {0}, backup = {0};
    af_buffer encoded = {0}, deletions = {0};
    af_path present = af_folder_path(&(af_folder){.path = (char *)settings->data}, "state.db");
    bool replaces = settings->overwrite && access(present.text, F_OK) == 0;
    if (replaces)
        list_deletions(settings->data, &deletions);
    if (replaces && !read_tokens(present.text, &tokens, error))
        printf("the tokens in %s cannot be read, and the backup's take their place\n",
               settings->data);
    bool ok = read_tokens(settings->restore, &backup, error);
    af_tokens_merge(&tokens, &backup);
    af_tokens_encode(&tokens, &encoded);
    ok = ok && af_backup_restore(settings->restore, halts, settings->data, settings->overwrite,
                                 &encoded, error);
    af_report_flush(&deletions, ok ? af_log : NULL);
    for (size_t i = 0; ok && i < tokens.all.count; i++)
        af_log("the token \"%s\" is valid", tokens.all.items[i]->grant->name);
    af_buffer_free(&encoded);
    af_tokens_free(&backup);
    af_tokens_free(&tokens);
    return ok;
}

bool af_restore(const af_settings *settings, af_error *error)
{
    af_buffer halts = {0};
    bool ok = verify(settings->restore, &halts, settings->cluster ? settings : NULL, error) &&
              (settings->cluster ||
               restore_folder(settings, (af_reader){halts.bytes, halts.size}, error));
    af_buffer_free(&halts);
    if (ok)
        printf("restored to %s\n", settings->cluster ? "the cluster" : settings->data);
    return ok;
}

static bool store_tokens(af_server *server, const af_buffer *before, af_error *error)
{
    af_buffer after = {0};
    af_tokens_encode(&server->tokens, &after);
    bool ok;
    if (server->settings->cluster) {
        ok = af_cluster_swap_tokens(server->placement, before, &after, error);
    } else {
        af_state_write_tokens(server->folder.state, (af_reader){after.bytes, after.size});
        AF_RUN(&server->folder.state->database, "COMMIT");
        ok = af_database_ok(&server->folder.state->database, error);
    }
    af_buffer_free(&after);
    return ok;
}

static bool create_admin_token(af_server *server, af_error *error)
{
    AfCreateToken request = AF_CREATE_TOKEN__INIT;
    request.name = (char *)server->settings->create_token;
    request.role = AF_ROLE_ADMIN;
    af_arena arena = {0};
    af_buffer before = {0};
    af_tokens_encode(&server->tokens, &before);
    const AfToken *token =
        af_token_create(&server->tokens, &request, af_wall_ms(&server->loop), &arena, error);
    bool ok = token && store_tokens(server, &before, error) && puts(token->secret) >= 0;
    af_buffer_free(&before);
    af_arena_free(&arena);
    return ok;
}

bool af_create_admin_token(const af_settings *settings, af_error *error)
{
    af_server server;
    af_server_init(&server, settings);
    af_loop_start_clock(&server.loop);
    bool ok =
        (settings->cluster ? af_cluster_connect(server.placement, error)
                           : af_folder_open(&server.folder, settings->data, error) &&
                                 af_tokens_load(&server.tokens, server.folder.state, error)) &&
        create_admin_token(&server, error);
    af_server_free(&server);
    return ok;
}
