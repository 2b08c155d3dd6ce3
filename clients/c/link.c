#include "clients/c/link.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#define CLOSED "the connection was closed"

enum { READ_BYTES = 64 << 10, SEAL_BYTES = 256 << 10 };

/* poll and epoll number their events alike. */
void af_link_watch(af_link *link, int epoll, short events, void *tag)
{
    if (events != link->watched)
        epoll_ctl(epoll, link->watched ? EPOLL_CTL_MOD : EPOLL_CTL_ADD, link->fd,
                  &(struct epoll_event){(uint32_t)events, {.ptr = tag}});
    link->epoll = epoll;
    link->watched = events;
}

void af_link_close(af_link *link)
{
    if (link->watched) /* Closing is not enough while a forked child has the socket too. */
        epoll_ctl(link->epoll, EPOLL_CTL_DEL, link->fd, NULL);
    link->watched = 0;
    if (link->fd >= 0)
        close(link->fd);
    link->fd = -1;
    link->written = link->sealed_written = 0;
    link->handshake_failed = false;
    SSL_free(link->tls);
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
        setsockopt(fd, options[i].level, options[i].name, &options[i].value, sizeof(int));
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

void af_link_begin(af_link *link, const af_protection *protection)
{
    if (!protection->trust)
        return;
    link->tls = af_tls_open(protection->trust);
    if (!SSL_set1_param(link->tls, link->address.identity))
        abort(); /* Out of memory, as in af_alloc. */
    const char *name = X509_VERIFY_PARAM_get0_host(SSL_get0_param(link->tls), 0);
    if (name) /* For a proxy to route by; an address may not be sent. */
        SSL_set_tlsext_host_name(link->tls, name);
    SSL_do_handshake(link->tls);
}

bool af_link_has_output(const af_link *link)
{
    return link->sealed.size ||
           (link->output.size && (!link->tls || SSL_is_init_finished(link->tls)));
}

/* True, and the buffer is empty again, once all of it has been taken. */
static bool advance(af_buffer *bytes, size_t *taken, ssize_t size)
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
                   send(fd, bytes->bytes + *written, bytes->size - *written, MSG_NOSIGNAL));
}

/* A piece at a time, so that a large request does not hold up a frame. */
static void seal_piece(af_link *link)
{
    int size = (int)AF_LESSER(link->output.size - link->written, SEAL_BYTES);
    if (af_link_has_output(link)) {
        SSL_write(link->tls, link->output.bytes + link->written, size);
        advance(&link->output, &link->written, size);
    }
    af_tls_drain(link->tls, &link->sealed);
}

bool af_link_write(af_link *link)
{
    if (!link->tls)
        return send_rest(link->fd, &link->output, &link->written);
    if (!link->sealed.size)
        seal_piece(link);
    return send_rest(link->fd, &link->sealed, &link->sealed_written);
}

static const char *explain_handshake(const af_link *link)
{
    long verdict = SSL_get_verify_result(link->tls);
    int reason = ERR_GET_REASON(ERR_peek_error());
    const char *cause = af_tls_cause();
    switch (verdict) {
    case X509_V_OK:
        return reason != SSL_R_WRONG_VERSION_NUMBER && reason != SSL_R_PACKET_LENGTH_TOO_LONG
                   ? cause
                   : "it answered in plaintext; it was started without --tls-certificate, or is "
                     "at its limit of connections";
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
        return "its certificate is for another name; connect by a name or address that it lists";
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN:
        return "its certificate is not signed by a trusted authority; name the right one's "
               "certificate (--tls-ca)";
    default:
        return X509_verify_cert_error_string(verdict);
    }
}

static const char *decrypt(af_link *link, const char *bytes, size_t size)
{
    bool was_established = SSL_is_init_finished(link->tls);
    if (af_tls_receive(link->tls, bytes, size, &link->unframer.input))
        return NULL;
    if (SSL_get_shutdown(link->tls) & SSL_RECEIVED_SHUTDOWN && !ERR_peek_error())
        return CLOSED;
    link->handshake_failed = !was_established;
    return was_established ? af_tls_cause() : explain_handshake(link);
}

/* The input's spare room holds what is still encrypted, until OpenSSL has copied it. */
const char *af_link_read(af_link *link, bool *more)
{
    af_buffer *input = &link->unframer.input;
    char *bytes = (char *)af_buffer_reserve(input, READ_BYTES);
    ssize_t size = recv(link->fd, bytes, READ_BYTES, 0);
    *more = size == READ_BYTES;
    if (size <= 0)
        return !size ? CLOSED : errno == EAGAIN || errno == EINTR ? NULL : strerror(errno);
    link->received += (size_t)size;
    if (link->tls)
        return decrypt(link, bytes, (size_t)size);
    input->size += (size_t)size;
    return NULL;
}
