/* The stages of a relationship: a table of truths over `self` and `other`, of which the first that
 * holds gives the word. It is compiled into one output, a chain of `if`, so that whatever reads,
 * explains or watches an output does the same for `stage`. */
#pragma once

#include "core/language/scope.h"

/* Sets definition->stage. Call it before the outputs are declared, so that the built-in table reads
 * the built-in probes, whatever names the world takes. */
bool af_stages_declare(const af_scope *scope, const AfModel *given, af_error *error);
/* For af_output_prepare. An error has its whole path. */
const af_expression *af_stages_parse(const af_scope *scope, const AfModel *table, af_error *error);
void af_stages_show_built_in(AfModel *shown, af_arena *arena);

/* Empty if the table cannot be worked out for these two. Never pauses: it is paid for afterwards.
 */
const char *af_stage(af_world *world, af_name who, af_name of, af_arena *arena);
