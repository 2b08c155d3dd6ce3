#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/stat.h>

#include "server/offline.h"
#include "server/os/log.h"
#include "server/server.h"
#include "storage/sqlite/database.h"

enum { EXIT_USAGE = 2 };

/* For jemalloc. Characters lie all over memory, so huge pages spare a miss of the TLB at each; and
 * what a checkpoint has borrowed goes back to the system even if the daemon then falls idle. Free
 * memory is used again whatever its size, which prefaulting needs. */
__attribute__((used, visibility("default"))) const char *malloc_conf =
    "thp:always,narenas:1,background_thread:true,dirty_decay_ms:5000,lg_extent_max_active_fit:64";

static bool run(const af_settings *settings, af_error *error)
{
    if (settings->help)
        af_settings_print_help();
    else if (settings->version)
        puts("affectd " AF_VERSION);
    else if (settings->verify)
        return af_verify(settings->data, error);
    else if (settings->restore)
        return af_restore(settings, error);
    else if (settings->save)
        return af_print_save(settings, error);
    else if (settings->create_token)
        return af_create_admin_token(settings, error);
    else
        return af_serve(settings, error);
    return true;
}

int main(int argc, char **argv)
{
    umask(S_IRWXG | S_IRWXO);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);              /* Fail the write, with a message. */
    setenv("UV_THREADPOOL_SIZE", "32", 0); /* Each long job begins in this pool. */
    if (sodium_init() < 0)
        af_die("libsodium did not start");
    af_databases_write_steadily();
    af_arena arena = {0};
    af_settings settings;
    af_error error;
    bool ok = af_settings_read(&settings, argc, argv, &arena, &error) && run(&settings, &error);
    af_arena_free(&arena);
    if (ok)
        return EXIT_SUCCESS;
    af_log("%s", error.text);
    return error.code == AF_CODE_INVALID ? EXIT_USAGE : EXIT_FAILURE;
}
