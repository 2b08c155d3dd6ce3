/* affect mcp */
#include <string.h>

#include "clients/cli/mcp/rpc.h"

/* Without its end, and cut one byte past the limit. False at the end of the input. */
static bool read_line(af_buffer *line)
{
    int byte;
    for (line->size = 0; (byte = getchar()) != EOF && byte != '\n';)
        if (line->size <= AF_RPC_LINE_BYTES_MAX && (line->size || byte != '\r'))
            af_buffer_append(line, &(char){(char)byte}, 1);
    return byte != EOF || line->size;
}

static void serve(af_toolbox *box)
{
    af_buffer line = {0};
    while (!fflush(stdout) && read_line(&line)) {
        json_t *reply = line.size ? af_rpc_answer(box, (char *)line.bytes, line.size) : NULL;
        if (reply)
            af_cli_json_take(reply);
    }
    af_buffer_free(&line);
}

/* A pinned character stays in its world, even once that is no longer the only one. */
static bool prepare(af_toolbox *box, af_arena *arena)
{
    af_client *client = af_cli_connect(&box->cli);
    bool ok = client &&
              (!box->character || (box->cli.world = af_tool_world(&box->cli, client, arena))) &&
              af_toolbox_refresh(box, client, arena);
    af_client_close(client);
    return ok;
}

static int run(const af_cli *cli)
{
    af_toolbox box = {*cli, .character = af_cli_option(cli, "character"),
                      .player = af_cli_option(cli, "player")};
    box.cli.json = false;
    AF_EACH (given, &cli->given)
        if (!*given->value)
            return af_cli_misuse(cli, "--%s is empty; give a name", given->option->name);
    if (box.player && !box.character)
        return af_cli_misuse(cli, "--player talks to a character; name it with --character");
    if (af_cli_option(cli, "seen-by") && !box.player)
        return af_cli_misuse(cli, "--seen-by hears a player; name one with --player");
    af_arena arena = {0};
    bool ok = prepare(&box, &arena);
    if (ok)
        serve(&box);
    af_toolbox_free(&box);
    af_arena_free(&arena);
    return ok ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_mcp = {
    .name = "mcp",
    .summary = "give a language model tools, by the Model Context Protocol",
    .usage = "[--character WHO [--player NAME [--seen-by WHO]...]]",
    .details = "The model's host starts it, and talks to it on stdin and stdout. The model gets\n"
               "the tools that the token's role can use. With --world, it stays in that world.\n"
               "If players can talk to the model, pin it with --character and --player. It then\n"
               "reads only that character's mind, and reports only what that player says to it.",
    .example = "affect mcp\naffect mcp --world village --character baker --player p1",
    .options = {{"character", "WHO", "read only this character's mind"},
                {"player", "NAME", "report this player's talk to the character, and no other deed"},
                {"seen-by", "WHO", "a character or group that hears the talk; may be repeated"}},
    .run = run,
};
