#include "clients/cli/mcp/tools.h"

#include <string.h>

#include "clients/cli/mcp/arguments.h"
#include "proto/forms/json.h"

#define WHO                                                                                        \
    {                                                                                              \
        "who", "A character's name, from find_characters.", .is_required = true                    \
    }

static const af_tool *const open_tools[] = {
    &(af_tool){"describe",
               "A character in its own words: its nature, how it feels, and what it remembers. "
               "Read this before you speak for it.",
               .parameters = {WHO,
                              {"of", .description =
                                         "A player or other name, for its feelings about them."}},
               .verb = &af_verb_describe},
    &(af_tool){"why",
               "The causes of a character's feelings and mood, or of its opinion and trust of a "
               "name, with their weights. An opinion runs from -1 to 1.",
               .parameters = {WHO, {"of", .description = "A player or other name."}},
               .verb = &af_verb_why},
    &(af_tool){"memories", "What a character remembers, newest first, and who told it.",
               .parameters = {WHO,
                              {"about", "Only deeds by or to this name.", .option = "about"},
                              {"since", "Only this far back, such as 2d.", .option = "since"}},
               .verb = &af_verb_memories},
    &(af_tool){
        "history",
        "What really befell a character, or what a player did, and how feelings moved. It "
        "includes what the character does not know.",
        .parameters = {{"who", "A character or a player.", .is_required = true},
                       {"of", .description = "Only what also concerns this name."},
                       {"since", "How far back, in world time. Default: 1d.", .option = "since"},
                       {"limit", "The last so many entries. Default: 20.", AF_TAKES_COUNT,
                        .option = "limit", .otherwise = "20"}},
        .verb = &af_verb_history},
    &(af_tool){"evaluate",
               "The value of an expression, such as opinion(ann, p1), trust(ann, p1), "
               "anger(ann, p1), demeanour(ann), or one of the world's outputs, such as a price.",
               .parameters = {{"expression", "Put unusual names in quotes.", .is_required = true}},
               .verb = &af_verb_eval},
    &(af_tool){"find_acts", "Finds the world's acts for a kind of deed, and shows what they do.",
               .parameters = {{"search", "One word, such as theft.", .is_required = true}},
               .verb = &af_verb_acts},
    &(af_tool){"find_characters",
               "Lists characters with their names, labels and moods. Players are not among them.",
               .parameters = {{"search", "Part of a name or a label.", .option = "search"},
                              {"group", .description = "Only this group's members."},
                              {"limit", "At most so many. Default: 20.", AF_TAKES_COUNT,
                               .option = "limit", .otherwise = "20"}},
               .verb = &af_verb_list},
    &(af_tool){"list_worlds", "Lists the worlds.", .verb = &af_verb_worlds},
    &af_tool_report_deed,
    &af_tool_try_scene,
    NULL,
};

/* `history` and `memories` tell what a character cannot know, such as that a tale is false. */
static const af_tool *const pinned_tools[] = {
    &(af_tool){
        "describe",
        "Your character in its own words: its nature, how it feels, and what it remembers. "
        "Read this before each reply, and speak accordingly.",
        .parameters = {{"of", .description =
                                  "The name of someone to ask it about. Default: the player."}},
        .verb = &af_verb_describe},
    &(af_tool){"why",
               "The causes of your character's opinion and trust of someone, with their weights. "
               "An opinion runs from -1 to 1.",
               .parameters = {{"of", .description = "That one's name. Default: the player."}},
               .verb = &af_verb_why},
    &af_tool_report_speech,
    NULL,
};

static const af_tool *const *tools_of(const af_toolbox *box)
{
    return box->character ? pinned_tools : open_tools;
}

static bool is_worldless(const af_tool *tool)
{
    return tool->verb && tool->verb->is_worldless;
}

static bool takes_world(const af_toolbox *box, const af_tool *tool)
{
    return !*box->cli.world && !is_worldless(tool);
}

static bool has_use(const af_toolbox *box, const af_tool *tool)
{
    return tool == &af_tool_report_speech ? box->player != NULL
                                          : !*box->cli.world || !is_worldless(tool);
}

const char *af_tool_world(const af_cli *cli, af_client *client, af_arena *arena)
{
    if (*cli->world)
        return cli->world;
    const AfReply *reply = af_cli_request(
        client, &AF_REQUEST_OF(EXPORT_WORLD, export_world, AF_NEW(arena, export)), arena);
    return reply ? reply->definition->world : NULL;
}

bool af_toolbox_refresh(af_toolbox *box, af_client *client, af_arena *arena)
{
    box->role = af_client_role(client);
    af_error error;
    AfRequest nothing = AF_REQUEST_OF(QUERY, query, AF_NEW(arena, query));
    if ((*box->cli.world && !af_client_call(client, &nothing, arena, &error)) ||
        (box->character &&
         !af_client_state(client, box->character, NULL, AF_DETAIL_BRIEF, arena, &error)))
        return !af_cli_fail("%s", error.text);
    if (!box->player || box->role < af_tool_report_speech.role)
        return true;
    const AfSpeechTool *tool = af_client_speech_tool(client, arena, &error);
    if (!tool)
        return !af_cli_fail("%s", error.text);
    json_decref(box->speech_tool);
    box->speech_tool = json_pack("{ss so?}", "description", tool->description, "inputSchema",
                                 json_loads(tool->schema, 0, NULL));
    return true;
}

static json_t *entry_of(const af_toolbox *box, const af_tool *tool)
{
    json_t *entry = json_pack(
        "{ss ss* so so* s{sb sb sb sb}}", "name", tool->name, "description", tool->description,
        "inputSchema", af_arguments_schema(tool, takes_world(box, tool)), "outputSchema",
        tool->reports ? af_report_schema() : NULL, "annotations", "readOnlyHint", !tool->reports,
        "destructiveHint", tool == &af_tool_report_deed, "idempotentHint", !tool->reports,
        "openWorldHint", false);
    if (tool == &af_tool_report_speech)
        json_object_update(entry, box->speech_tool);
    return entry;
}

json_t *af_toolbox_list(af_toolbox *box)
{
    af_arena arena = {0};
    af_error error;
    af_client *client = af_cli_try_connect(&box->cli, &error);
    if (client)
        af_toolbox_refresh(box, client, &arena);
    af_client_close(client);
    af_arena_free(&arena);
    json_t *list = json_array();
    for (const af_tool *const *tool = tools_of(box); *tool; tool++)
        if (has_use(box, *tool) && box->role >= (*tool)->role)
            json_array_append_new(list, entry_of(box, *tool));
    return list;
}

static int run_verb(const af_toolbox *box, const af_tool *tool, af_tool_call *call)
{
    af_cli *cli = &call->cli;
    cli->verb = tool->verb;
    cli->given.items = NULL;
    cli->given.count = cli->given.capacity = 0;
    AF_NEW_ARRAY(&call->arena, cli->arguments, AF_PARAMETERS_MAX + 1);
    if (box->character)
        cli->arguments[cli->argument_count++] = (char *)box->character;
    if (box->player && !json_object_get(call->arguments, "of"))
        cli->arguments[cli->argument_count++] = (char *)box->player;
    af_arguments_give(tool, call);
    /* The form that is made for a prompt. */
    if (tool->verb == &af_verb_describe) {
        af_option_give(cli, "long", "");
        af_option_give(cli, "max-bytes", "4000");
    }
    int status = tool->verb->run ? tool->verb->run(cli)
                                 : af_cli_run_connected(cli, tool->verb->run_connected);
    free(cli->given.items);
    return status;
}

/* NULL after reporting a failure. */
static af_client *reporter_for(af_toolbox *box, const af_cli *cli)
{
    af_error error;
    if (box->reporter && strcmp(box->reporter_world, cli->world) == 0) {
        af_client_poll(box->reporter, 0); /* The daemon may have hung up meanwhile. */
        if (af_client_connect(box->reporter, &error))
            return box->reporter;
    }
    af_client_close(box->reporter);
    free(box->reporter_world);
    box->reporter_world = af_copy_text(cli->world);
    return box->reporter = af_cli_connect(cli);
}

void af_toolbox_free(af_toolbox *box)
{
    af_client_close(box->reporter);
    free(box->reporter_world);
    json_decref(box->speech_tool);
}

static int run(af_toolbox *box, const af_tool *tool, af_tool_call *call)
{
    /* The engine checks the arguments of speech, as it does for the SDKs. */
    if (tool != &af_tool_report_speech &&
        !af_arguments_check(tool, takes_world(box, tool), call->arguments))
        return AF_EXIT_FAILED;
    if (takes_world(box, tool) && json_object_get(call->arguments, "world"))
        call->cli.world = json_string_value(json_object_get(call->arguments, "world"));
    if (tool->verb)
        return run_verb(box, tool, call);
    af_client *client = tool->reports ? reporter_for(box, &call->cli) : af_cli_connect(&call->cli);
    int status = client ? tool->run(call, client) : AF_EXIT_FAILED;
    if (!tool->reports)
        af_client_close(client);
    return status;
}

/* At the end of a line, or else between two characters. */
static void cut(af_buffer *text)
{
    static const char note[] = "\n(The rest is left out. Ask for less.)";
    if (text->size <= AF_TOOL_TEXT_BYTES_MAX)
        return;
    size_t size = AF_TOOL_TEXT_BYTES_MAX - strlen(note), line_end = size;
    while (line_end && text->bytes[line_end] != '\n')
        line_end--;
    while ((text->bytes[size] & 0xc0) == 0x80)
        size--;
    text->size = line_end ? line_end : size;
    af_buffer_printf(text, "%s", note);
}

static json_t *result_of(af_toolbox *box, const af_tool *tool, json_t *arguments)
{
    af_tool_call call = {.cli = box->cli, .arguments = arguments};
    af_buffer text = {0};
    af_cli_capture(&text);
    bool failed = run(box, tool, &call) != AF_EXIT_DONE;
    af_cli_capture(NULL);
    if (call.result)
        af_json_append(&text, call.result, 0);
    cut(&text);
    json_t *result = json_pack("{s[{ss ss%}] so* sb}", "content", "type", "text", "text",
                               text.size ? (char *)text.bytes : "", text.size, "structuredContent",
                               call.result, "isError", failed);
    af_buffer_free(&text);
    af_arena_free(&call.arena);
    return result;
}

json_t *af_toolbox_call(af_toolbox *box, const char *name, json_t *arguments, af_error *error)
{
    const af_tool *const *tool = tools_of(box);
    while (*tool && (strcmp((*tool)->name, name) != 0 || !has_use(box, *tool)))
        tool++;
    if (!*tool)
        af_error_set(error, AF_CODE_NOT_FOUND, "there is no such tool; tools/list has them all");
    else if (box->role < (*tool)->role)
        af_error_set(error, AF_CODE_DENIED, "%s needs the role %s, and the token's is %s", name,
                     AF_WORD(role, (*tool)->role), AF_WORD(role, box->role));
    else
        return result_of(box, *tool, arguments);
    return NULL;
}
