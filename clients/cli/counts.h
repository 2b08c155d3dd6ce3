/* What `affect list --count` prints. */
#pragma once

#include "clients/cli/cli.h"

/* A count of everyone also tells how many members of each group are no characters. */
void af_counts_print(const AfListing *listing, bool is_of_everyone, bool as_json);
