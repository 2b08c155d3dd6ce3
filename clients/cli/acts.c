/* affect acts */
#include <string.h>

#include "clients/cli/files/venue.h"
#include "clients/cli/readings.h"
#include "proto/forms/write.h"
#include "proto/forms/yaml.h"

enum { EMOTIONS_SHOWN = 3 };

static void add_number(af_grid *grid, float number)
{
    af_grid_cell(grid,
                 number > 0   ? AF_GREEN
                 : number < 0 ? AF_RED
                              : AF_DIM,
                 af_signed_text(number).text);
}

static void add_outcome(af_grid *grid, const char *who, const AfActOutcome *outcome)
{
    af_grid_cell(grid, AF_PLAIN, who);
    add_number(grid, outcome->opinion);
    add_number(grid, outcome->trust);
    add_number(grid, outcome->respect);
    const char *feels = outcome->dead ? "dies" : "";
    for (size_t i = 0; !outcome->dead && i < AF_LESSER(outcome->n_levels, EMOTIONS_SHOWN); i++)
        feels = af_arena_printf(&grid->arena, "%s%s%s %.2f", feels, i ? ", " : "",
                                AF_WORD(emotion, outcome->levels[i]->emotion),
                                outcome->levels[i]->intensity);
    af_grid_cell(grid, AF_PLAIN, feels);
    af_grid_end_row(grid);
}

static void print_keys(const AfFoundAct *found, af_arena *arena)
{
    af_buffer keys = {0};
    af_yaml_write_line(&keys, af_write_message(arena, &found->act->base));
    af_cli_line(stdout, "%s: %.*s", found->name, (int)strcspn((char *)keys.bytes, "\n"),
                (const char *)keys.bytes);
    af_buffer_free(&keys);
}

static void print_in_full(const AfFoundAct *found, af_arena *arena)
{
    print_keys(found, arena);
    af_cli_out("\n");
    af_grid grid = {.flush_right = {false, true, true, true}};
    af_grid_titles(&grid, (const char *[]){"TO", "OPINION", "TRUST", "RESPECT", "FEELS", NULL});
    add_outcome(&grid, "its target", found->on_target);
    add_outcome(&grid, "a friend", found->on_friend);
    add_outcome(&grid, "a stranger", found->on_stranger);
    af_grid_finish(&grid);
}

static void print_list(AfFoundAct *const *acts, size_t count)
{
    af_grid grid = {.flush_right = {false, true, true, true, true}};
    af_grid_titles(&grid, (const char *[]){"ACT", "EFFECT", "TARGET", "FRIEND", "STRANGER", "VALUE",
                                           "WORDS", NULL});
    for (size_t i = 0; i < count; i++) {
        const AfAct *act = acts[i]->act;
        af_grid_cell(&grid, acts[i]->standard ? AF_PLAIN : AF_BOLD, acts[i]->name);
        af_grid_cell(&grid, AF_PLAIN, act->has_effect_case ? af_signed_text(act->effect).text : "");
        add_number(&grid, acts[i]->on_target->opinion);
        add_number(&grid, acts[i]->on_friend->opinion);
        add_number(&grid, acts[i]->on_stranger->opinion);
        af_grid_cell(&grid, AF_PLAIN, *act->breaks ? act->breaks : act->upholds);
        af_grid_cell(&grid, AF_DIM, act->words);
        af_grid_end_row(&grid);
    }
    af_grid_finish(&grid);
}

static int find(const af_cli *cli, af_client *client, bool is_of_world, af_arena *arena)
{
    AfFindActs asked = AF_FIND_ACTS__INIT;
    asked.play = true;
    for (int i = 0; i < cli->argument_count; i++)
        asked.search =
            af_arena_printf(arena, "%s%s%s", asked.search, i ? " " : "", cli->arguments[i]);
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_ACTS;
    question.acts = &asked;
    const AfAnswer *answer =
        af_cli_ask(client, (AfQuery)AF_QUERY__INIT, &question, arena, &(int64_t){0});
    if (!answer)
        return AF_EXIT_FAILED;
    const AfFoundActs *found = answer->acts;
    if (cli->json) {
        af_cli_json(&found->base);
        return AF_EXIT_DONE;
    }
    if (!found->n_acts && is_of_world)
        return af_cli_fail("this world has no %sact; --standard looks among the standard ones",
                           *asked.search ? "such " : "");
    if (!found->n_acts)
        return af_cli_fail("no standard act matches \"%s\"", asked.search);
    bool has_best = *asked.search;
    if (has_best)
        print_in_full(found->acts[0], arena);
    if (has_best && found->n_acts > 1)
        af_cli_out("\n");
    if (found->n_acts > has_best)
        print_list(found->acts + has_best, found->n_acts - has_best);
    return AF_EXIT_DONE;
}

static int find_standard(const af_cli *cli, af_arena *arena)
{
    AfApply apply = AF_APPLY__INIT;
    apply.definition = AF_NEW(arena, definition);
    apply.definition->world = "standard";
    AF_APPEND(arena, apply.definition, include) = "standard_acts";
    AfRequest request = AF_REQUEST_OF(APPLY, apply, &apply);
    af_client *client = af_engine_client();
    af_error error;
    int status = af_client_call(client, &request, arena, &error) ? find(cli, client, false, arena)
                                                                 : af_cli_fail("%s", error.text);
    af_client_close(client);
    return status;
}

static bool has_no_world(af_client *client, af_arena *arena)
{
    AfRequest request = AF_REQUEST_OF(LIST_WORLDS, list_worlds, AF_NEW(arena, list_worlds));
    af_error error;
    const AfReply *reply = af_client_call(client, &request, arena, &error);
    return reply && !reply->worlds->n_worlds;
}

/* A daemon or a world that was named must answer. */
static int find_wherever(const af_cli *cli, af_arena *arena)
{
    bool is_named = *cli->world || strcmp(cli->server, AF_SERVER_DEFAULT) != 0;
    af_error error;
    af_client *client = is_named ? af_cli_connect(cli) : af_cli_try_connect(cli, &error);
    if (!client)
        return is_named                            ? AF_EXIT_FAILED
               : error.code == AF_CODE_UNAVAILABLE ? find_standard(cli, arena)
                                                   : af_cli_fail("%s", error.text);
    int status = !*cli->world && has_no_world(client, arena) ? find_standard(cli, arena)
                                                             : find(cli, client, true, arena);
    af_client_close(client);
    return status;
}

static int acts(const af_cli *cli)
{
    bool standard = af_cli_option(cli, "standard");
    if (standard && cli->world_is_given)
        return af_cli_misuse(cli, "--standard asks no world, so it takes no --world");
    af_arena arena = {0};
    int status = (standard ? find_standard : find_wherever)(cli, &arena);
    af_arena_free(&arena);
    return status;
}

const af_verb af_verb_acts = {
    .name = "acts",
    .summary = "find an act, and print what it does to a target, a friend and a stranger",
    .usage = "[SEARCH] [--standard]",
    .details =
        "It searches the names, keywords and words of the world's acts, or of the standard acts\n"
        "if there is no daemon or no world. Each is played once among plain characters. TARGET,\n"
        "FRIEND and STRANGER are the opinions that it earns; the friend is the target's.",
    .example = "affect acts theft\naffect acts --standard",
    .options = {{"standard", NULL, "search the standard acts, and ask no running daemon"}},
    .arguments_max = AF_ANY_NUMBER,
    .run = acts,
};
