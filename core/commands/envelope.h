/* What is checked of a client's request before any world sees it. This is part of engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/record.h"
#include "proto/wire/error.h"

/* Decodes it, checks its text and composes that. `bytes` then has the composed text too, so that a
 * replay need not compose it again. `request` is NULL only if it does not decode. */
bool af_request_decode(af_arena *arena, af_reader *bytes, AfRequest **request, af_error *error);
bool af_check_hello(const AfHello *hello, af_error *error);
/* For any other request: whether its fields go together. */
bool af_check_envelope(const AfRequest *request, af_error *error);

/* Empty if it names none. */
const char *af_world_given(const AfRequest *request);
/* That or, if there is just one world, the `first`. NULL on failure. */
const char *af_world_meant(const AfRequest *request, size_t count, const char *first,
                           af_error *error);

/* `open` counts the streams of its connection. */
bool af_check_new_stream(uint64_t id, bool is_taken, size_t open, af_error *error);
/* Whether that stream can go on in a world that has taken the place of its own. */
bool af_check_start_over(const AfRequest *stream, const char *world, af_error *error);
