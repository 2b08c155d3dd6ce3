#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "clients/c/system.h"
#include "proto/wire/buffer.h"

enum { READY_MAX = 64 };

void af_system_start(void)
{
}

static locale_t plain;

static void make_plain(void)
{
    plain = newlocale(LC_ALL_MASK, "C", NULL);
}

void *af_locale_plain(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_plain);
    return uselocale(plain);
}

void af_locale_restore(void *before)
{
    uselocale(before);
}

int af_socket_dial(const struct addrinfo *address)
{
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || !connect(fd, address->ai_addr, address->ai_addrlen) || errno == EINPROGRESS)
        return fd;
    close(fd); /* It leaves errno alone. */
    return -1;
}

const char *af_socket_dialled(int fd)
{
    int failure = ETIMEDOUT;
    if (af_socket_await(fd, POLLOUT, 0))
        getsockopt(fd, SOL_SOCKET, SO_ERROR, &failure, &(socklen_t){sizeof failure});
    return failure ? strerror(failure) : NULL;
}

ptrdiff_t af_socket_send(int fd, const void *bytes, size_t size)
{
    return send(fd, bytes, size, MSG_NOSIGNAL);
}

ptrdiff_t af_socket_receive(int fd, void *bytes, size_t capacity)
{
    return recv(fd, bytes, capacity, 0);
}

const char *af_socket_problem(void)
{
    return errno == EAGAIN || errno == EINTR ? NULL : strerror(errno);
}

const char *af_resolver_problem(int status)
{
    return gai_strerror(status);
}

void af_socket_close(int fd)
{
    if (fd >= 0)
        close(fd);
}

short af_socket_await(int fd, short events, int timeout_ms)
{
    struct pollfd ready = {fd, events, 0};
    poll(&ready, 1, timeout_ms);
    return ready.revents;
}

struct af_watchlist {
    int epoll;
};

af_watchlist *af_watchlist_open(void)
{
    af_watchlist list = {epoll_create1(EPOLL_CLOEXEC)};
    return list.epoll < 0 ? NULL : af_copy(&list, sizeof list);
}

void af_watchlist_close(af_watchlist *list)
{
    close(list->epoll);
    free(list);
}

/* poll and epoll number their events alike. */
void af_watchlist_change(af_watchlist *list, int fd, short from, short to, short *ready)
{
    int change = !to ? EPOLL_CTL_DEL : from ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
    epoll_ctl(list->epoll, change, fd, &(struct epoll_event){(uint32_t)to, {.ptr = ready}});
}

void af_watchlist_await(af_watchlist *list, int timeout_ms)
{
    struct epoll_event events[READY_MAX];
    for (int i = epoll_wait(list->epoll, events, READY_MAX, timeout_ms); i-- > 0;)
        *(short *)events[i].data.ptr = (short)events[i].events;
}

int af_watchlist_fd(const af_watchlist *list)
{
    return list->epoll;
}

bool af_thread_start(void *(*run)(void *), void *argument)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

int af_bell_open(void)
{
    return eventfd(0, EFD_CLOEXEC);
}

int af_bell_copy(int bell)
{
    return fcntl(bell, F_DUPFD_CLOEXEC, 0);
}

void af_bell_ring(int bell)
{
    eventfd_write(bell, 1);
}
