/* Serves the frames on stdin from an engine, in the smallest steps that it can take. A lone zero
 * byte, which is no request, has it save and go on in a new engine. */
#include <stdio.h>
#include <unistd.h>

#include "clients/c/engine.h"

static af_engine *reload(af_engine *old)
{
    const void *saves;
    char error[512];
    size_t size = af_engine_save_all(old, &saves);
    af_engine *next = af_engine_open();
    if (size && !af_engine_load_all(next, saves, size, error, sizeof error))
        fprintf(stderr, "%s\n", error);
    af_engine_close(old);
    putchar(0);
    return next;
}

int main(void)
{
    static char bytes[1 << 16];
    af_engine *engine = af_engine_open();
    for (ssize_t size; (size = read(STDIN_FILENO, bytes, sizeof bytes)) > 0; fflush(stdout)) {
        if (size == 1 && !*bytes)
            engine = reload(engine);
        else
            af_engine_write(engine, bytes, (size_t)size);
        while (!af_engine_idle_ms(engine)) {
            af_engine_work(engine, 1);
            fwrite(bytes, 1, af_engine_read(engine, bytes, sizeof bytes), stdout);
        }
    }
    af_engine_close(engine);
    return 0;
}
