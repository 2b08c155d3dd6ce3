/* Unicode can spell one name in several ways: "é" is one code point, or "e" and an accent. The
 * daemon composes all text as it comes in (form NFC), so the engine can compare names byte by byte.
 */
#pragma once

#include "proto/wire/arena.h"

/* The text itself if it is composed already, or is not UTF-8; else a copy in the arena. */
char *af_compose(af_arena *arena, const char *text);
/* For a message from af_arena_unpack. Bad text is left for af_check_message. True if any changed.
 */
bool af_compose_message(af_arena *arena, ProtobufCMessage *message);

bool af_is_ascii(const char *text);

typedef enum { AF_COMPOSED, AF_DECOMPOSED } af_normal_form;
/* A copy without letter case, by Unicode's full folding: "Straße" and "STRASSE" give the same. */
char *af_fold(af_arena *arena, const char *text, af_normal_form form);

/* Orders the sort keys of a List. */
int af_sort_keys_compare(const ProtobufCBinaryData *a, const ProtobufCBinaryData *b);
