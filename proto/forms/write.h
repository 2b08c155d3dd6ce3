/* Messages to short forms, which read back as the same messages. The trees copy what they need. */
#pragma once

#include "affect/v1/event.pb-c.h"
#include "proto/forms/tree.h"

/* Only what is set. For a Definition, this is a world file:
 *     af_yaml_write(&text, af_write_message(arena, &definition->base)); */
af_node *af_write_message(af_arena *arena, const ProtobufCMessage *message);
/* The value that it would have under that field's key. */
af_node *af_write_field(af_arena *arena, const ProtobufCMessage *message,
                        const ProtobufCFieldDescriptor *field);

/* One step, such as {tag: BadEvent, to: ann} or {wait: 5s}. The event must have a kind. A note is
 * no event: af_node_put(arena, af_node_map(arena), "note", af_node_text(arena, text)). */
af_node *af_write_step(af_arena *arena, const AfEvent *event);
