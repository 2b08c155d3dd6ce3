/* Verdicts as JUnit XML, which CI servers read. */
#pragma once

#include <stdio.h>

#include "clients/cli/files/verdict.h"

/* All zeroes is an empty report. Release `cases` when done. */
typedef struct {
    af_buffer cases;
    size_t tests, failures, skipped;
    double seconds;
} af_junit;

void af_junit_add(af_junit *junit, const af_verdict *verdict);
void af_junit_write(const af_junit *junit, FILE *file);
