#include "clients/c/link.h"

enum { READ_BYTES = 64 << 10, SEAL_BYTES = 256 << 10 };

void af_link_watch(af_link *link, af_watchlist *list, short events)
{
    if (events == link->watched || link->fd < 0)
        return;
    af_watchlist_change(list, link->fd, link->watched, events, &link->ready);
    link->watchlist = list;
    link->watched = events;
}

void af_link_close(af_link *link)
{
    af_link_watch(link, link->watchlist, 0); /* A forked child may keep the socket open. */
    af_socket_close(link->fd);
    link->ready = 0;
    link->fd = -1;
    link->written = link->sealed_written = 0;
    link->handshake_failed = false;
    af_session_close(link->tls);
    link->tls = NULL;
    af_buffer_free(&link->sealed);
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
        setsockopt(fd, options[i].level, options[i].name, (const char *)&options[i].value,
                   sizeof(int));
}

const char *af_link_dial(af_link *link)
{
    link->untried = link->address.found;
    return af_link_dial_next(link, "its host was not found");
}

const char *af_link_dial_next(af_link *link, const char *reason)
{
    while (link->untried) {
        const struct addrinfo *address = link->untried;
        link->untried = address->ai_next;
        af_link_close(link);
        link->fd = af_socket_dial(address);
        if (link->fd >= 0)
            return NULL;
        reason = af_socket_problem();
    }
    return reason;
}

void af_link_begin(af_link *link, const af_protection *protection)
{
    tune(link->fd);
    if (protection->trust)
        link->tls = af_session_open(protection->trust, link->address.host);
}

bool af_link_has_output(const af_link *link)
{
    return link->sealed.size ||
           (link->output.size && (!link->tls || af_session_is_established(link->tls)));
}

/* True, and the buffer is empty again, once all of it has been taken. */
static bool advance(af_buffer *bytes, size_t *taken, ptrdiff_t size)
{
    *taken += (size_t)AF_GREATER(size, 0);
    if (*taken < bytes->size)
        return false;
    *taken = bytes->size = 0;
    return true;
}

static bool send_rest(int fd, af_buffer *bytes, size_t *written)
{
    return bytes->size &&
           advance(bytes, written,
                   af_socket_send(fd, bytes->bytes + *written, bytes->size - *written));
}

/* A piece at a time, so that a large request does not hold up a frame. */
static void seal_piece(af_link *link)
{
    size_t size =
        af_link_has_output(link) ? AF_LESSER(link->output.size - link->written, SEAL_BYTES) : 0;
    af_session_seal(link->tls, size ? link->output.bytes + link->written : NULL, size,
                    &link->sealed);
    advance(&link->output, &link->written, (ptrdiff_t)size);
}

bool af_link_write(af_link *link)
{
    if (!link->tls)
        return send_rest(link->fd, &link->output, &link->written);
    if (!link->sealed.size)
        seal_piece(link);
    return send_rest(link->fd, &link->sealed, &link->sealed_written);
}

/* The input's spare room holds what is still encrypted, until OpenSSL has copied it. */
const char *af_link_read(af_link *link, bool *more)
{
    af_buffer *input = &link->unframer.input;
    char *bytes = (char *)af_buffer_reserve(input, READ_BYTES);
    ptrdiff_t size = af_socket_receive(link->fd, bytes, READ_BYTES);
    *more = size == READ_BYTES;
    if (size <= 0)
        return size ? af_socket_problem() : AF_CLOSED;
    link->received += (size_t)size;
    if (link->tls)
        return af_session_unseal(link->tls, bytes, (size_t)size, input, &link->handshake_failed);
    input->size += (size_t)size;
    return NULL;
}
