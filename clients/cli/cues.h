/* Expression cues in tables. */
#pragma once

#include "clients/cli/table.h"

/* A row for each, with a bar. */
void af_table_cue_rows(af_table *table, const AfCues *cues);
/* One cell with those that would not print as 0, such as "anger +0.45, pitch -0.10". */
void af_table_cues(af_table *table, const AfCues *cues);
