/* affect memories */
#include <string.h>

#include "clients/cli/moment.h"
#include "clients/cli/readings.h"
#include "proto/forms/scalar.h"

static const char *or_someone(const char *name)
{
    return *name ? name : "someone";
}

static void add_when(af_grid *grid, const AfMemory *memory, int64_t now_ms)
{
    if (memory->kind == AF_MEMORY_KIND_BACKSTORY)
        af_grid_cell(grid, AF_DIM, "backstory");
    else
        af_grid_ago(grid, now_ms - memory->happened_ms);
}

/* Such as "baker → miller → mia, believed 0.61". */
static void add_source(af_grid *grid, const AfMemory *memory, const char *who)
{
    if (memory->kind != AF_MEMORY_KIND_HEARD) {
        af_grid_cell(grid, AF_PLAIN,
                     memory->kind == AF_MEMORY_KIND_SEEN    ? "seen"
                     : memory->kind == AF_MEMORY_KIND_OLDER ? "forgotten"
                                                            : "");
        return;
    }
    const char *chain = who;
    for (size_t i = memory->n_tellers; i-- > 0;)
        chain = af_arena_printf(&grid->arena, "%s → %s", or_someone(memory->tellers[i]), chain);
    AF_GRID_ADDF(grid, AF_PLAIN, "%s, believed %.2f", chain, memory->belief);
}

/* Backstory may have paragraphs. */
static const char *on_one_line(af_arena *arena, const char *text)
{
    char *line = af_arena_text(arena, text);
    for (char *end = line; (end = strchr(end, '\n'));)
        *end = ' ';
    return line;
}

static void print_table(const AfMemories *memories, const char *who, int64_t now_ms)
{
    af_grid grid = {0};
    af_grid_titles(&grid, (const char *[]){"WHEN", "WORTH", "FELT", "ID", "SOURCE", "WHAT", NULL});
    for (size_t i = 0; i < memories->n_memories; i++) {
        const AfMemory *memory = memories->memories[i];
        add_when(&grid, memory, now_ms);
        af_grid_cell(&grid, AF_PLAIN, af_signed_text(memory->worth).text);
        af_grid_cell(&grid, AF_PLAIN, memory->felt ? AF_WORD(emotion, memory->felt) : "");
        af_grid_cell(&grid, AF_PLAIN, memory->id);
        add_source(&grid, memory, who);
        AF_GRID_ADDF(&grid, AF_PLAIN, "%s%s", on_one_line(&grid.arena, memory->text),
                     memory->alleged ? " (It never happened.)" : "");
        af_grid_end_row(&grid);
    }
    af_grid_finish(&grid);
}

/* Reads "2h", "2h ago" or "2h-ago" as a time before `now_ms`. False after reporting wrong usage. */
static bool read_ago(const af_cli *cli, const char *name, int64_t now_ms, af_arena *arena,
                     int64_t *time_ms)
{
    char *text = af_arena_text(arena, af_cli_option(cli, name)), *ago = strstr(text, "ago");
    if (ago && ago > text && !strcmp(ago, "ago"))
        ago[-(ago[-1] == '-')] = '\0';
    uint64_t age_ms;
    af_error error;
    if (!af_duration_parse(name, text, &age_ms, &error)) {
        af_cli_misuse(cli, "--%s", error.text);
        return false;
    }
    *time_ms = now_ms - (int64_t)age_ms;
    return true;
}

/* The filter takes world times, so this first asks what time it is. */
static int read_period(const af_cli *cli, af_client *client, af_arena *arena,
                       AfMemoryFilter *filter)
{
    if (af_cli_option(cli, "since"))
        filter->has_since_case = AF_MEMORY_FILTER__HAS_SINCE_SINCE_MS;
    if (af_cli_option(cli, "until"))
        filter->has_until_case = AF_MEMORY_FILTER__HAS_UNTIL_UNTIL_MS;
    if (!filter->has_since_case && !filter->has_until_case)
        return AF_EXIT_DONE;
    AfQuestion anything = AF_QUESTION__INIT;
    anything.kind_case = AF_QUESTION__KIND_EXPRESSION;
    anything.expression = "true";
    int64_t now_ms;
    if (!af_cli_ask(client, (AfQuery)AF_QUERY__INIT, &anything, arena, &now_ms))
        return AF_EXIT_FAILED;
    if ((filter->has_since_case && !read_ago(cli, "since", now_ms, arena, &filter->since_ms)) ||
        (filter->has_until_case && !read_ago(cli, "until", now_ms, arena, &filter->until_ms)))
        return AF_EXIT_USAGE;
    if (filter->has_since_case && filter->has_until_case && filter->since_ms > filter->until_ms)
        return af_cli_misuse(cli, "both count back from now, so --since must be the longer");
    return AF_EXIT_DONE;
}

static int list_memories(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfMemoryFilter filter = AF_MEMORY_FILTER__INIT;
    filter.who = cli->arguments[0];
    filter.about = (char *)af_cli_option(cli, "about");
    filter.act = (char *)af_cli_option(cli, "act");
    int status = read_period(cli, client, arena, &filter);
    if (status)
        return status;
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_MEMORIES;
    question.memories = &filter;
    int64_t now_ms;
    const AfAnswer *answer = af_cli_ask(client, (AfQuery)AF_QUERY__INIT, &question, arena, &now_ms);
    if (!answer)
        return AF_EXIT_FAILED;
    if (cli->json)
        af_cli_json(&answer->memories->base);
    else if (answer->memories->n_memories)
        print_table(answer->memories, filter.who, now_ms);
    else
        af_cli_line(stdout, "%s remembers nothing%s", filter.who,
                    cli->given.count > !!cli->at.kind_case ? " like that" : "");
    return AF_EXIT_DONE;
}

const af_verb af_verb_memories = {
    .name = "memories",
    .summary = "list what a character remembers, and who told it",
    .usage = "WHO [--about NAME] [--act ACT] [--since DURATION] [--until DURATION] [--at TIME]",
    .details = "The newest comes first, and backstory last. WORTH is what a memory alone would\n"
               "make of an opinion now. Durations count back from now, in world time.",
    .example = "affect memories baker --about p1\naffect memories guard --act steal --since 2d",
    .options = {{"about", "NAME", "only those with this actor or target"},
                {"act", "ACT", "only those of this act"},
                {"since", "DURATION", "only what last happened at most this long ago"},
                {"until", "DURATION", "only what last happened at least this long ago"},
                AF_OPTION_AT},
    .arguments_min = 1,
    .arguments_max = 1,
    .run_connected = list_memories,
};
