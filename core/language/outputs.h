/* Outputs are a world's own probes: named expressions over `self` and `other`. One may call
 * another, in any order of writing, but never in a circle. That is why this module and the
 * parser call each other. */
#pragma once

#include "core/language/expression.h"
#include "core/language/scope.h"

/* Fills definition->outputs and definition->stage. Unless `strict`, they may name characters that
 * are not authored. An error has its whole path. */
bool af_outputs_compile(af_world *world, af_definition *definition, const AfDefinition *given,
                        bool strict, af_error *error);
/* For the parser: compiles it first, if it comes later in the definition. */
bool af_output_prepare(const af_scope *scope, af_output *output, af_error *error);

/* NULL if the world has none of that name. */
const af_output *af_output_find(const af_world *world, const char *name);
/* Fails, within "outputs", unless the world has them all. */
bool af_outputs_check(af_world *world, char *const *names, size_t count, af_error *error);
/* Never pauses: it is paid for afterwards. */
AfOutput *af_output_read(af_world *world, const char *name, af_name self, af_name other,
                         af_arena *arena);
