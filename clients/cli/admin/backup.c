/* affect backup: fetches one consistent copy of every saved world. */
#include <inttypes.h>

#include "clients/cli/admin/draft.h"

enum { ATTEMPTS_MAX = 3 };

/* A copy belongs to its connection, so after a reconnect the daemon knows nothing of it. */
static bool fetch(af_client *client, af_draft *draft, af_arena *arena)
{
    AfBackup request = AF_BACKUP__INIT;
    for (int attempt = 1;; request.offset = draft->size) {
        af_error error;
        af_arena_reset(arena);
        const AfReply *reply =
            af_client_call(client, &AF_REQUEST_OF(BACKUP, backup, &request), arena, &error);
        if (reply) {
            const AfBackupPiece *piece = reply->backup_piece;
            if (!af_draft_append(draft, piece->data.data, piece->data.len))
                return false;
            if (draft->size == piece->size)
                return true;
        } else if (error.code != AF_CODE_NOT_FOUND) {
            af_cli_fail("no backup was written: %s", error.text);
            return false;
        } else if (attempt++ == ATTEMPTS_MAX) {
            af_cli_fail("no backup was written: the connection was lost %d times", ATTEMPTS_MAX);
            return false;
        } else {
            af_cli_fail("lost the connection; starting again");
            if (!af_draft_truncate(draft, 0))
                return false;
        }
    }
}

static int back_up(const af_cli *cli, af_client *client, af_arena *arena)
{
    af_draft draft;
    bool ok =
        af_draft_open(&draft, cli) && fetch(client, &draft, arena) && af_draft_publish(&draft);
    af_draft_close(&draft);
    if (ok && cli->json)
        af_cli_json_take(json_pack("{sI}", "bytes", (json_int_t)draft.size));
    else if (ok)
        af_cli_line(stdout, "wrote %s: %" PRIu64 " bytes", draft.path, draft.size);
    return ok ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_backup = {
    .name = "backup",
    .summary = "copy every saved world to one file, while the daemon serves",
    .usage = "FILE [--overwrite]",
    .details = "`affectd --data DIR --restore FILE` brings it back.",
    .example = "affect backup monday.backup",
    .options = {{"overwrite", NULL, "replace the file, once the new one is whole"}},
    .arguments_min = 1,
    .arguments_max = 1,
    .is_worldless = true,
    .run_connected = back_up,
};
