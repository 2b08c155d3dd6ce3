/* Takes the place of private_daemon.c on systems for which there is no affectd. */
#include "clients/cli/cli.h"
#include "clients/cli/files/private_daemon.h"

static bool refuse(void)
{
    return !af_cli_fail("this needs the program affectd, which runs only on Linux");
}

bool af_private_daemon_open(af_private_daemon *daemon)
{
    (void)daemon;
    return refuse();
}

bool af_private_daemon_restart(af_private_daemon *daemon, bool crashes)
{
    (void)daemon;
    (void)crashes;
    return refuse();
}

bool af_private_daemon_close(af_private_daemon *daemon)
{
    return !daemon->folder;
}

bool af_run_affectd(char *const *arguments, af_buffer *output)
{
    (void)arguments;
    (void)output;
    return refuse();
}
