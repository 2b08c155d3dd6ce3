/* Puts the pages of a List together. */
#pragma once

#include "clients/c/affect.h"

/* Adds a page's characters and counts to those of `all`, which shares its memory from then on. */
void af_listing_add(AfListing *all, const AfListing *page, af_arena *arena);
/* After the last page: leaves one count for each group, in the order of their names. */
void af_listing_sum_groups(AfListing *all);
