/* JSON for programs. The caller owns each json_t. */
#pragma once

#include <jansson.h>

#include "proto/forms/tree.h"
#include "proto/wire/words.h"

/* Appends one line, with no end, in which each number has the fewest digits that read back as it.
 * `flags` may be JSON_ENSURE_ASCII. */
void af_json_append(af_buffer *out, json_t *json, size_t flags);

/* Fields by their names in the schema, enums as words, and maps as objects. Zeroes and empty lists
 * are included; an absent message or oneof member is not, nor is what the request did not fetch.
 * Times (`_ms`) are numbers, and other 64-bit integers strings. */
json_t *af_message_json(const ProtobufCMessage *message);

/* Protobuf's own JSON mapping, in which an index is written even if it is 0. Reading also takes the
 * schema's field names, and enums as words. */
json_t *af_mapping_write(const ProtobufCMessage *message);
bool af_mapping_read(af_arena *arena, json_t *json, ProtobufCMessage *message, af_error *error);
/* "dryRun" for dry_run. */
af_word af_json_name(const ProtobufCFieldDescriptor *field);

/* JSON as a short form. */
af_node *af_json_node(af_arena *arena, json_t *json);
/* Puts the path to the value at that place, in a tree from af_json_node, before the error's. */
bool af_json_locate(const af_node *node, af_place place, af_error *error);
/* A short form as JSON. */
json_t *af_node_json(const af_node *node);
/* The same as one line of ASCII, which reads back: a YAML parser takes a raw U+0085 or U+2028 for
 * the end of a line. */
char *af_node_json_text(af_arena *arena, const af_node *node);
