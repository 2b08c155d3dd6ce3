/* What `affect mcp` offers to a language model. A tool prints its answer or its failure, as a verb
 * does, and most are verbs. */
#pragma once

#include "clients/cli/cli.h"

enum { AF_PARAMETERS_MAX = 10, AF_TOOL_TEXT_BYTES_MAX = 16 << 10 };

typedef enum {
    AF_TAKES_TEXT,
    AF_TAKES_TEXTS,
    AF_TAKES_SHARE,
    AF_TAKES_COUNT,
    AF_TAKES_TRUTH,
    AF_TAKES_OBJECTS
} af_parameter_kind;

typedef struct {
    const char *name, *description;
    af_parameter_kind kind;
    bool is_required;
    const char *option;    /* For a verb: the option that takes it; else it is an argument. */
    const char *otherwise; /* That option's value if it is not given. */
} af_parameter;

typedef struct {
    af_cli cli;        /* Its world is the call's. */
    json_t *arguments; /* Checked against the tool's parameters. */
    json_t *result;    /* Set by a tool that reports. */
    af_arena arena;
} af_tool_call;

typedef struct {
    const char *name, *description;
    AfRole role;
    bool reports; /* It changes the world, and answers with an af_report_schema. */
    af_parameter parameters[AF_PARAMETERS_MAX];
    /* It has one of these. The second returns an exit status. */
    const af_verb *verb;
    int (*run)(af_tool_call *call, af_client *client);
} af_tool;

extern const af_tool af_tool_report_deed, af_tool_report_speech, af_tool_try_scene;

json_t *af_report_schema(void);
/* The name of the client's world, also if that is the default one. NULL after reporting a failure.
 */
const char *af_tool_world(const af_cli *cli, af_client *client, af_arena *arena);
