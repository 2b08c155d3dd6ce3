/* The CSV that `affect trace` prints. */
#pragma once

#include "affect/v1/query.pb-c.h"

void af_trace_print_header(void);
/* One row for each character. */
void af_trace_print_rows(const AfListing *sample);
