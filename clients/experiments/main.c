/* affect-experiments: three experiments on mood and thought, run through the public protocol.
 * docs/reference/characters/mind.md describes them. */
#include <errno.h>
#include <getopt.h>
#include <string.h>
#include <unistd.h>

#include "clients/cli/cli.h"
#include "clients/experiments/findings.h"
#include "proto/forms/scalar.h"

static const char usage[] =
    "Usage: affect-experiments [--server HOST:PORT] [--seed N] [--svg FOLDER]\n"
    "\n"
    "Runs the power plant, the AX task and the Tower of London, and prints what came of them.\n"
    "\n"
    "  --server HOST:PORT  a running daemon, with AFFECT_TOKEN; default: its own engine\n"
    "  --seed N            default: 1\n"
    "  --svg FOLDER        also draws the curves there\n"
    "\n"
    "Exit status: 0 every threshold holds, 1 one is missed or something failed, 2 wrong usage.\n";

typedef struct {
    const char *server, *folder;
    uint64_t seed;
    bool help;
} settings;

static bool parse(int argc, char **argv, settings *s)
{
    static const struct option options[] = {{"server", required_argument, NULL, 's'},
                                            {"seed", required_argument, NULL, 'n'},
                                            {"svg", required_argument, NULL, 'f'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    af_error error;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'n' && !af_whole_parse("--seed", optarg, UINT32_MAX, &s->seed, &error))
            return !af_cli_fail("%s", error.text);
        if (option == '?')
            return false;
        s->server = option == 's' ? optarg : s->server;
        s->folder = option == 'f' ? optarg : s->folder;
        s->help |= option == 'h';
    }
    return optind == argc || !af_cli_fail("one argument too many: \"%s\"", argv[optind]);
}

static int experiment(af_client *client, const settings *s)
{
    static af_curve curves[AF_SESSIONS];
    af_error error;
    for (int i = 0; i < AF_SESSIONS; i++) {
        af_lab lab = {client, {i, s->seed & UINT16_MAX, s->seed >> 16}};
        if (!af_lab_run(&lab, &af_designs[i], &curves[i], &error))
            return af_cli_fail("%s", error.text);
    }
    int missed = af_findings_print(curves);
    if (missed)
        printf("Thresholds missed: %d.\n", missed);
    else
        puts("Every threshold holds.");
    if (fflush(stdout))
        return af_cli_fail("cannot write the output: %s", strerror(errno));
    if (s->folder && !af_charts_write(curves, s->folder, &error))
        return af_cli_fail("%s", error.text);
    return missed ? AF_EXIT_FAILED : AF_EXIT_DONE;
}

static int on_server(const settings *s)
{
    af_client_def def = af_client_def_default();
    def.server = s->server;
    def.token = getenv("AFFECT_TOKEN");
    af_error error;
    af_client *client = af_client_open(&def, &error);
    int status = client && af_client_connect(client, &error) ? experiment(client, s)
                                                             : af_cli_fail("%s", error.text);
    af_client_close(client);
    return status;
}

int main(int argc, char **argv)
{
    settings s = {.server = AF_SERVER_LOCAL, .seed = 1};
    bool understood = parse(argc, argv, &s);
    if (!understood || s.help) {
        fputs(usage, understood ? stdout : stderr);
        return understood ? AF_EXIT_DONE : AF_EXIT_USAGE;
    }
    if (s.folder && access(s.folder, W_OK) != 0)
        return af_cli_fail("cannot write in %s: %s", s.folder, strerror(errno));
    return on_server(&s);
}
