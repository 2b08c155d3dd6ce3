/* affect reputation */
#include "clients/cli/moment.h"
#include "clients/cli/readings.h"

enum { LIMIT_BY_DEFAULT = 10, LIMIT_MAX = 1000, BAR_CELLS = 20 };

/* Such as "Deeds: 11 to 20 of 35". */
static void print_list(af_grid *grid, const char *title, const AfPaging *paging, size_t count)
{
    size_t end = AF_LESSER((size_t)paging->skip + paging->limit, count);
    if (paging->skip >= count)
        af_grid_free(grid);
    else if (paging->skip || end < count)
        af_grid_section(grid, af_arena_printf(&grid->arena, "%s: %u to %zu of %zu", title,
                                              paging->skip + 1, end, count));
    else
        af_grid_section(grid, title);
}

static void print_bands(const AfReputation *reputation)
{
    af_grid grid = {.flush_right = {[1] = true}};
    uint32_t most = 0;
    for (size_t i = 0; i < reputation->n_bands; i++)
        most = AF_GREATER(most, reputation->bands[i]);
    for (size_t i = 0; i < reputation->n_bands; i++) {
        uint64_t count = reputation->bands[i];
        double opinion = 2 * (double)i / (double)(reputation->n_bands - 1) - 1;
        if (!count)
            continue;
        const char *bar = "";
        for (uint64_t cell = 0; cell * most < count * BAR_CELLS; cell++)
            bar = af_arena_printf(&grid.arena, "%s█", bar);
        AF_GRID_ADDF(&grid, AF_PLAIN, "%+.1f", opinion);
        AF_GRID_ADDF(&grid, AF_PLAIN, "%u", reputation->bands[i]);
        af_grid_cell(&grid, opinion < 0 ? AF_RED : opinion > 0 ? AF_GREEN : AF_DIM, bar);
        af_grid_end_row(&grid);
    }
    af_grid_section(&grid, "Opinions");
}

static void print_holders(const char *title, AfCharacterState *const *states, size_t listed,
                          const AfPaging *paging, size_t count)
{
    af_grid grid = {0};
    for (size_t i = 0; i < listed; i++) {
        af_grid_signed(&grid, states[i]->opinion);
        af_grid_cell(&grid, AF_PLAIN, states[i]->name);
        af_grid_cell(&grid, AF_DIM, af_seems_text(states[i]).text);
        af_grid_end_row(&grid);
    }
    print_list(&grid, title, paging, count);
}

/* Its sentence, and all that sets it apart from a plain deed. */
static const char *described(const AfKnownDeed *deed, af_arena *arena)
{
    const char *text = deed->text;
    if (deed->count > 1)
        text = af_arena_printf(arena, "%s, %u times", text, deed->count);
    text = af_arena_printf(arena, "%s%s%s", text, deed->accident ? "; an accident" : "",
                           deed->alleged ? "; it never happened" : "");
    if (deed->pardoned)
        text = af_arena_printf(arena, "%s; pardoned by %u", text, deed->pardoned);
    return deed->hidden
               ? af_arena_printf(arena, "%s; its actor is hidden from %u", text, deed->hidden)
               : text;
}

static void print_deeds(const AfReputation *reputation, const AfPaging *paging, int64_t now_ms)
{
    af_grid grid = {.flush_right = {[2] = true, true, true}};
    af_grid_titles(&grid,
                   (const char *[]){"DEED", "WHEN", "SUFFERED", "SAW", "HEARD", "WHAT", NULL});
    for (size_t i = 0; i < reputation->n_deeds; i++) {
        const AfKnownDeed *deed = reputation->deeds[i];
        af_grid_cell(&grid, AF_PLAIN, deed->key);
        af_grid_ago(&grid, now_ms - deed->happened_ms);
        AF_GRID_ADDF(&grid, AF_PLAIN, "%u", deed->suffered);
        AF_GRID_ADDF(&grid, AF_PLAIN, "%u", deed->saw);
        AF_GRID_ADDF(&grid, AF_PLAIN, "%u", deed->heard);
        af_grid_cell(&grid, AF_PLAIN, described(deed, &grid.arena));
        af_grid_end_row(&grid);
    }
    print_list(&grid, "Deeds", paging, reputation->deed_count);
}

static void print_reputation(const char *name, const AfReputation *reputation,
                             const AfPaging *paging, int64_t now_ms)
{
    af_cli_line(stdout, "%s is known to %u of %u: %u with an ill opinion, and %u with a good one",
                name, reputation->known_by, reputation->characters, reputation->ill,
                reputation->well);
    if (reputation->known_by)
        print_bands(reputation);
    print_holders("Worst", reputation->worst, reputation->n_worst, paging, reputation->ill);
    print_holders("Best", reputation->best, reputation->n_best, paging, reputation->well);
    print_deeds(reputation, paging, now_ms);
}

static void add_teller(af_grid *grid, const AfTeller *teller, size_t depth, int64_t now_ms)
{
    bool remembers = teller->knowing && teller->knowing != AF_KNOWING_DID;
    AF_GRID_ADDF(grid, AF_PLAIN, "%*s%s", 2 * (int)depth, "",
                 *teller->name ? teller->name : "someone");
    AF_GRID_ADDF(grid, AF_PLAIN, "%u", teller->reached);
    AF_GRID_ADDF(grid, AF_PLAIN, "%s%s%s",
                 teller->knowing ? AF_WORD(knowing, teller->knowing) : "passed it on",
                 teller->pardoned ? ", pardoned" : "", teller->hidden ? ", actor hidden" : "");
    if (remembers) {
        af_grid_ago(grid, now_ms - teller->learnt_ms);
        AF_GRID_ADDF(grid, AF_PLAIN, "%.2f", teller->belief);
        af_grid_cell(grid, AF_PLAIN, af_signed_text(teller->worth).text);
    }
    af_grid_end_row(grid);
}

static void print_rumour(const AfRumour *rumour, const AfBranch *branch, int64_t now_ms)
{
    const AfKnownDeed *deed = rumour->deed;
    const AfTellers *tellers = rumour->branches[0];
    af_grid grid = {.flush_right = {[1] = true}}, targets = {0};
    af_cli_line(stdout, "%s", described(deed, &grid.arena));
    printf("%u suffered it, %u saw it, and %u heard of it", deed->suffered, deed->saw, deed->heard);
    for (size_t i = 0; i < deed->n_heard_by_hop; i++)
        printf("%s %u at hop %zu", i ? "," : ":", deed->heard_by_hop[i], i + 1);
    putchar('\n');
    for (size_t i = 0; i < deed->n_targets; i++) {
        af_grid_cell(&targets, AF_PLAIN, deed->targets[i]);
        af_grid_end_row(&targets);
    }
    print_list(&targets, "Targets", branch->paging, branch->n_tellers ? 0 : deed->target_count);
    af_grid_titles(&grid,
                   (const char *[]){"WHO", "REACHED", "HOW", "WHEN", "BELIEF", "WORTH", NULL});
    for (size_t i = 0; i < tellers->n_tellers; i++)
        add_teller(&grid, tellers->tellers[i], tellers->tellers[i]->hops - branch->n_tellers,
                   now_ms);
    print_list(&grid, "Who told whom", branch->paging, tellers->count);
}

static int show_rumour(const af_cli *cli, af_client *client, AfPaging *paging, af_arena *arena)
{
    AfBranch *branch = AF_NEW(arena, branch);
    branch->n_tellers = af_cli_names(cli, "via", arena, &branch->tellers);
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_RUMOUR;
    AfFindRumour *asked = question.rumour = AF_NEW(arena, find_rumour);
    asked->of = cli->arguments[0];
    asked->deed = (char *)af_cli_option(cli, "deed");
    asked->targets = branch->paging = paging;
    asked->whole_up_to = paging->limit;
    AF_APPEND(arena, asked, branches) = branch;
    int64_t now_ms;
    const AfAnswer *answer = af_cli_ask(client, (AfQuery)AF_QUERY__INIT, &question, arena, &now_ms);
    if (!answer)
        return AF_EXIT_FAILED;
    if (branch->n_tellers && !answer->rumour->branches[0]->count)
        return af_cli_fail("nobody heard of it by that chain; give --via each teller in turn, "
                           "from the eyewitness on");
    if (cli->json)
        af_cli_json(&answer->rumour->base);
    else
        print_rumour(answer->rumour, branch, now_ms);
    return AF_EXIT_DONE;
}

static int show_reputation(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfPaging paging = AF_PAGING__INIT;
    paging.limit = LIMIT_BY_DEFAULT;
    if (!af_cli_count(cli, "limit", 1, LIMIT_MAX, &paging.limit) ||
        !af_cli_count(cli, "skip", 0, INT32_MAX, &paging.skip))
        return AF_EXIT_USAGE;
    if (af_cli_option(cli, "deed"))
        return show_rumour(cli, client, &paging, arena);
    if (af_cli_option(cli, "via"))
        return af_cli_misuse(cli, "--via needs --deed");
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_REPUTATION;
    AfFindReputation *asked = question.reputation = AF_NEW(arena, find_reputation);
    asked->of = cli->arguments[0];
    asked->worst = asked->best = asked->deeds = &paging;
    int64_t now_ms;
    const AfAnswer *answer = af_cli_ask(client, (AfQuery)AF_QUERY__INIT, &question, arena, &now_ms);
    if (!answer)
        return AF_EXIT_FAILED;
    if (cli->json)
        af_cli_json(&answer->reputation->base);
    else
        print_reputation(asked->of, answer->reputation, &paging, now_ms);
    return AF_EXIT_DONE;
}

const af_verb af_verb_reputation = {
    .name = "reputation",
    .summary = "count what everyone thinks of a name, and who knows of its deeds",
    .usage = "WHO [--deed DEED [--via NAMES]] [--limit N] [--skip N] [--at TIME]",
    .details = "WHO is a player, a character or a group. The counts are exact, and include the\n"
               "dead. With --deed, a teller who has reached at most --limit others is shown with\n"
               "them all, and --via opens a larger branch.",
    .example = "affect reputation p1\naffect reputation p1 --deed theft --via miller",
    .options = {{"deed", "DEED", "show who told whom of it: an id, or a name from the DEED column"},
                {"via", "NAMES", "only who heard it by this chain, from the eyewitness on"},
                {"limit", "N", "show this many of each list; default 10"},
                {"skip", "N", "leave out the first of each list"},
                AF_OPTION_AT},
    .arguments_min = 1,
    .arguments_max = 1,
    .run_connected = show_reputation,
};
