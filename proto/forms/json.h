/* JSON for programs. The caller owns each json_t. */
#pragma once

#include <jansson.h>

#include "proto/forms/tree.h"
#include "proto/wire/words.h"

/* For json_dumpf and its kin: one line, and 0.1 as 0.1. */
#define AF_JSON_FLAGS (JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15))

/* Fields by their names in the schema, enums as words, and maps as objects. Zeroes and empty lists
 * are included; an absent message or oneof member is not. Times (`_ms`) are numbers, and other
 * 64-bit integers strings. */
json_t *af_message_json(const ProtobufCMessage *message);

/* Protobuf's own JSON mapping. Reading also takes the schema's field names, and enums as words. */
json_t *af_mapping_write(const ProtobufCMessage *message);
bool af_mapping_read(af_arena *arena, json_t *json, ProtobufCMessage *message, af_error *error);
/* "dryRun" for dry_run. */
af_word af_json_name(const ProtobufCFieldDescriptor *field);

/* JSON as a short form. */
af_node *af_json_node(af_arena *arena, json_t *json);
/* A short form as JSON. */
json_t *af_node_json(const af_node *node);
/* The same as one line of ASCII, which reads back: a YAML parser takes a raw U+0085 or U+2028 for
 * the end of a line. */
char *af_node_json_text(af_arena *arena, const af_node *node);
