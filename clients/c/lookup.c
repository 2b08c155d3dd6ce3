#include "clients/c/lookup.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "proto/wire/arena.h"

struct af_lookup {
    char *host, *port;
    int fd;
    af_lookup_result result;
    atomic_bool ended;
    atomic_int owners; /* The thread and its starter; the last to let go frees it. */
};

af_lookup_result af_lookup_now(const char *host, const char *port, int flags)
{
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV | flags};
    af_lookup_result result = {0};
    result.status = getaddrinfo(host, port, &hints, &result.found);
    return result;
}

static void *look_up(void *argument)
{
    af_lookup *lookup = argument;
    lookup->result = af_lookup_now(lookup->host, lookup->port, 0);
    lookup->ended = true;
    eventfd_write(lookup->fd, 1);
    af_lookup_free(lookup);
    return NULL;
}

/* It blocks every signal, so that they still go to the game's own threads. */
static bool start_thread(af_lookup *lookup)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, look_up, lookup) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

af_lookup *af_lookup_start(const char *host, const char *port)
{
    int fd = eventfd(0, EFD_CLOEXEC);
    if (fd < 0)
        return NULL;
    af_lookup *lookup = af_alloc(sizeof *lookup);
    *lookup = (af_lookup){af_copy_text(host), af_copy_text(port), .fd = fd, .owners = 2};
    if (start_thread(lookup))
        return lookup;
    lookup->owners = 1;
    af_lookup_free(lookup);
    return NULL;
}

int af_lookup_fd(const af_lookup *lookup)
{
    return lookup->fd;
}

bool af_lookup_take(af_lookup *lookup, af_lookup_result *result)
{
    if (!lookup->ended)
        return false;
    *result = lookup->result;
    lookup->result.found = NULL;
    return true;
}

void af_lookup_free(af_lookup *lookup)
{
    if (!lookup || --lookup->owners)
        return;
    if (lookup->result.found)
        freeaddrinfo(lookup->result.found);
    close(lookup->fd);
    free(lookup->host);
    free(lookup->port);
    free(lookup);
}
