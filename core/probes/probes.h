/* The table of probes: the functions by which an expression reads a world. A new probe is a
 * function and a row in probes.c, and a row in docs/reference/design/expressions.md. */
#pragma once

#include "core/language/probe.h"

extern const af_vocabulary af_probes;
