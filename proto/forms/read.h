/* Short forms to messages. The schema's descriptors drive it, so a new field needs no code here.
 * Ranges and names are left to the daemon. */
#pragma once

#include "proto/forms/tree.h"

/* NULL on a mistake. The message points into the tree, which must outlive it:
 *     AfDefinition *world = af_read_message(arena, &af_definition__descriptor, node, &mistake); */
void *af_read_message(af_arena *arena, const ProtobufCMessageDescriptor *type, const af_node *node,
                      af_mistake *mistake);

/* Turns the daemon's refusal of the message that `node` reads as into a mistake at the value that
 * the error's path names, or else at the nearest one around it. */
void af_blame_message(const ProtobufCMessageDescriptor *type, const af_node *node,
                      const af_error *error, af_mistake *mistake);
/* Whether a segment of an error's path stands for that key of a map. */
bool af_path_names(const char *segment, const char *key);
