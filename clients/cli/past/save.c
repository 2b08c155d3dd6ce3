/* affect save: one world as one file. */
#include <inttypes.h>

#include "clients/cli/admin/draft.h"
#include "clients/cli/grid.h"
#include "clients/cli/moment.h"

static const AfSavePiece *fetch(af_client *client, af_draft *draft, af_arena *arena)
{
    af_error error;
    const AfSavePiece *save = af_client_save(client, NULL, arena, &error);
    if (!save)
        af_cli_fail("no save was written: %s", error.text);
    return save && af_draft_append(draft, save->data.data, save->data.len) &&
                   af_draft_publish(draft)
               ? save
               : NULL;
}

static int save_world(const af_cli *cli, af_client *client, af_arena *arena)
{
    af_draft draft;
    const AfSavePiece *save = af_draft_open(&draft, cli) ? fetch(client, &draft, arena) : NULL;
    af_draft_close(&draft);
    if (save && cli->json)
        af_cli_json_take(json_pack("{ss sI sI}", "world", save->world, "time_ms",
                                   (json_int_t)save->time_ms, "bytes", (json_int_t)save->size));
    else if (save)
        af_cli_line(stdout, "wrote %s: %s at %s, %" PRIu64 " bytes", draft.path, save->world,
                    af_time_text(save->time_ms).text, save->size);
    return save ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_save = {
    .name = "save",
    .summary = "copy one world to a file, while it runs",
    .usage = "FILE [--overwrite] [--at TIME]",
    .details = "`affect restore FILE` brings it back.",
    .example = "affect save village.save\naffect save earlier.save --at -1h",
    .options = {{"overwrite", NULL, "replace the file, once the new one is whole"}, AF_OPTION_AT},
    .arguments_min = 1,
    .arguments_max = 1,
    .run_connected = save_world,
};
