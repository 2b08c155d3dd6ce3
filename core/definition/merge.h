/* Treats definitions as plain messages. They are merged, for `extends` and for live changes,
 * and compared, to report what a change does. Neither alters the messages that it is given. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/map.h"
#include "proto/wire/error.h"

/* Finds the values of a map, or of a list of names, by key. Free its `places`. */
typedef struct {
    const ProtobufCMessage *message;
    const ProtobufCFieldDescriptor *field;
    af_map places;
} af_key_index;

af_key_index af_index_keys(const void *message, const char *field);
/* From 1; 0 if there is no such key. */
size_t af_key_place(const af_key_index *index, const char *key);

/* A new message in the arena, which shares parts with both. Either may be NULL. Maps and settings
 * merge key by key, lists of names add up, and anything else in `over` replaces what is `under`. */
void *af_merge(af_arena *arena, const void *under, const void *over);

/* Fails if a map anywhere in the message holds a key twice. */
bool af_check_keys(const ProtobufCMessage *message, af_error *error);

/* Lists in `report` where the two differ. */
void af_compare(af_arena *arena, const void *before, const void *after, AfApplied *report);
/* The same, with the old and the new value of each change. */
void af_compare_with_values(af_arena *arena, const void *before, const void *after,
                            AfApplied *report);

/* Equal for equal messages. May be NULL. */
uint64_t af_fingerprint(const ProtobufCMessage *message);
