#include "server/offline.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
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

/* The server is to be freed, whatever the outcome. */
static bool load(af_server *server, const af_settings *settings, af_error *error)
{
    af_server_init(server, settings);
    af_loop_start_clock(&server->loop);
    if (!af_folder_read(&server->folder, settings->data, error))
        return false;
    af_database_check(&server->folder.state->database);
    return af_database_ok(&server->folder.state->database, error) &&
           af_upgrade(&server->folder, error) &&
           af_tokens_load(&server->tokens, server->folder.state, error) &&
           af_recover(&server->checkpoints, error);
}

static bool verify(af_server *server, const af_settings *settings, af_error *error)
{
    if (!load(server, settings, error))
        return false;
    const af_hosts *hosts = &server->hosts;
    printf("%s is whole: %zu world%s, %zu character%s\n", settings->data, hosts->defined,
           hosts->defined == 1 ? "" : "s", hosts->characters, hosts->characters == 1 ? "" : "s");
    return true;
}

bool af_verify(const char *path, af_error *error)
{
    af_settings source = {.data = path};
    af_server server;
    bool ok = verify(&server, &source, error);
    af_server_free(&server);
    return ok;
}

/* The caller frees the `halts`. */
static af_loaded_backup halt(af_server *server)
{
    af_loaded_backup backup = {.hosts = &server->hosts,
                               .tokens = &server->tokens,
                               .erasures = &server->checkpoints.ledger.all};
    backup.taken_wall_ms = af_downtime_halt(&server->hosts, &server->folder, &backup.halts);
    /* A folder does not say when it was stopped, but that was after its last erase. */
    AF_EACH (entry, backup.erasures)
        if (!server->folder.is_backup)
            backup.taken_wall_ms = AF_GREATER(backup.taken_wall_ms, entry->wall_ms + 1);
    return backup;
}

static af_host *find_world(af_hosts *hosts, const af_settings *settings, af_error *error)
{
    const char *name = settings->save;
    af_host *found = *name                 ? af_host_find(hosts, name)
                     : hosts->defined == 1 ? hosts->by_name
                                           : NULL;
    if (found)
        return found;
    af_buffer names = {0};
    for (const af_host *host = hosts->by_name; host; host = host->hh.next)
        af_buffer_printf(&names, "%s\"%s\"", names.size ? ", " : "", host->name);
    if (!names.size)
        af_error_set(error, AF_CODE_NOT_FOUND, "%s has no worlds", settings->data);
    else if (*name)
        af_error_set(error, AF_CODE_NOT_FOUND, "%s has no world \"%s\"; it has %zu: %s",
                     settings->data, name, hosts->defined, names.bytes);
    else
        af_error_set(error, AF_CODE_NOT_FOUND, "%s has %zu worlds; name one of %s", settings->data,
                     hosts->defined, names.bytes);
    af_buffer_free(&names);
    return NULL;
}

static bool print_save(af_server *server, af_host *host, af_error *error)
{
    af_loaded_backup backup = halt(server);
    af_buffer save = {0};
    af_save_write_world(host->world, backup.taken_wall_ms, &save);
    bool ok = (fwrite(save.bytes, 1, save.size, stdout) == save.size && !fflush(stdout)) ||
              af_fail(error, AF_CODE_UNAVAILABLE, "cannot write the save: %s", strerror(errno));
    af_buffer_free(&save);
    af_buffer_free(&backup.halts);
    return ok;
}

bool af_print_save(const af_settings *settings, af_error *error)
{
    if (isatty(STDOUT_FILENO))
        return af_fail(error, AF_CODE_INVALID, "a save is not text; send it to a file with > FILE");
    af_settings source = {.data = settings->data};
    af_server server;
    af_host *host =
        load(&server, &source, error) ? find_world(&server.hosts, settings, error) : NULL;
    bool ok = host && print_save(&server, host, error);
    af_server_free(&server);
    return ok;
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

/* Appends a line for each world that is about to go, and adds the erases in the journal. A damaged
 * folder is replaced all the same. */
static void list_deletions(const char *path, af_buffer *lines, af_erasures *erasures)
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
    af_erasures_add_since(erasures, &recovery.replay.erasures, 0);
    af_recovery_free(&recovery);
}

/* A backup's file is copied if it can be, with its views and whatever else someone has made in it.
 * But an erased name may lie anywhere in that file, and format 1 has no place for a ledger. */
static bool may_copy(const af_folder *source, const af_loaded_backup *backup,
                     const af_erasures *ledger)
{
    AF_EACH (entry, ledger)
        if (source->was_upgraded || entry->wall_ms >= backup->taken_wall_ms)
            return false;
    return true;
}

/* The contents have the folder's ledger so far. */
static void take_worlds(af_restoration *contents, af_loaded_backup *backup, af_buffer *lines)
{
    af_loaded_backup_erase(backup, &contents->erasures, lines);
    af_erasures_add_since(&contents->erasures, backup->erasures, 0);
    for (const af_host *host = backup->hosts->by_name; host; host = host->hh.next)
        AF_PUSH(&contents->worlds) = (af_restored_world){host->id, host->name, host->world};
}

/* Going back to a backup's worlds must not let anyone back in, nor shut the present clients out,
 * nor bring back an erased name. */
static bool restore_folder(const af_settings *settings, const af_folder *source,
                           af_loaded_backup *backup, af_error *error)
{
    if (!source->is_backup)
        return af_fail(error, AF_CODE_INVALID,
                       "%s is a folder; give a file that `affect backup` made, or copy the folder",
                       settings->restore);
    af_tokens tokens = {0}, as_stored = {0};
    af_buffer encoded = {0}, lines = {0};
    af_restoration contents = {.tokens = &encoded};
    af_path present = af_folder_path(&(af_folder){.path = (char *)settings->data}, "state.db");
    bool replaces = settings->overwrite && access(present.text, F_OK) == 0, ok = true;
    if (replaces)
        list_deletions(settings->data, &lines, &contents.erasures);
    if (replaces && !read_tokens(present.text, &tokens, error))
        printf("the tokens in %s cannot be read, and the backup's take their place\n",
               settings->data);
    if (replaces && !af_backup_keep_erasures(settings->data, &contents.erasures, error))
        af_buffer_printf(&lines,
                         "the ledger of erased names in %s could not all be read; erase again what "
                         "was erased since the backup\n",
                         settings->data);
    if (may_copy(source, backup, &contents.erasures)) {
        contents.backup = settings->restore;
        contents.last_batch = (af_reader){backup->halts.bytes, backup->halts.size};
        ok = read_tokens(settings->restore, &as_stored, error);
    } else {
        take_worlds(&contents, backup, &lines);
    }
    af_tokens_merge(&tokens, contents.backup ? &as_stored : backup->tokens);
    af_tokens_encode(&tokens, &encoded);
    ok = ok && af_backup_restore(&contents, settings->data, settings->overwrite, error);
    af_report_flush(&lines, ok ? af_log : NULL);
    for (size_t i = 0; ok && i < tokens.all.count; i++)
        af_log("the token \"%s\" is valid", tokens.all.items[i]->grant->name);
    af_erasures_free(&contents.erasures);
    free(contents.worlds.items);
    af_buffer_free(&encoded);
    af_tokens_free(&as_stored);
    af_tokens_free(&tokens);
    return ok;
}

static bool check_not_a_save(const char *path, af_error *error)
{
    char start[sizeof AF_SAVE_MAGIC] = "";
    FILE *file = fopen(path, "re");
    if (file) {
        (void)!fread(start, 1, sizeof start - 1, file);
        fclose(file);
    }
    return strcmp(start, AF_SAVE_MAGIC) != 0 ||
           af_fail(error, AF_CODE_INVALID,
                   "%s is one world's save, and no backup; start the daemon, and use `affect "
                   "restore`",
                   path);
}

bool af_restore(const af_settings *settings, af_error *error)
{
    if (!check_not_a_save(settings->restore, error))
        return false;
    af_settings source = {.data = settings->restore};
    af_server server;
    bool ok = verify(&server, &source, error);
    if (ok) {
        af_loaded_backup backup = halt(&server);
        ok = settings->cluster ? af_cluster_restore(settings, &backup, error)
                               : restore_folder(settings, &server.folder, &backup, error);
        af_buffer_free(&backup.halts);
    }
    af_server_free(&server);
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
