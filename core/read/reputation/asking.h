/* What the questions about a reputation and about a rumour have in common. */
#pragma once

#include "core/world/world.h"

enum { AF_PAGE_LIMIT_MAX = 1000 };

/* The places in a list that are asked for. */
typedef struct {
    size_t first, end;
} af_page_span;

/* The paging may be NULL, here and below. Fails within `field`. */
bool af_paging_check(const char *field, const AfPaging *paging, af_error *error);
af_page_span af_paging_span(const AfPaging *paging, size_t count);

/* Fails, with the nearest spelling or the name that has this text as its label. May pause. */
bool af_refuse_unheard_of(af_world *world, const char *text, af_error *error);
