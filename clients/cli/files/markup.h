/* Text for XML: JUnit reports and SVG. */
#pragma once

#include "proto/wire/arena.h"

/* For an attribute or an element. Control characters and broken UTF-8, which XML cannot hold, are
 * spelt out as af_cli_print does. */
char *af_markup(af_arena *arena, const char *text);
