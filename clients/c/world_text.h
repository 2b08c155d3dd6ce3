/* Applies the text of a world file, for a game that has no `affect` command beside it. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "proto/wire/error.h"

/* As af_client_call. */
typedef AfReply *af_call_fn(void *context, const AfRequest *request, af_arena *arena,
                            af_error *error);

/* `fallback` names the world if the text does not. An error begins with the line and column. */
bool af_world_text_apply(const char *text, size_t size, const char *fallback, af_call_fn *call,
                         void *context, af_error *error);
