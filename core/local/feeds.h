/* The open streams of an engine that runs in the game's own process. */
#pragma once

#include "core/local/realm.h"

typedef struct af_local_feed af_local_feed;

typedef struct {
    af_local_feed *by_id;
    af_buffer *output;
} af_local_feeds;

/* Whether a stream with that id may be opened. */
bool af_local_feeds_admit(const af_local_feeds *feeds, uint64_t id, af_error *error);
/* `bytes` are its request's, from which it can start over. */
void af_local_feeds_add(af_local_feeds *feeds, af_resident *source, af_stream *stream, uint64_t id,
                        af_reader bytes);
void af_local_feeds_cancel(af_local_feeds *feeds, af_realm *realm, uint64_t id);
/* Moves what that world's streams have to say to the output. */
void af_local_feeds_deliver(af_local_feeds *feeds, af_realm *realm, af_resident *source);
/* Before a world goes. Its streams start over in `heir`, or end if that is NULL; `how` then says
 * what has become of the world. */
void af_local_feeds_hand_over(af_local_feeds *feeds, af_realm *realm, const af_resident *source,
                              af_resident *heir, const char *how);
void af_local_feeds_free(af_local_feeds *feeds);
