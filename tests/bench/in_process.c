/* Times calls and polls of the engine in process, in towns of the given sizes. The times are of
 * this thread's CPU, so another program does not lengthen them. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "clients/c/affect.h"

enum { CALLS = 20000, FRAMES = 5000, WARD = 50, WITNESSES = 8, DEEDS_PER_FRAME = 10 };

static af_error error;
static af_arena arena;

static double cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void require(bool ok)
{
    if (ok)
        return;
    fprintf(stderr, "%s\n", error.text);
    exit(EXIT_FAILURE);
}

static af_client *open_town(unsigned size)
{
    af_client_def def = af_client_def_default();
    def.server = AF_SERVER_LOCAL;
    af_client *client = af_client_open(&def, &error);
    af_buffer text = {0};
    af_buffer_printf(&text, "world: town\ninclude: standard_acts\ngossip: {every: 10m}\n"
                            "clock: manual\ngroups:\n");
    for (unsigned i = 0; i < size / WARD; i++)
        af_buffer_printf(&text, "  ward%u: {opinions: {ward%u: 0.4}}\n", i, i);
    af_buffer_printf(&text, "characters:\n");
    for (unsigned i = 0; i < size / WARD; i++)
        af_buffer_printf(&text, "  w%u_: {count: %d, groups: [ward%u]}\n", i, WARD, i);
    require(af_client_apply_text(client, (char *)text.bytes, text.size, &error));
    af_buffer_free(&text);
    return client;
}

static unsigned roll(unsigned sides)
{
    static unsigned short seed[3] = {1};
    return (unsigned)nrand48(seed) % sides;
}

static void queue_deed(af_client *client, unsigned size)
{
    const char *names[WITNESSES + 1], *acts[] = {"steal", "help", "insult", "attack"};
    unsigned ward = roll(size / WARD), first = roll(WARD - WITNESSES);
    af_arena_reset(&arena);
    for (unsigned i = 0; i <= WITNESSES; i++)
        names[i] = af_arena_printf(&arena, "w%u_%u", ward, first + i + 1);
    require(af_client_act(client, acts[roll(4)], af_arena_printf(&arena, "p%u", roll(16)), *names,
                          names + 1, WITNESSES, &error));
}

static int compare(const void *a, const void *b)
{
    return AF_ORDER(*(const double *)a, *(const double *)b);
}

/* Each frame has deeds and a second of world time, and every hundredth an hour. */
static void time_frames(af_client *client, unsigned size)
{
    static double polls[FRAMES];
    AfEvent wait = AF_EVENT__INIT;
    wait.kind_case = AF_EVENT__KIND_WAIT_MS;
    af_mirror *mirror =
        af_mirror_open(client, &(AfSubscribe)AF_SUBSCRIBE__INIT, NULL, NULL, &error);
    for (int i = 0; i < FRAMES; i++) {
        wait.wait_ms = i % 100 ? AF_SECOND_MS : AF_HOUR_MS;
        if (!af_client_unanswered(client) || i % 100 == 0) {
            for (int k = 0; k < DEEDS_PER_FRAME; k++)
                queue_deed(client, size);
            require(af_client_queue(client, &wait, &error));
        }
        polls[i] = -cpu_us();
        af_client_poll(client, 0);
        polls[i] += cpu_us();
    }
    af_mirror_close(mirror);
    af_client_flush(client, -1);
    qsort(polls, FRAMES, sizeof *polls, compare);
    printf(" | %.0f | %.0f", polls[FRAMES * 99 / 100], polls[FRAMES - 1]);
}

static void time_town(unsigned size)
{
    af_client *client = open_town(size);
    double start = cpu_us();
    for (int i = 0; i < CALLS; i++) {
        queue_deed(client, size);
        af_client_flush(client, -1);
    }
    printf("| %u | %.1f", size, (cpu_us() - start) / CALLS);
    float opinion;
    start = cpu_us();
    for (int i = 0; i < CALLS; i++)
        require(af_client_opinion(client, "w0_1", "p1", &opinion, &error));
    printf(" | %.1f", (cpu_us() - start) / CALLS);
    time_frames(client, size);

    size_t bytes;
    start = cpu_us();
    const void *saves = af_client_save_all(client, &bytes, &arena, &error);
    double saved = cpu_us();
    require(saves && af_client_load_all(client, saves, bytes, &error));
    printf(" | %.0f | %.0f | %zu |\n", (saved - start) / 1000, (cpu_us() - saved) / 1000,
           bytes / 1000);
    af_client_close(client);
}

int main(int argc, char **argv)
{
    puts("| Characters | A deed, µs | An opinion, µs | 99% of polls, µs | Longest poll, µs "
         "| Save, ms | Load, ms | Save, kB |\n|---|---|---|---|---|---|---|---|");
    for (int i = 1; i < argc; i++)
        time_town(AF_GREATER((unsigned)strtoul(argv[i], NULL, 10), WARD));
    af_arena_free(&arena);
    return 0;
}
