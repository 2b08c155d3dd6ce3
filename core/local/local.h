/* The engine with all that a daemon does around its worlds, but for storage: it takes a client's
 * frames and gives back the replies. It works in small steps, so that a game can share out its
 * frame's time. Requests run one at a time, in order. This is part of engine.h. */
#pragma once

#include "core/past/shipping.h"

typedef struct af_local af_local;

af_local *af_local_create(af_randomise *randomise);
void af_local_destroy(af_local *local);

/* Append requests to the one, and take replies from the front of the other. */
af_buffer *af_local_input(af_local *local);
af_buffer *af_local_output(af_local *local);

/* Does about so many units of work, or one larger piece that cannot be divided. False if there was
 * none. `wall_ms` must never go back. */
bool af_local_step(af_local *local, int64_t wall_ms, int64_t units);
/* When there is next work: 0 for at once, or AF_NEVER. */
int64_t af_local_due_ms(const af_local *local);

/* Each of these first answers all requests that have come. */

/* Runs a request at once, and returns its reply in `arena`. NULL if it is refused. */
AfReply *af_local_call(af_local *local, int64_t wall_ms, const AfRequest *request, af_arena *arena,
                       af_error *error);
/* Appends the saves of all worlds that are `saved`, the oldest first. */
void af_local_save(af_local *local, int64_t wall_ms, af_buffer *saves);
/* Replaces all worlds with those, or changes nothing. Streams start over. */
bool af_local_load(af_local *local, int64_t wall_ms, af_reader saves, af_error *error);
