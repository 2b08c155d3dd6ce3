#include "clients/cli/admin/comparison.h"

#include <math.h>
#include <string.h>

#include "clients/cli/grid.h"

enum { BATCH_EVENTS_MAX = 2048, AFTERMATH_MS = AF_MINUTE_MS };

void af_comparison_begin(af_comparison *c, af_client *client, const AfDefinition *before,
                         const AfDefinition *after)
{
    c->worlds[AF_BEFORE] = (af_rehearsal){client, "before"};
    c->worlds[AF_AFTER] = (af_rehearsal){client, "after"};
    c->differences.worlds = c->worlds;
    for (size_t i = 0; i < before->n_outputs; i++)
        for (size_t k = 0; k < after->n_outputs; k++)
            if (strcmp(before->outputs[i]->key, after->outputs[k]->key) == 0)
                AF_APPEND(&c->arena, &c->differences, outputs) = before->outputs[i]->key;
}

bool af_comparison_define(af_comparison *c, int side, const af_written_world *world,
                          AfDefinition definition, af_fault *fault)
{
    af_error error;
    bool ok = af_rehearsal_open(&c->worlds[side], definition, &c->arena, &error);
    if (!ok)
        af_world_blame(world, &error, fault);
    return ok;
}

bool af_comparison_flush(af_comparison *c)
{
    const char **refusals[AF_SIDES];
    for (int side = 0; side < AF_SIDES; side++)
        if (!(refusals[side] = af_rehearsal_play(&c->worlds[side], c->events.items, c->events.count,
                                                 NULL, &c->batch_arena)))
            return false;
    for (size_t i = 0; i < c->events.count; i++) {
        int side = refusals[AF_AFTER][i] ? AF_AFTER : AF_BEFORE;
        if (!refusals[AF_BEFORE][i] != !refusals[AF_AFTER][i])
            AF_PUSH(&c->disputes) = (af_dispute){c->origins.items[i], side,
                                                 af_arena_text(&c->arena, refusals[side][i])};
    }
    c->events.count = c->origins.count = 0;
    af_arena_reset(&c->batch_arena);
    return true;
}

static bool add(af_comparison *c, AfEvent *event, uint32_t line)
{
    AF_PUSH(&c->events) = event;
    AF_PUSH(&c->origins) = (af_event_origin){line, c->now_ms};
    return c->events.count < BATCH_EVENTS_MAX || af_comparison_flush(c);
}

static bool sample(af_comparison *c)
{
    c->due_ms = c->now_ms + c->every_ms;
    return af_comparison_flush(c) && af_differences_sample(&c->differences);
}

/* A sample that is due comes before the wait, while what has just happened is fresh. */
bool af_comparison_wait(af_comparison *c, uint64_t ms)
{
    if (ms && c->now_ms >= c->due_ms && !sample(c))
        return false;
    AfEvent *wait = AF_NEW(&c->batch_arena, event);
    wait->kind_case = AF_EVENT__KIND_WAIT_MS;
    wait->wait_ms = ms;
    c->now_ms += ms;
    return add(c, wait, 0);
}

bool af_comparison_play(af_comparison *c, AfEvent *event, uint32_t line)
{
    return event->kind_case == AF_EVENT__KIND_WAIT_MS ? af_comparison_wait(c, event->wait_ms)
                                                      : add(c, event, line);
}

bool af_comparison_end(af_comparison *c)
{
    return sample(c) && af_comparison_wait(c, AFTERMATH_MS) && sample(c);
}

static void print_json(const af_comparison *c, const char *path, const af_difference *ranked,
                       size_t count)
{
    json_t *steps = json_array(), *differences = json_array();
    AF_EACH (step, &c->disputes)
        json_array_append_new(
            steps, json_pack("{sI ss ss}", path ? "line" : "time_ms",
                             (json_int_t)(path ? step->origin.line : step->origin.time_ms),
                             "refused", step->side ? "after" : "before", "message", step->message));
    for (const af_difference *d = ranked; d < ranked + count; d++)
        json_array_append_new(
            differences,
            json_pack("{sf ss ss ss sI ss ss}", "size", round(d->size * 1e6) / 1e6, "who", d->who,
                      "toward", d->toward, "what", d->what, "time_ms", (json_int_t)d->time_ms,
                      "before", d->values[AF_BEFORE], "after", d->values[AF_AFTER]));
    af_cli_json_take(json_pack("{so so}", "steps", steps, "differences", differences));
}

static void print_omitted(size_t count, size_t limit)
{
    if (count > limit)
        printf("and %zu more; --limit shows them\n", count - limit);
}

static void print_disputes(const af_comparison *c, const char *path, size_t limit)
{
    for (size_t i = 0; i < AF_LESSER(c->disputes.count, limit); i++) {
        const af_dispute *step = &c->disputes.items[i];
        if (path)
            af_cli_print(stdout, "%s:%u", path, step->origin.line);
        else
            fputs(af_time_text(step->origin.time_ms).text, stdout);
        af_cli_line(stdout, ": %s refused: %s", step->side == AF_AFTER ? "now" : "no longer",
                    step->message);
    }
    print_omitted(c->disputes.count, limit);
}

static void print_differences(const af_difference *ranked, size_t count, size_t limit)
{
    af_grid grid = {0};
    if (count)
        af_grid_titles(&grid, (const char *[]){"SIZE", "WHO", "WHAT", "TOWARD", "AT", "BEFORE",
                                               "AFTER", NULL});
    for (const af_difference *d = ranked; d < ranked + AF_LESSER(count, limit); d++) {
        AF_GRID_ADDF(&grid, AF_PLAIN, "%.2f", d->size);
        af_grid_cell(&grid, AF_BOLD, d->who);
        af_grid_cell(&grid, AF_PLAIN, d->what);
        af_grid_cell(&grid, AF_PLAIN, d->toward);
        af_grid_cell(&grid, AF_DIM, af_time_text(d->time_ms).text);
        af_grid_cell(&grid, AF_PLAIN, d->values[AF_BEFORE]);
        af_grid_cell(&grid, AF_PLAIN, d->values[AF_AFTER]);
        af_grid_end_row(&grid);
    }
    af_grid_finish(&grid);
    print_omitted(count, limit);
}

void af_comparison_print(af_comparison *c, const af_cli *cli, const char *path, size_t limit)
{
    af_difference *ranked;
    size_t count = af_differences_ranked(&c->differences, &c->arena, &ranked);
    if (cli->json) {
        print_json(c, path, ranked, count);
        return;
    }
    print_disputes(c, path, limit);
    print_differences(ranked, count, limit);
    if (!count && !c->disputes.count)
        puts("nothing differs");
}

void af_comparison_free(af_comparison *c)
{
    af_differences_free(&c->differences);
    free(c->events.items);
    free(c->origins.items);
    free(c->disputes.items);
    af_arena_free(&c->batch_arena);
    af_arena_free(&c->arena);
}
