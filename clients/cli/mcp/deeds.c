/* The tools that change a world: report_deed and report_speech. */
#include "clients/cli/mcp/tool.h"
#include "proto/forms/json.h"

enum { REACTION_BYTES_MAX = 1000, NOTICES_MAX = 8 };

json_t *af_report_schema(void)
{
    return json_pack("{ss s{s{ss ss} s{ss ss} s{ss s{ss}}} s[s]}", "type", "object", "properties",
                     "reported", "type", "boolean", "description", "Whether there was a deed.",
                     "reaction", "type", "string", "description",
                     "What its first target now says of the doer.", "notices", "type", "array",
                     "items", "type", "string", "required", "reported");
}

/* NULL if the target is no character. The deed stands even so. */
static const char *reaction_to(const AfDeed *deed, af_client *client, af_arena *arena)
{
    if (!deed->n_to)
        return NULL;
    AfQuery query = AF_QUERY__INIT;
    AfQuestion *question = AF_APPEND(arena, &query, questions) = AF_NEW(arena, question);
    question->kind_case = AF_QUESTION__KIND_DESCRIBE;
    question->describe = AF_NEW(arena, describe);
    question->describe->who = deed->to[0];
    question->describe->max_bytes = REACTION_BYTES_MAX;
    question->toward = deed->by;
    af_error error;
    const AfReply *reply =
        af_client_call(client, &AF_REQUEST_OF(QUERY, query, &query), arena, &error);
    const AfAnswer *answer = reply ? reply->answers->answers[0] : NULL;
    return answer && answer->kind_case == AF_ANSWER__KIND_DESCRIPTION ? answer->description->text
                                                                      : NULL;
}

static int conclude(af_tool_call *call, af_client *client, const AfDeed *deed, json_t *notices)
{
    call->result = json_pack("{sb ss* so*}", "reported", *deed->act != '\0', "reaction",
                             reaction_to(deed, client, &call->arena), "notices", notices);
    return AF_EXIT_DONE;
}

static int report_deed(af_tool_call *call, af_client *client)
{
    af_arena *arena = &call->arena;
    AfPublish batch = AF_PUBLISH__INIT;
    AfEvent *event = AF_APPEND(arena, &batch, events) = AF_NEW(arena, event);
    event->kind_case = AF_EVENT__KIND_ACT;
    event->act = AF_NEW(arena, deed);
    af_error error;
    json_object_del(call->arguments, "world");
    const AfReply *reply =
        af_mapping_read(arena, call->arguments, &event->act->base, &error)
            ? af_client_call(client, &AF_REQUEST_OF(PUBLISH, publish, &batch), arena, &error)
            : NULL;
    if (!reply || reply->published->n_refusals)
        return af_cli_fail("%s",
                           reply ? reply->published->refusals[0]->error->message : error.text);
    json_t *notices = reply->published->n_notices ? json_array() : NULL;
    for (size_t i = 0; i < AF_LESSER(reply->published->n_notices, NOTICES_MAX); i++)
        json_array_append_new(notices, json_string(reply->published->notices[i]->message));
    return conclude(call, client, event->act, notices);
}

const af_tool af_tool_report_deed = {
    .name = "report_deed",
    .description = "Tells the world that a deed really happened. Characters will remember it, and "
                   "no tool here takes it back. To see what it would do, use try_scene.",
    .role = AF_ROLE_GAME,
    .reports = true,
    .parameters = {{"act", "An act's name, from find_acts.", .is_required = true},
                   {"by", "Who did it: a player or a character.", .is_required = true},
                   {"to", "To whom it was done.", .kind = AF_TAKES_TEXTS},
                   {"seen_by", "The characters and groups that saw it.", .kind = AF_TAKES_TEXTS},
                   {"intensity", "Default: 1.", .kind = AF_TAKES_SHARE},
                   {"with", .description = "The thing that was given, taken or used."},
                   {"at", .description = "The place."},
                   {"id", .description =
                              "A name for this deed, by which the game can reveal or retract it."},
                   {"hidden", "Nobody saw who did it.", .kind = AF_TAKES_TRUTH},
                   {"accident", "It was not meant.", .kind = AF_TAKES_TRUTH}},
    .run = report_deed,
};

static int report_speech(af_tool_call *call, af_client *client)
{
    const af_cli *cli = &call->cli;
    char **witnesses, *arguments = json_dumps(call->arguments, JSON_COMPACT);
    size_t count = af_cli_names(cli, "seen-by", &call->arena, &witnesses);
    af_error error;
    const AfDeed *deed = af_client_report_speech(
        client, arguments, af_cli_option(cli, "player"), af_cli_option(cli, "character"),
        (const char *const *)witnesses, count, &call->arena, &error);
    free(arguments);
    return deed ? conclude(call, client, deed, NULL) : af_cli_fail("%s", error.text);
}

/* The world gives its description and its parameters. */
const af_tool af_tool_report_speech = {
    .name = "report_speech", .role = AF_ROLE_GAME, .reports = true, .run = report_speech};
