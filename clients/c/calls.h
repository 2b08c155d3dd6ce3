/* What the blocking calls share. */
#pragma once

#include "clients/c/affect.h"

/* The answer to one question. NULL if it is an error, or if there is none. */
AfAnswer *af_ask(af_client *client, AfQuestion *question, AfDetail detail, af_arena *arena,
                 af_error *error);
