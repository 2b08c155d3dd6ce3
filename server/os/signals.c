#include "server/os/signals.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "server/os/log.h"

static struct pollfd stops = {.events = POLLIN};
static _Atomic(uv_async_t *) forwarded_to;

static void *watch(void *unused)
{
    while (poll(&stops, 1, -1) < 1)
        continue;
    uv_async_t *stop = forwarded_to;
    if (!stop)
        _exit(EXIT_SUCCESS);
    uv_async_send(stop);
    return unused;
}

void af_signals_watch(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    af_signals_hold_hangup(true);
    stops.fd = signalfd(-1, &signals, SFD_CLOEXEC);
    pthread_t thread;
    if (stops.fd < 0 || pthread_create(&thread, NULL, watch, NULL))
        af_die("could not watch for signals");
    pthread_detach(thread);
}

void af_signals_forward(uv_async_t *stop)
{
    forwarded_to = stop;
}

const char *af_signals_stop_asked(void)
{
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGTERM)  ? "SIGTERM"
           : sigismember(&pending, SIGINT) ? "SIGINT"
                                           : NULL;
}

void af_signals_hold_hangup(bool held)
{
    sigset_t hangup;
    sigemptyset(&hangup);
    sigaddset(&hangup, SIGHUP);
    pthread_sigmask(held ? SIG_BLOCK : SIG_UNBLOCK, &hangup, NULL);
}
