/* Brings the travellers of an earlier or later state of a world into line with its present, so that
 * each is still in exactly one world. They are matched by their serials.
 *
 *   in the present it is   in `next` a character   an absence             neither
 *   a character            stays                   comes as it is now     the same, unless removed
 *   away, or gone          is taken out            is the present's       is the present's
 *   removed                lives again             wakes                  -
 *
 * If two then want one name, the present's has it. The book becomes the present's, but for the
 * pages of those who live again. So do the copies that are out, and their reports. */
#pragma once

#include "affect/v1/past.pb-c.h"
#include "core/world/types/handle.h"
#include "proto/wire/arena.h"

/* Both must have one name and birth. Fills in `stayed_away` and `stayed_here`. */
void af_travellers_follow(af_world *next, const af_world *present, AfRestored *report,
                          af_arena *arena);
