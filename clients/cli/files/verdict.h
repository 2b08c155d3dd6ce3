/* How one story went. */
#pragma once

#include "affect/v1/query.pb-c.h"
#include "clients/cli/files/source.h"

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
    /* Of a story with ranges: the values with which it failed, and how often it ran and failed. */
    const char *values;
    size_t runs, failed_runs;
    double seconds;
} af_verdict;

void af_verdict_add(af_arena *arena, af_verdict *verdict, const af_fault *fault);
/* Whether nothing went wrong, but for expectations that were false. */
bool af_verdict_is_playable(const af_verdict *verdict);
/* Excuses unmet expectations, and fails a story that has none. `reason` may be NULL. */
void af_verdict_allow_miss(af_arena *arena, af_verdict *verdict, const af_node *reason);

typedef struct {
    size_t n_lines;
    const char **lines;
} af_lines;

/* Each failure with its place, its parts and their causes. The text is not yet safe to print. */
af_lines af_verdict_explain(af_arena *arena, const af_verdict *verdict);
