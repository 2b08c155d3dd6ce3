#include "core/read/reputation/asking.h"

#include <stdio.h>
#include <strings.h>

#include "core/world/cast.h"
#include "core/world/people/labels.h"

enum { LIMIT_BY_DEFAULT = 10 };

bool af_paging_check(const char *field, const AfPaging *paging, af_error *error)
{
    return !paging || af_check_range("limit", paging->limit, 0, AF_PAGE_LIMIT_MAX, error) ||
           af_within(error, "%s", field);
}

af_page_span af_paging_span(const AfPaging *paging, size_t count)
{
    size_t first = paging ? AF_LESSER(paging->skip, count) : 0,
           limit = paging && paging->limit ? paging->limit : LIMIT_BY_DEFAULT;
    return (af_page_span){first, AF_LESSER(first + limit, count)};
}

/* Among those who are known for a deed; else 0. */
static af_name labelled(const af_world *world, const char *text)
{
    AF_EACH_ID (name, &world->derived.acquaintances) {
        const char *label = af_label(world, name);
        if (label && strcasecmp(label, text) == 0)
            return name;
    }
    return 0;
}

bool af_refuse_unheard_of(af_world *world, const char *text, af_error *error)
{
    af_speller speller = {.word = text};
    if (!af_afford(world, (int64_t)world->derived.acquaintances.count) ||
        !af_offer_names(world, &world->derived.acquaintances, &speller) ||
        !af_offer_names(world, &world->derived.rosters, &speller) ||
        !af_offer_names(world, &world->characters, &speller))
        return false;
    af_name bearer = labelled(world, text);
    if (bearer)
        snprintf(speller.hint, sizeof speller.hint, "; did you mean \"%s\"?",
                 af_text(world, bearer));
    return af_fail_at(error, "of", AF_CODE_NOT_FOUND,
                      "\"%s\" is no character or group, and nobody has an opinion of that name or "
                      "remembers a deed by it%s",
                      text, speller.hint);
}
