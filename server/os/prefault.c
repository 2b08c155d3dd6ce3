#include "server/os/prefault.h"

#include "proto/wire/buffer.h"

enum {
    FILL_EVERY_BYTES = 512 << 10, /* Of commands. A world may grow by ten times that. */
    PIECES = 8,
    PIECE_BYTES = 2 << 20,
    PAGE_BYTES = 4096,
};

static void fill(uv_work_t *work)
{
    (void)work;
    volatile char *pieces[PIECES];
    for (int i = 0; i < PIECES; i++) {
        pieces[i] = af_realloc(NULL, PIECE_BYTES);
        for (size_t at = 0; at < PIECE_BYTES; at += PAGE_BYTES)
            pieces[i][at] = 0;
    }
    for (int i = 0; i < PIECES; i++)
        free((void *)pieces[i]);
}

static void on_filled(uv_work_t *work, int status)
{
    (void)status;
    AF_OWNER(work, af_prefault, work)->is_filling = false;
}

void af_prefault_serve(af_prefault *prefault, af_loop *loop, uint64_t command_bytes,
                       size_t memory_left)
{
    if (prefault->is_filling || command_bytes - prefault->filled_at_bytes < FILL_EVERY_BYTES ||
        memory_left < (size_t)4 * PIECES * PIECE_BYTES)
        return;
    prefault->is_filling = true;
    prefault->filled_at_bytes = command_bytes;
    uv_queue_work(&loop->uv, &prefault->work, fill, on_filled);
}
