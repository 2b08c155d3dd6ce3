/* affect status: how the daemon is doing. */
#include <inttypes.h>

#include "clients/cli/readings.h"

static void print_health(const AfHealth *health)
{
    const double mebibyte = 1 << 20;
    printf("up           %s\n", af_span_text(health->uptime_ms).text);
    printf("worlds       %u\n", health->worlds);
    printf("characters   %" PRIu64 "\n", health->characters);
    printf("connections  %u\n", health->connections);
    printf("memory       %.1f MiB\n", (double)health->memory_bytes / mebibyte);
    printf("cpu          %.1f s\n", (double)health->cpu_ms / AF_SECOND_MS);
    printf("written      %.1f MiB\n", (double)health->written_bytes / mebibyte);
    printf("journal      %.1f MiB since the last checkpoint\n",
           (double)health->journal_bytes / mebibyte);
    if (health->history_ms)
        printf("history      %.1f of %.1f MiB, kept for %s\n",
               (double)health->history_bytes / mebibyte,
               (double)health->history_bytes_max / mebibyte, af_span_text(health->history_ms).text);
    else
        puts("history      off");
    af_cli_line(stdout, "commands     %s%s", *health->refusing ? "refused: " : "accepted",
                health->refusing);
}

static int report_status(const af_cli *cli, af_client *client, af_arena *arena)
{
    const AfReply *reply =
        af_cli_request(client, &AF_REQUEST_OF(STATUS, status, AF_NEW(arena, status)), arena);
    if (!reply)
        return AF_EXIT_FAILED;
    if (cli->json)
        af_cli_json(&reply->health->base);
    else
        print_health(reply->health);
    return *reply->health->refusing ? AF_EXIT_FAILED : AF_EXIT_DONE;
}

const af_verb af_verb_status = {
    .name = "status",
    .summary = "show the daemon's size, and whether it accepts commands",
    .usage = "",
    .details = "The exit status is 1 while it refuses commands for want of memory or disk.",
    .example = "affect status",
    .is_worldless = true,
    .run_connected = report_status,
};
