/* Feeds a comparison from a live world's history. */
#pragma once

#include "clients/cli/admin/comparison.h"

/* Makes both worlds in the private engine as the live one was at `since`, gives one the changed
 * definition, and plays all that has happened since. A failure is in `fault`, or has been reported.
 */
bool af_play_back(af_comparison *c, af_client *live, af_client *private, const AfMoment *since,
                  const af_written_world *changed, af_fault *fault);
