/* A tool's parameters: as a JSON Schema, as a check, and as a verb's command line. */
#pragma once

#include "clients/cli/mcp/tool.h"

/* With `takes_world`, the tool has the parameter `world` too. */
json_t *af_arguments_schema(const af_tool *tool, bool takes_world);
/* Removes those that are null or empty, as models write what they mean to leave out. False after
 * reporting a mistake. */
bool af_arguments_check(const af_tool *tool, bool takes_world, json_t *arguments);
/* Adds them to call->cli, whose verb is the tool's. */
void af_arguments_give(const af_tool *tool, af_tool_call *call);
/* Gives the verb one of its options. The caller frees cli->given.items. */
void af_option_give(af_cli *cli, const char *name, const char *value);
