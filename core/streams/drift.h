/* Bounds how fast the slow things, concerns and memories, can move what a stream reads. They last
 * for weeks, so a stream sleeps until they could have made a difference. Passing feelings and the
 * mood's steps are left out: see next_look.h. Each result is a wait in world ms, or infinity. */
#pragma once

#include "core/language/scope.h"

/* How far a character is from being news. */
typedef struct {
    double numbers, demeanour;
} af_margins;

/* Until a truth or a word could have changed, or a number could have moved by `margin`. */
double af_expression_steady_ms(const af_scope *scope, const af_expression *expression,
                               double margin);
/* Until a level, the mood or the opinion of `toward` could have moved by its margin, or the mood's
 * word, the demeanour, or the anger toward that name or the relationship with it could have
 * changed. */
double af_character_steady_ms(const af_world *world, af_name who, af_name toward, af_pad mood,
                              af_margins margins);
/* For a reading with no known bound: a thousandth of the shortest half-life that it may rest on.
 * That is among the memories of `of` or, with 0, of anyone. */
double af_memories_steady_ms(const af_world *world, af_name who, af_name of);
