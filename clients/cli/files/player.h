/* Plays a story and judges it. It prints nothing about the story. */
#pragma once

#include "clients/cli/files/private_daemon.h"
#include "clients/cli/files/story.h"

#define AF_VARIABLES_MAX 1024u /* Different names in a story's `let` steps. */

typedef struct {
    af_fault fault;
    bool unmet; /* An expectation was false; otherwise the story could not be played. */
    size_t n_terms;
    AfTerm **terms; /* The parts of an expectation that did not hold. */
} af_failure;

/* A story passed if it has no failures. With `known_miss`, they are the ones that it foresaw. */
typedef struct {
    const char *path, *name;
    af_place place;
    size_t n_failures;
    af_failure *failures;
    const char *known_miss;
} af_verdict;

void af_verdict_add(af_arena *arena, af_verdict *verdict, const af_fault *fault);
/* Excuses unmet expectations, and fails a story that has none. `reason` may be NULL. */
void af_verdict_allow_miss(af_arena *arena, af_verdict *verdict, const af_node *reason);

/* Stops at the first step that fails, though it judges every line of that one `expect`. The
 * failures go in `arena`. False if the daemon is of no further use. */
bool af_story_play(const af_story *story, af_private_daemon *daemon, af_arena *arena,
                   af_verdict *verdict);
