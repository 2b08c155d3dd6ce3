/* The Model Context Protocol's messages: JSON-RPC, one to a line. */
#pragma once

#include "clients/cli/mcp/tools.h"

enum { AF_RPC_LINE_BYTES_MAX = 256 << 10 };

/* The reply to a line, or NULL if it takes none. */
json_t *af_rpc_answer(af_toolbox *box, const char *line, size_t size);
