/* Compares the characters of two worlds, and keeps each difference at its largest. */
#pragma once

#include "clients/cli/admin/rehearsal.h"

enum { AF_BEFORE, AF_AFTER, AF_SIDES };

typedef struct {
    const char *who, *toward; /* `toward` may be empty. */
    const char *what;         /* "cast", "mood", "dominant", "opinion" or "output NAME". */
    const char *values[AF_SIDES];
    uint64_t time_ms;
    double size;
} af_difference;

typedef struct {
    const af_rehearsal *worlds; /* One for each side. */
    double threshold;
    size_t n_outputs;
    char **outputs; /* Those that both have. */

    /* Its own; start with zeroes. */
    AfQuery query; /* Names the outputs in hand. */
    uint64_t time_ms;
    af_arena scratch;
    struct af_kept_difference *kept;
} af_differences;

/* Compares them as they are now. False after reporting a failure. */
bool af_differences_sample(af_differences *differences);
/* Largest first, in the arena. Returns how many. */
size_t af_differences_ranked(const af_differences *differences, af_arena *arena,
                             af_difference **ranked);
void af_differences_free(af_differences *differences);
