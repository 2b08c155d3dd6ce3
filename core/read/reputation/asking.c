#include "core/read/reputation/asking.h"

#include "core/read/list/look_up.h"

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

bool af_refuse_unheard_of(af_world *world, const char *text, af_error *error)
{
    af_name meant;
    if (!af_guess_name(world, text, &meant))
        return false;
    return af_fail_at(error, "of", AF_CODE_NOT_FOUND,
                      "\"%s\" is no character or group, and nobody has an opinion of that name or "
                      "remembers a deed by it%s%s%s",
                      text, meant ? "; did you mean \"" : "", af_text(world, meant),
                      meant ? "\"?" : "");
}
