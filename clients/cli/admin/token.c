/* affect token: creates, lists and revokes the daemon's tokens. */
#include <string.h>
#include <time.h>

#include "clients/cli/grid.h"

static int create(const af_cli *cli, af_arena *arena)
{
    const char *role = af_cli_option(cli, "role");
    AfCreateToken request = AF_CREATE_TOKEN__INIT;
    af_error error;
    if (!role)
        return af_cli_misuse(cli, "give it a --role: viewer, game, designer or admin");
    if (!(request.role = af_word_parse(&af_role__descriptor, role, &error)))
        return af_cli_misuse(cli, "%s", error.text);
    request.name = cli->arguments[1];
    request.n_worlds = af_cli_names(cli, "worlds", arena, &request.worlds);
    const AfReply *reply =
        af_cli_call(cli, &AF_REQUEST_OF(CREATE_TOKEN, create_token, &request), arena);
    if (!reply)
        return AF_EXIT_FAILED;
    if (cli->json)
        af_cli_json(&reply->token->base);
    else
        af_cli_line(stdout, "%s", reply->token->secret);
    return AF_EXIT_DONE;
}

static void add_token(af_grid *grid, const AfToken *token)
{
    af_word created;
    time_t seconds = (time_t)(token->created_unix_ms / AF_SECOND_MS);
    strftime(created.text, sizeof created.text, "%Y-%m-%d %H:%M UTC", gmtime(&seconds));
    af_buffer worlds = {0};
    for (size_t i = 0; i < token->n_worlds; i++)
        af_buffer_printf(&worlds, "%s%s", i ? "," : "", token->worlds[i]);
    af_grid_cell(grid, AF_BOLD, token->name);
    af_grid_cell(grid, AF_PLAIN, AF_WORD(role, token->role));
    af_grid_cell(grid, AF_PLAIN, created.text);
    af_grid_cell(grid, AF_PLAIN, worlds.size ? (char *)worlds.bytes : "(all)");
    af_grid_end_row(grid);
    af_buffer_free(&worlds);
}

static int list(const af_cli *cli, af_arena *arena)
{
    const AfReply *reply = af_cli_call(
        cli, &AF_REQUEST_OF(LIST_TOKENS, list_tokens, AF_NEW(arena, list_tokens)), arena);
    if (!reply)
        return AF_EXIT_FAILED;
    if (cli->json) {
        af_cli_json(&reply->tokens->base);
        return AF_EXIT_DONE;
    }
    af_grid grid = {0};
    af_grid_titles(&grid, (const char *[]){"NAME", "ROLE", "CREATED", "WORLDS", NULL});
    for (size_t i = 0; i < reply->tokens->n_tokens; i++)
        add_token(&grid, reply->tokens->tokens[i]);
    af_grid_finish(&grid);
    return AF_EXIT_DONE;
}

static int revoke_token(const af_cli *cli, af_arena *arena)
{
    AfRevokeToken request = AF_REVOKE_TOKEN__INIT;
    request.name = cli->arguments[1];
    const AfReply *reply =
        af_cli_call(cli, &AF_REQUEST_OF(REVOKE_TOKEN, revoke_token, &request), arena);
    if (!reply)
        return AF_EXIT_FAILED;
    if (cli->json)
        af_cli_json(&reply->done->base);
    else
        af_cli_line(stdout, "revoked %s", request.name);
    return AF_EXIT_DONE;
}

static int perform(const af_cli *cli, int (*action)(const af_cli *, af_arena *))
{
    if ((cli->argument_count == 1) != (action == list))
        return af_cli_misuse(cli, "token %s takes %s NAME", cli->arguments[0],
                             action == list ? "no" : "a");
    if (action != create && cli->given.count)
        return af_cli_misuse(cli, "--role and --worlds are for token create");
    af_arena arena = {0};
    int status = action(cli, &arena);
    af_arena_free(&arena);
    return status;
}

static int run_token(const af_cli *cli)
{
    static const struct {
        const char *name;
        int (*run)(const af_cli *, af_arena *);
    } actions[] = {{"create", create}, {"list", list}, {"revoke", revoke_token}};
    af_speller speller = {.word = cli->arguments[0]};
    for (size_t i = 0; i < AF_COUNT(actions); i++) {
        if (strcmp(actions[i].name, speller.word) == 0)
            return perform(cli, actions[i].run);
        af_speller_offer(&speller, actions[i].name);
    }
    return af_cli_misuse(cli, "token cannot \"%s\"%s", speller.word, speller.hint);
}

const af_verb af_verb_token = {
    .name = "token",
    .summary = "create, list and revoke the tokens that let clients in",
    .usage = "create NAME --role ROLE [--worlds WORLD,...]\nlist\nrevoke NAME",
    .details = "create prints the secret, which cannot be shown again. The first token must be an\n"
               "admin's; from then on every client needs one, in AFFECT_TOKEN.",
    .example = "export AFFECT_TOKEN=$(affect token create ops --role admin)\n"
               "affect token create shard1 --role game --worlds 'village,raid*'",
    .options = {{"role", "ROLE", "viewer, game, designer or admin"},
                {"worlds", "WORLD,...", "only these; raid* is all that start so (default: all)"}},
    .arguments_min = 1,
    .arguments_max = 2,
    .is_worldless = true,
    .run = run_token,
};
