#include "server/os/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "proto/transport/transport.h"

bool af_address_is_loopback(const af_address *address)
{
    return af_is_loopback(&address->any);
}

bool af_address_read(af_address *address, const char *option, const char *text, af_error *error)
{
    char host[256], port[6];
    int end = 0;
    if (sscanf(text, *text == '[' ? "[%255[^]]]:%5[0-9]%n" : "%255[^:]:%5[0-9]%n", host, port,
               &end) != 2 ||
        text[end] || strtol(port, NULL, 10) > UINT16_MAX)
        return af_fail(error, AF_CODE_INVALID,
                       "%s is \"%s\"; write HOST:PORT, such as 127.0.0.1:7370", option, text);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM,
                             .ai_flags = AI_NUMERICSERV | AI_NUMERICHOST},
                    *found;
    bool numeric =
        getaddrinfo(strcmp(host, "localhost") == 0 ? "127.0.0.1" : host, port, &hints, &found) == 0;
    if (numeric) {
        memcpy(address, found->ai_addr, AF_LESSER(found->ai_addrlen, sizeof *address));
        freeaddrinfo(found);
    }
    return numeric ||
           af_fail(error, AF_CODE_INVALID,
                   "%s is \"%s\"; give its host as an address, such as 127.0.0.1, 0.0.0.0 or [::1]",
                   option, text);
}

af_address_name af_address_text(const af_address *address)
{
    char host[INET6_ADDRSTRLEN];
    bool is_v4 = address->any.sa_family == AF_INET;
    inet_ntop(address->any.sa_family,
              is_v4 ? (const void *)&address->v4.sin_addr : &address->v6.sin6_addr, host,
              sizeof host);
    af_address_name name;
    snprintf(name.text, sizeof name.text, is_v4 ? "%s:%u" : "[%s]:%u", host,
             ntohs(is_v4 ? address->v4.sin_port : address->v6.sin6_port));
    return name;
}

int af_address_listen(af_address *address, af_error *error)
{
    socklen_t size = sizeof *address;
    int fd = socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd >= 0 && !setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) &&
        !bind(fd, &address->any, size) && !listen(fd, SOMAXCONN) &&
        !getsockname(fd, &address->any, &size))
        return fd;
    af_error_set(error, AF_CODE_UNAVAILABLE, "cannot listen on %s: %s",
                 af_address_text(address).text, strerror(errno));
    if (fd >= 0)
        close(fd);
    return -1;
}
