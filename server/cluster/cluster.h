/* The placement of a daemon that is one node of a cluster. PostgreSQL holds the worlds and says who
 * owns them, and nodes talk to each other only through it. This module wires the folder's parts
 * together; docs/architecture.md has the design. */
#pragma once

#include "server/front/token_requests.h"
#include "server/os/settings.h"

/* Nothing is opened yet. Free it through its own function. */
af_placement *af_cluster_create(const af_settings *settings, af_folder *folder,
                                af_checkpoints *checkpoints, af_token_requests *token_requests);

/* For `--create-token`, which does not serve. Both block. */
/* Connects to the database, and reads the tokens. */
bool af_cluster_connect(af_placement *self, af_error *error);
/* Replaces the tokens in the database, if they are still `before`. */
bool af_cluster_swap_tokens(af_placement *self, const af_buffer *before, const af_buffer *after,
                            af_error *error);
