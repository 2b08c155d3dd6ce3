#include <limits.h>
#include <pthread.h>
#include <stdio.h>

#include "clients/c/system.h"
#include "proto/wire/buffer.h"

static void start(void)
{
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
}

void af_system_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
}

/* proto/windows/libc.c keeps the locale out altogether. */
void *af_locale_plain(void)
{
    return NULL;
}

void af_locale_restore(void *before)
{
    (void)before;
}

int af_socket_dial(const struct addrinfo *address)
{
    SOCKET fd = WSASocketW(address->ai_family, SOCK_STREAM, 0, NULL, 0,
                           WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (fd == INVALID_SOCKET)
        return -1;
    ioctlsocket(fd, (long)FIONBIO, &(u_long){1});
    if (!connect(fd, address->ai_addr, (int)address->ai_addrlen) || !af_socket_problem())
        return (int)fd;
    int failure = WSAGetLastError();
    closesocket(fd);
    WSASetLastError(failure);
    return -1;
}

/* Windows' own texts are in the user's language and code page, and ours are UTF-8. */
static const char *explain(int failure)
{
    static const struct {
        int failure;
        const char *text;
    } texts[] = {{WSAECONNABORTED, "Connection aborted"},
                 {WSAECONNREFUSED, "Connection refused"},
                 {WSAECONNRESET, "Connection reset by peer"},
                 {WSAEHOSTUNREACH, "No route to host"},
                 {WSAENETUNREACH, "Network is unreachable"},
                 {WSAETIMEDOUT, "Connection timed out"},
                 {WSAHOST_NOT_FOUND, "Name or service not known"},
                 {WSANO_DATA, "No address associated with hostname"},
                 {WSATRY_AGAIN, "Temporary failure in name resolution"}};
    for (size_t i = 0; i < AF_COUNT(texts); i++)
        if (texts[i].failure == failure)
            return texts[i].text;
    static _Thread_local char other[32];
    snprintf(other, sizeof other, "Winsock error %d", failure);
    return other;
}

const char *af_socket_dialled(int fd)
{
    int failure = WSAETIMEDOUT;
    if (af_socket_await(fd, POLLOUT, 0))
        getsockopt((SOCKET)fd, SOL_SOCKET, SO_ERROR, (char *)&failure, &(int){sizeof failure});
    return failure ? explain(failure) : NULL;
}

ptrdiff_t af_socket_send(int fd, const void *bytes, size_t size)
{
    return send((SOCKET)fd, bytes, (int)AF_LESSER(size, INT_MAX), 0);
}

ptrdiff_t af_socket_receive(int fd, void *bytes, size_t capacity)
{
    return recv((SOCKET)fd, bytes, (int)capacity, 0);
}

const char *af_socket_problem(void)
{
    int failure = WSAGetLastError();
    return failure == WSAEWOULDBLOCK ? NULL : explain(failure);
}

const char *af_resolver_problem(int status)
{
    return explain(status);
}

void af_socket_close(int fd)
{
    if (fd >= 0)
        closesocket((SOCKET)fd);
}

/* WSAPoll fails at once without a socket. */
static void await(WSAPOLLFD *sockets, size_t count, int timeout_ms)
{
    if (count)
        WSAPoll(sockets, (ULONG)count, timeout_ms);
    else if (timeout_ms)
        Sleep(timeout_ms < 0 ? INFINITE : (DWORD)timeout_ms);
}

short af_socket_await(int fd, short events, int timeout_ms)
{
    WSAPOLLFD ready = {(SOCKET)fd, events, 0};
    await(&ready, fd >= 0, timeout_ms);
    return ready.revents;
}

struct af_watchlist {
    AF_ARRAY(WSAPOLLFD) sockets;
    AF_ARRAY(short *) readies;
};

af_watchlist *af_watchlist_open(void)
{
    return af_alloc(sizeof(af_watchlist));
}

void af_watchlist_close(af_watchlist *list)
{
    free(list->sockets.items);
    free(list->readies.items);
    free(list);
}

void af_watchlist_change(af_watchlist *list, int fd, short from, short to, short *ready)
{
    for (size_t i = 0; from && i < list->sockets.count; i++)
        if (list->readies.items[i] == ready) {
            list->sockets.items[i] = list->sockets.items[--list->sockets.count];
            list->readies.items[i] = list->readies.items[--list->readies.count];
        }
    if (to) {
        AF_PUSH(&list->sockets) = (WSAPOLLFD){(SOCKET)fd, to, 0};
        AF_PUSH(&list->readies) = ready;
    }
}

void af_watchlist_await(af_watchlist *list, int timeout_ms)
{
    await(list->sockets.items, list->sockets.count, timeout_ms);
    for (size_t i = 0; i < list->sockets.count; i++)
        *list->readies.items[i] = list->sockets.items[i].revents;
}

int af_watchlist_fd(const af_watchlist *list)
{
    (void)list;
    return -1;
}

bool af_thread_start(void *(*run)(void *), void *argument)
{
    /* The thread may outlast its client, so FreeLibrary must leave the code in place. */
    static const WCHAR within_this_module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       &within_this_module, &(HMODULE){0});
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, run, argument) == 0;
    if (started)
        pthread_detach(thread);
    return started;
}

int af_bell_open(void)
{
    return -1;
}

int af_bell_copy(int bell)
{
    return bell;
}

void af_bell_ring(int bell)
{
    (void)bell;
}
