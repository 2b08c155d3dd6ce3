/* Gives core/local its clock and its random numbers. */
#include "clients/c/engine.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <unistr.h>

#include "clients/c/steady.h"
#include "clients/c/system.h"
#include "clients/c/world_text.h"
#include "core/engine.h"

/* About 25 µs. The clock is read after each step. */
enum { STEP_UNITS = 100 };

struct af_engine {
    af_local *local;
    int64_t epoch_us; /* Unix time, less the steady clock. */
    size_t read;      /* Of the output. */
    af_buffer saves;
};

/* A player who sets the system's clock does not move the worlds'. */
static int64_t wall_us(const af_engine *engine)
{
    return engine->epoch_us + af_steady_us();
}

static int64_t wall_ms(const af_engine *engine)
{
    return wall_us(engine) / 1000;
}

static void randomise(void *bytes, size_t size)
{
    if (getentropy(bytes, size))
        abort();
}

af_engine *af_engine_open(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    af_engine *engine = af_alloc(sizeof *engine);
    engine->local = af_local_create(randomise);
    engine->epoch_us = (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000 - af_steady_us();
    return engine;
}

void af_engine_close(af_engine *engine)
{
    if (!engine)
        return;
    af_local_destroy(engine->local);
    af_buffer_free(&engine->saves);
    free(engine);
}

void af_engine_write(af_engine *engine, const void *bytes, size_t size)
{
    af_buffer_append(af_local_input(engine->local), bytes, size);
}

/* World time stands still meanwhile, or a fast clock could make work for ever. */
void af_engine_work(af_engine *engine, uint32_t budget_us)
{
    int64_t start_us = wall_us(engine);
    af_buffer_free(&engine->saves);
    void *locale = af_locale_plain();
    while (af_local_step(engine->local, start_us / 1000, budget_us ? STEP_UNITS : AF_UNLIMITED))
        if (budget_us && wall_us(engine) - start_us >= budget_us)
            break;
    af_locale_restore(locale);
}

size_t af_engine_read(af_engine *engine, void *bytes, size_t capacity)
{
    af_buffer *output = af_local_output(engine->local);
    size_t size = AF_LESSER(output->size - engine->read, capacity);
    if (size)
        memcpy(bytes, output->bytes + engine->read, size);
    engine->read += size;
    if (engine->read && engine->read >= output->size - engine->read) {
        af_buffer_consume(output, engine->read);
        engine->read = 0;
    }
    return size;
}

int32_t af_engine_idle_ms(const af_engine *engine)
{
    int64_t due_ms = af_local_output(engine->local)->size ? 0 : af_local_due_ms(engine->local);
    if (!due_ms || due_ms == AF_NEVER)
        return due_ms ? -1 : 0;
    return (int32_t)AF_LESSER(AF_GREATER(due_ms - wall_ms(engine), 0), INT32_MAX);
}

static bool report(const af_error *failure, char *error, size_t capacity)
{
    if (!capacity)
        return false;
    snprintf(error, capacity, "%s", failure->text);
    const uint8_t *cut = u8_check((uint8_t *)error, strlen(error));
    if (cut)
        error[cut - (uint8_t *)error] = '\0';
    return false;
}

static AfReply *call(void *context, const AfRequest *request, af_arena *arena, af_error *error)
{
    af_engine *engine = context;
    void *locale = af_locale_plain();
    AfReply *reply = af_local_call(engine->local, wall_ms(engine), request, arena, error);
    af_locale_restore(locale);
    return reply;
}

bool af_engine_apply_text(af_engine *engine, const char *text, size_t size, char *error,
                          size_t error_capacity)
{
    af_error failure;
    return af_world_text_apply(text, size, "", call, engine, &failure) ||
           report(&failure, error, error_capacity);
}

size_t af_engine_save_all(af_engine *engine, const void **bytes)
{
    engine->saves.size = 0;
    void *locale = af_locale_plain();
    af_local_save(engine->local, wall_ms(engine), &engine->saves);
    af_locale_restore(locale);
    *bytes = engine->saves.bytes;
    return engine->saves.size;
}

bool af_engine_load_all(af_engine *engine, const void *bytes, size_t size, char *error,
                        size_t error_capacity)
{
    af_error failure;
    void *locale = af_locale_plain();
    bool ok = af_local_load(engine->local, wall_ms(engine), (af_reader){bytes, size}, &failure);
    af_locale_restore(locale);
    return ok || report(&failure, error, error_capacity);
}
