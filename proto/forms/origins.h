/* Which node each value of a message was read from. Kept only to explain a refusal. */
#pragma once

#include "proto/forms/shape.h"
#include "proto/forms/tree.h"

#define AF_WHOLE_FIELD SIZE_MAX

typedef struct {
    const ProtobufCMessage *message;
    af_field *field;
    size_t index; /* In a repeated field, or AF_WHOLE_FIELD. */
    const af_node *node;
} af_origin;

typedef AF_ARRAY(af_origin) af_origins;

/* As af_read_message. `origins` may be NULL. */
void *af_read_with_origins(af_arena *arena, af_type *type, const af_node *node, af_origins *origins,
                           af_mistake *mistake);
