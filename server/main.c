#include <getopt.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/stat.h>

#include "server/log.h"
#include "server/server.h"

enum { EXIT_USAGE = 2 };

/* For jemalloc. Characters lie all over memory, so huge pages spare a miss of the TLB at each; and
 * what a checkpoint has borrowed goes back to the system even if the daemon then falls idle. */
__attribute__((used, visibility("default"))) const char *malloc_conf =
    "thp:always,narenas:1,background_thread:true,dirty_decay_ms:5000";

static const char help[] =
    "Usage: affectd --data DIR [--listen HOST:PORT] [--http HOST:PORT]\n"
    "\n"
    "Serves the emotions, moods and memories of a game's characters.\n"
    "\n"
    "  --data DIR          where the worlds are kept; made if it is missing\n"
    "  --listen HOST:PORT  the game protocol (default 127.0.0.1:7370)\n"
    "  --http HOST:PORT    health checks (default 127.0.0.1:7371)\n"
    "  --help, --version\n"
    "\n"
    "Both addresses must be loopback. Port 0 picks a free port. Once it serves, it prints\n"
    "`affectd ready tcp=HOST:PORT http=HOST:PORT`. SIGTERM or SIGINT stops it cleanly.\n"
    "\n"
    "Example: affectd --data ./data --listen 127.0.0.1:7370\n";

static int wrong_usage(const char *cause)
{
    if (cause)
        af_log("%s", cause);
    fputs("Try `affectd --help`.\n", stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {
        {"data", required_argument, NULL, 'd'}, {"listen", required_argument, NULL, 'l'},
        {"http", required_argument, NULL, 'w'}, {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},    {0}};
    af_settings settings = {.data = "", .listen = "127.0.0.1:7370", .http = "127.0.0.1:7371"};
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'd':
            settings.data = optarg;
            break;
        case 'l':
            settings.listen = optarg;
            break;
        case 'w':
            settings.http = optarg;
            break;
        case 'h':
            return fputs(help, stdout) < 0;
        case 'v':
            return puts("affectd " AF_VERSION) < 0;
        default:
            return wrong_usage(NULL);
        }
    }
    if (optind < argc)
        return wrong_usage("it takes options only");
    if (!*settings.data)
        return wrong_usage("--data DIR is required");

    umask(S_IRWXG | S_IRWXO);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* Fail the write, with a message. */
    af_error error;
    if (sodium_init() < 0)
        af_die("libsodium did not start");
    if (af_serve(&settings, &error))
        return EXIT_SUCCESS;
    af_log("%s", error.text);
    return error.code == AF_CODE_INVALID ? EXIT_USAGE : EXIT_FAILURE;
}
