/* What --help and wrong usage print, all drawn from the verbs' descriptors. */
#pragma once

#include "clients/cli/cli.h"

/* `verbs` ends with NULL. */
void af_help_command(FILE *stream, const af_verb *const *verbs, const af_option *globals);
void af_help_verb(const af_verb *verb, const af_option *globals);
/* A short reminder on stderr; `verb` may be NULL. */
void af_help_hint(const af_verb *verb);
