/* Tells people or programs how the stories went. */
#pragma once

#include <jansson.h>

#include "clients/cli/files/coverage.h"
#include "clients/cli/files/verdict.h"

typedef struct {
    size_t passed, failed, missed;
    af_buffer misses; /* A line for each known miss. */
    json_t *stories;  /* NULL in a report for people, which is printed as it goes. */
} af_report;

af_report af_report_start(bool json);
void af_report_add(af_report *report, const af_verdict *verdict);
/* Prints the totals, or the one JSON object, and releases the report. `coverage` may be NULL. */
void af_report_finish(af_report *report, const af_coverage *coverage);
