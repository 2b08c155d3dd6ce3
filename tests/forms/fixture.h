/* What the tests of the short forms share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "proto/forms/tree.h"

extern af_arena arena;
extern af_mistake mistake; /* The last one. */

/* A group teardown. */
int free_arena(void **state);

/* The first document of a text that must be sound. */
const af_node *parsed(const char *text);
const char *as_json(const af_node *node);
const char *message_as_json(const ProtobufCMessage *message);
const char *as_yaml(const af_node *node);

/* A refusal whose path is written as "characters/ann/vary". */
af_error refusal_at(const char *path);

/* Checks how `mistake` begins, written as "LINE:COLUMN: text". */
void assert_mistake(const char *start);
