#include "core/read/leaders.h"

#include <string.h>

#include "core/rules/memory/ties.h"
#include "core/world/groups.h"
#include "core/world/people/labels.h"
#include "core/world/store/acquaintances.h"

enum { LEADERS_MAX = 64 };

typedef struct {
    char *text;
    size_t ties, known_by;
    bool has_label;
} candidate;

static candidate candidate_of(af_world *world, af_name name)
{
    af_ties ties = af_ties_of(world, name);
    free(ties.items);
    world->job.budget -= (int64_t)af_ties_cost(world, name);
    const char *label = af_label(world, name);
    return (candidate){af_text(world, name), ties.count, af_acquaintance_count(world, name),
                       label && *label};
}

static bool goes_before(const candidate *a, const candidate *b)
{
    if (a->ties != b->ties)
        return a->ties > b->ties;
    if (a->has_label != b->has_label)
        return a->has_label;
    if (a->known_by != b->known_by)
        return a->known_by > b->known_by;
    return strverscmp(a->text, b->text) < 0;
}

void af_leaders_show(af_world *world, af_name group, size_t limit, AfIntroduction *shown,
                     af_arena *arena)
{
    candidate best[LEADERS_MAX + 1]; /* The last place takes whoever drops out. */
    size_t count = 0;
    for (size_t place = 0; place < af_group_size(world, group); place++) {
        candidate next = candidate_of(world, af_group_member(world, group, place));
        size_t at = count;
        for (; at && goes_before(&next, &best[at - 1]); at--)
            best[at] = best[at - 1];
        best[at] = next;
        count += count < limit && count < LEADERS_MAX;
    }
    for (size_t i = 0; i < count; i++)
        AF_APPEND(arena, shown, leaders) = best[i].text;
}
