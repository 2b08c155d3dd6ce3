#include "clients/c/listings.h"

#include <stdlib.h>
#include <string.h>

/* For a repeated field of `count`s by `key`. */
#define ADD_COUNTS(arena, all, page, field, key)                                                   \
    for (size_t i = 0; i < (page)->n_##field; i++) {                                               \
        size_t at = 0;                                                                             \
        while (at < (all)->n_##field && (all)->field[at]->key != (page)->field[i]->key)            \
            at++;                                                                                  \
        if (at < (all)->n_##field)                                                                 \
            (all)->field[at]->count += (page)->field[i]->count;                                    \
        else                                                                                       \
            AF_APPEND(arena, all, field) = (page)->field[i];                                       \
    }

void af_listing_add(AfListing *all, const AfListing *page, af_arena *arena)
{
    all->time_ms = page->time_ms;
    all->examined += page->examined;
    all->matched += page->matched;
    all->skipped += page->skipped;
    all->dead += page->dead;
    ADD_COUNTS(arena, all, page, moods, mood)
    ADD_COUNTS(arena, all, page, demeanours, demeanour)
    for (size_t i = 0; i < page->n_groups; i++)
        AF_APPEND(arena, all, groups) = page->groups[i];
    for (size_t i = 0; i < page->n_characters; i++)
        AF_APPEND(arena, all, characters) = page->characters[i];
}

static int by_name(const void *a, const void *b)
{
    return strverscmp((*(AfGroupCount *const *)a)->name, (*(AfGroupCount *const *)b)->name);
}

void af_listing_sum_groups(AfListing *all)
{
    if (!all->n_groups)
        return;
    qsort(all->groups, all->n_groups, sizeof *all->groups, by_name);
    size_t last = 0;
    for (size_t i = 1; i < all->n_groups; i++) {
        if (strcmp(all->groups[last]->name, all->groups[i]->name) == 0)
            all->groups[last]->count += all->groups[i]->count;
        else
            all->groups[++last] = all->groups[i];
    }
    all->n_groups = last + 1;
}
