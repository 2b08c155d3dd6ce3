/* The engine in the game's own process, as bytes. A C or C++ game does not need this header: it
 * opens a client whose server is "local". This is for binding another language.
 *
 * Requests and replies are the frames of a daemon's TCP connection. An engine starts no thread and
 * touches no file. Use each from one thread at a time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct af_engine af_engine;

/* With no worlds. */
af_engine *af_engine_open(void);
/* Accepts NULL. */
void af_engine_close(af_engine *engine);

/* Takes all the bytes, and does no work yet. */
void af_engine_write(af_engine *engine, const void *bytes, size_t size);
/* Runs requests, timers and streams until none is left or the budget is spent. 0 is no limit. A
 * piece of work that cannot be divided, such as a save, is finished even so. */
void af_engine_work(af_engine *engine, uint32_t budget_us);
/* Returns how many bytes of replies it has copied; 0 if there are none. */
size_t af_engine_read(af_engine *engine, void *bytes, size_t capacity);
/* How long until it has work to do or bytes to read: 0 for now, and -1 for never. */
int32_t af_engine_idle_ms(const af_engine *engine);

/* Each of the following first runs all requests that have been written. On failure it changes
 * nothing, and leaves a message in `error`. */

/* Applies the YAML or JSON text of a world file, which must name its world. */
bool af_engine_apply_text(af_engine *engine, const char *text, size_t size, char *error,
                          size_t error_capacity);
/* Saves all worlds that are `saved` as of one instant, and returns the size. The bytes are the
 * engine's until its next call. They are each world's save, one after another. */
size_t af_engine_save_all(af_engine *engine, const void **bytes);
/* Replaces all its worlds with those. Streams start over. */
bool af_engine_load_all(af_engine *engine, const void *bytes, size_t size, char *error,
                        size_t error_capacity);

#ifdef __cplusplus
}
#endif
