#include "core/rules/memory/rulings.h"

#include <string.h>

#include "core/rules/memory/opinion.h"
#include "core/rules/memory/truces.h"
#include "core/world/bonds.h"
#include "core/world/cast.h"
#include "core/world/secrets.h"

/* The name on a ruling's trace. The trace is marked `of_goal`, so that no act is taken for it. */
#define RULING "set opinion"
#define RULING_LASTS_MS ((float)(10000 * AF_YEAR_MS))
#define RULING_HEFT 10

/* It stays a memory, and he stays as dangerous or as useful as it showed him to be. */
static void overrule(af_trace *trace)
{
    trace->evidence = 0;
    trace->unanswered = trace->unrepaired = 0;
    if (trace->is_wrong)
        trace->gravity = 0;
}

static void clear_slate(af_world *world, af_name who, af_bond *bond)
{
    for (size_t i = bond->count; i-- > 0;) {
        if (bond->traces[i].is_ruling)
            af_bond_remove(world, who, bond, &bond->traces[i]);
        else
            overrule(&bond->traces[i]);
    }
}

/* The ruling is a trace, so a character may have one for each of its acquaintances. It makes up
 * the difference from what is left, such as a written opinion, which can then still change. */
static void rule(af_world *world, af_name who, af_name of, double opinion)
{
    AF_BOND_SCOPE(world);
    af_trace ruling = {
        .weighed_ms = world->header.now_ms,
        .learnt_ms = world->header.now_ms,
        .act = af_name_intern(&world->names, RULING),
        .count = 1,
        .heft = RULING_HEFT,
        .lasts_ms = RULING_LASTS_MS,
        .intensity = af_share_stored((opinion + 1) / 2),
        .state = AF_TRACE_OLDER,
        .of_goal = true,
        .is_ruling = true,
    };
    af_bond *bond = af_bond_open(world, who, of);
    clear_slate(world, who, bond);
    af_trace *added = af_bond_add(world, who, bond, &ruling, NULL);
    af_evidence rest = af_opinion_evidence(world, who, of);
    added->evidence = (float)(af_evidence_of(opinion) - rest.in_favour - rest.against);
    af_bond_close(world, who, bond);
    af_name_release(&world->names, ruling.act);
}

static bool check_room(af_world *world, const AfSetOpinion *event, af_error *error)
{
    af_name of = af_name_find(&world->names, event->of);
    AF_EACH (who, &world->job.targets)
        if (event->for_ms && af_truces_count(world, *who) >= AF_TRUCES_MAX &&
            !af_truce_find(world, *who, af_known_as(world, *who, of)))
            return af_fail_at(error, "for", AF_CODE_LIMIT,
                              "%s has %d opinions held already; end one with `for: 0s`",
                              af_text(world, *who), AF_TRUCES_MAX);
    return af_memory_cap_check(world, world->job.targets.count * AF_BYTES_PER_TOUCH, error);
}

bool af_set_opinion(af_world *world, const AfSetOpinion *event, af_error *error)
{
    if (!af_check_range("opinion", event->opinion, -1, 1, error) ||
        !af_name_check("of", event->of, true, error) ||
        !af_check_duration("for", event->for_ms, 0, AF_TIME_MS_MAX, error))
        return false;
    if (!event->n_who)
        return af_fail_at(error, "who", AF_CODE_INVALID,
                          "who is missing; name whose opinion it is");
    if (event->n_who == 1 && strcmp(event->who[0], event->of) == 0 &&
        af_character_find(world, af_name_find(&world->names, event->of)))
        return af_fail_at(error, "of", AF_CODE_INVALID,
                          "\"%s\" has no opinion of itself; name someone else", event->of);
    if (!af_cast_gather(world, "who", event->who, event->n_who, AF_MEMBER, &world->job.targets,
                        error) ||
        !check_room(world, event, error))
        return false;
    af_name named = af_name_intern(&world->names, event->of);
    AF_EACH (who, &world->job.targets) {
        af_name of = af_known_as(world, *who, named);
        if (*who == of)
            continue;
        af_note truce = {AF_NOTE_TRUCE, .holds_ms = (float)event->for_ms, .truce.of = of,
                         .value = event->opinion};
        if (event->for_ms)
            af_note_put(world, *who, truce);
        else
            af_note_remove(world, *who, truce);
        if (!event->has_for_case)
            rule(world, *who, of, event->opinion);
        af_truces_review(world, *who);
        af_world_touch_bond(world, *who, of);
    }
    af_name_release(&world->names, named);
    return true;
}
