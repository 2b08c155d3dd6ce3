#include "server/os/signals.h"

#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static void set_mask(int how, bool with_hangup)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    if (with_hangup)
        sigaddset(&signals, SIGHUP);
    pthread_sigmask(how, &signals, NULL);
}

static void exit_with_success(int number)
{
    (void)number;
    _exit(EXIT_SUCCESS);
}

void af_signals_exit_on_stop(void)
{
    signal(SIGTERM, exit_with_success);
    signal(SIGINT, exit_with_success);
    set_mask(SIG_UNBLOCK, false);
}

void af_signals_hold(void)
{
    set_mask(SIG_BLOCK, true);
}

void af_signals_release(void)
{
    set_mask(SIG_UNBLOCK, true);
}
