/* Which tools one run of `affect mcp` has, and how they are called. */
#pragma once

#include "clients/cli/mcp/tool.h"

typedef struct {
    af_cli cli;
    AfRole role;
    /* With a character, it is pinned: the model has that one's mind, and that player's talk. */
    const char *character, *player;
    json_t *speech_tool; /* As the world last gave it, if there is a player. */
    af_client *reporter; /* Kept between reports, since a world remembers each client's id. */
    char *reporter_world;
} af_toolbox;

/* Learns the role and the speech tool, and checks the world and the character. False after
 * reporting a failure; what it had learnt before then stays. */
bool af_toolbox_refresh(af_toolbox *box, af_client *client, af_arena *arena);
void af_toolbox_free(af_toolbox *box);
json_t *af_toolbox_list(af_toolbox *box);
/* The result for `tools/call`. NULL, with the reason in `error`, if it offers no such tool. */
json_t *af_toolbox_call(af_toolbox *box, const char *name, json_t *arguments, af_error *error);
