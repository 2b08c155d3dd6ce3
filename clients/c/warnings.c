#include "clients/c/warnings.h"

#include <stdio.h>

#include "proto/wire/buffer.h"

/* The message may quote a player's name, so all but printable ASCII is escaped. */
static void print_line(const AfEvent *event, const char *what, const char *message)
{
    const ProtobufCFieldDescriptor *kind =
        protobuf_c_message_descriptor_get_field(&af_event__descriptor, event->kind_case);
    af_buffer line = {0};
    af_buffer_printf(&line, "libaffect: an event (%s) %s: ", kind ? kind->name : "none", what);
    for (const uint8_t *at = (const uint8_t *)message; *at; at++)
        af_buffer_printf(&line, *at >= ' ' && *at <= '~' ? "%c" : "\\x%02x", *at);
    fprintf(stderr, "%s\n", (char *)line.bytes);
    af_buffer_free(&line);
}

void af_warn_of_refusal(void *context, const AfEvent *event, const AfError *error)
{
    (void)context;
    print_line(event, "failed", error->message);
}

void af_warn_of_notice(void *context, const AfEvent *event, const AfNotice *notice)
{
    (void)context;
    print_line(event, "has a notice", notice->message);
}
