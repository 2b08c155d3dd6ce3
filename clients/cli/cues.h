/* Expression cues in grids. */
#pragma once

#include "clients/cli/grid.h"

/* A row for each, with a bar. */
void af_grid_cue_rows(af_grid *grid, const AfCues *cues);
/* One cell with those that would not print as 0, such as "anger +0.45, pitch -0.10". */
void af_grid_cues(af_grid *grid, const AfCues *cues);
