#include "clients/c/link.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "clients/c/affect.h"

enum { READ_BYTES = 64 << 10 };

static bool is_port(const char *text)
{
    long port = strtol(text, NULL, 10);
    return !text[strspn(text, "0123456789")] && port >= 1 && port <= UINT16_MAX;
}

bool af_link_init(af_link *link, const char *server, af_error *error)
{
    *link = (af_link){.fd = -1};
    const char *colon = strrchr(server, ':');
    if (!colon || colon == server || !is_port(colon + 1))
        return af_fail(error, AF_CODE_INVALID,
                       "the server is \"%s\"; use HOST:PORT, such as " AF_SERVER_DEFAULT, server);
    size_t bracket = server[0] == '[' && colon[-1] == ']';
    char *host = af_copy_text(server + bracket);
    host[(size_t)(colon - server) - 2 * bracket] = '\0';
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int status = getaddrinfo(host, colon + 1, &hints, &link->addresses);
    if (status)
        af_error_set(error, AF_CODE_UNAVAILABLE, "cannot find the host \"%s\": %s", host,
                     gai_strerror(status));
    free(host);
    return !status;
}

void af_link_free(af_link *link)
{
    af_link_close(link);
    freeaddrinfo(link->addresses);
}

void af_link_close(af_link *link)
{
    if (link->fd >= 0)
        close(link->fd);
    link->fd = -1;
    link->written = 0;
    af_buffer_free(&link->output);
    af_unframer_free(&link->unframer);
}

static void tune(int fd)
{
    /* The kernel answers keep-alives, so they tell a vanished host from a slow daemon. */
    static const struct {
        int level, name, value;
    } options[] = {{IPPROTO_TCP, TCP_NODELAY, 1},
                   {SOL_SOCKET, SO_KEEPALIVE, 1},
                   {IPPROTO_TCP, TCP_KEEPIDLE, 15 /* s */},
                   {IPPROTO_TCP, TCP_KEEPINTVL, 5 /* s */},
                   {IPPROTO_TCP, TCP_KEEPCNT, 3}};
    for (size_t i = 0; i < AF_COUNT(options); i++)
        setsockopt(fd, options[i].level, options[i].name, &options[i].value, sizeof(int));
}

const char *af_link_dial(af_link *link)
{
    link->untried = link->addresses;
    return af_link_dial_next(link, "no address");
}

const char *af_link_dial_next(af_link *link, const char *reason)
{
    while (link->untried) {
        const struct addrinfo *address = link->untried;
        link->untried = address->ai_next;
        af_link_close(link);
        link->fd = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        if (link->fd >= 0) {
            tune(link->fd);
            if (!connect(link->fd, address->ai_addr, address->ai_addrlen) || errno == EINPROGRESS)
                return NULL;
        }
        reason = strerror(errno);
    }
    return reason;
}

const char *af_link_dialled(const af_link *link)
{
    int failure = 0;
    getsockopt(link->fd, SOL_SOCKET, SO_ERROR, &failure, &(socklen_t){sizeof failure});
    return failure ? strerror(failure) : NULL;
}

bool af_link_write(af_link *link)
{
    if (!link->output.size)
        return false;
    ssize_t size = send(link->fd, link->output.bytes + link->written,
                        link->output.size - link->written, MSG_NOSIGNAL);
    if (size > 0)
        link->written += (size_t)size;
    if (link->written < link->output.size)
        return false;
    link->written = link->output.size = 0;
    return true;
}

const char *af_link_read(af_link *link, bool *more)
{
    af_buffer *input = &link->unframer.input;
    ssize_t size = recv(link->fd, af_buffer_reserve(input, READ_BYTES), READ_BYTES, 0);
    *more = size == READ_BYTES;
    if (size < 0)
        return errno == EAGAIN || errno == EINTR ? NULL : strerror(errno);
    input->size += (size_t)size;
    return size ? NULL : "the connection was closed";
}
