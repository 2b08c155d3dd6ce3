/* Random worlds, steps and expressions, from one table of patterns. Some are refused, on purpose.
 */
#pragma once

/* Replaces each $name in the pattern with one of that name's patterns, by the fixture's dice. */
const char *generate(const char *pattern);
