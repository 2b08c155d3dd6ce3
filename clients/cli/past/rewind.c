/* affect rewind: takes one world back. */
#include "clients/cli/moment.h"
#include "clients/cli/past/restored.h"
#include "proto/forms/scalar.h"

/* False after reporting wrong usage. */
static bool read_target(const af_cli *cli, AfRewind *rewind, AfMoment *to)
{
    const char *before = af_cli_option(cli, "before"), *undo = af_cli_option(cli, "undo");
    if (!!af_cli_option(cli, "to") + !!before + !!undo != 1) {
        af_cli_misuse(cli, "give one of --to, --before and --undo");
        return false;
    }
    if (undo) {
        rewind->kind_case = AF_REWIND__KIND_UNDO;
        rewind->undo = true;
        return true;
    }
    rewind->kind_case = AF_REWIND__KIND_TO;
    rewind->to = to;
    if (!before)
        return af_cli_moment(cli, "to", to);
    to->kind_case = AF_MOMENT__KIND_BEFORE;
    if (af_whole_parse("before", before, UINT64_MAX, &to->before, &(af_error){0}) && to->before)
        return true;
    af_cli_misuse(cli, "--before is \"%s\"; use a command's number, as `affect history` shows it",
                  before);
    return false;
}

static int run_rewind(const af_cli *cli)
{
    AfMoment to = AF_MOMENT__INIT;
    AfRewind rewind = AF_REWIND__INIT;
    if (!read_target(cli, &rewind, &to))
        return AF_EXIT_USAGE;
    rewind.dry_run = !af_cli_option(cli, "yes");
    af_arena arena = {0};
    const AfReply *reply = af_cli_call(cli, &AF_REQUEST_OF(REWIND, rewind, &rewind), &arena);
    if (reply)
        af_print_restored(cli, rewind.dry_run ? "would take" : "took", reply->restored);
    af_arena_free(&arena);
    fflush(stdout);
    if (reply && rewind.dry_run)
        return af_cli_fail("nothing was changed; add --yes to do it");
    return reply ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_rewind = {
    .name = "rewind",
    .summary = "take one world back to an earlier moment",
    .usage = "--to TIME [--yes]\n--before COMMAND [--yes]\n--undo [--yes]",
    .details =
        "Without --yes it says what it would do, and exits 1. What has happened since stays\n"
        "in the history, so a rewind can be undone.",
    .example = "affect rewind --to -1h --yes\naffect rewind --before 1207 --yes\n"
               "affect rewind --undo --yes",
    .options = {{"to", "TIME", "to this world time: 10m, 0:10:00, or -1h for an hour ago"},
                {"before", "COMMAND",
                 "to just before this command, as `affect history` numbers it"},
                {"undo", NULL, "to just before the last rewind, or restore with --replace"},
                {"yes", NULL, "do it"}},
    .run = run_rewind,
};
