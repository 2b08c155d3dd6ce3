/* JSON for programs. The caller owns each json_t. */
#pragma once

#include <jansson.h>

#include "proto/forms/tree.h"

/* For json_dumpf and its kin: one line, and 0.1 as 0.1. */
#define AF_JSON_FLAGS (JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15))

/* Fields by their names in the schema, enums as words, and maps as objects. Zeroes and empty lists
 * are included; an absent message or oneof member is not. Times (`_ms`) are numbers, and other
 * 64-bit integers strings. */
json_t *af_message_json(const ProtobufCMessage *message);

/* A short form as JSON. */
json_t *af_node_json(const af_node *node);
/* The same as one line of ASCII, which reads back: a YAML parser takes a raw U+0085 or U+2028 for
 * the end of a line. */
char *af_node_json_text(af_arena *arena, const af_node *node);
