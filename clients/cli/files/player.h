/* Plays a story and judges it. It prints nothing about the story. */
#pragma once

#include "clients/cli/files/coverage.h"
#include "clients/cli/files/story.h"
#include "clients/cli/files/venue.h"
#include "clients/cli/files/verdict.h"

#define AF_VARIABLES_MAX 1024u /* Different names in a story's `let` steps. */

/* Stops at the first step that fails, though it judges every line of that one `expect`. The
 * failures go in `arena`. `coverage` may be NULL. False if the venue is of no further use. */
bool af_story_play(const af_story *story, af_venue *venue, af_coverage *coverage, af_arena *arena,
                   af_verdict *verdict);
