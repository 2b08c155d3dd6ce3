/* Reads the body of an HTTP request: a message, steps or a world file in JSON or YAML, or a save.
 */
#pragma once

#include "server/front/http/translation.h"

/* Fills in the translation's request. The error says where in the body the mistake is. */
bool af_body_read(af_translation *translation, af_error *error);
/* Adds the line and column to the daemon's refusal of a world file in YAML. */
void af_body_name_line(af_translation *translation, AfError *refusal);
