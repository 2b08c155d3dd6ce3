#include "core/commands/events.h"

#include "core/commands/apply.h"
#include "core/commands/identity.h"
#include "core/commands/job.h"
#include "core/commands/moves.h"
#include "core/commands/spawning.h"
#include "core/rules/anger/provocation.h"
#include "core/rules/emotion/emotion_events.h"
#include "core/rules/goals/fact_events.h"
#include "core/rules/goals/goals.h"
#include "core/rules/mind/attention.h"
#include "core/rules/social/amends.h"
#include "core/rules/social/deeds.h"
#include "core/rules/social/gossip.h"
#include "core/world/cast.h"
#include "proto/wire/check.h"

static bool merge_definition(af_world *world, AfDefinition *definition, af_error *error)
{
    AfApply request = AF_APPLY__INIT;
    request.definition = definition;
    request.merge = request.allow_other_world = true;
    request.allow_drop = world->job.allow_drop;
    request.allow_expiry = world->job.allow_expiry;
    af_arena arena = {0};
    bool ok = af_apply(world, &request, (af_reader){0}, &arena, error);
    af_arena_free(&arena);
    return ok;
}

static bool dispatch(af_world *world, const AfEvent *event, af_error *error)
{
    switch (event->kind_case) {
    case AF_EVENT__KIND_TAG:
        return af_tag_event(world, event->tag, error);
    case AF_EVENT__KIND_ACT:
        return af_deed(world, event->act, error);
    case AF_EVENT__KIND_APPRAISE:
        return af_appraise_event(world, event->appraise, error);
    case AF_EVENT__KIND_CONFIRM:
        return af_confirm_event(world, event->confirm, error);
    case AF_EVENT__KIND_DISCONFIRM:
        return af_disconfirm_event(world, event->disconfirm, error);
    case AF_EVENT__KIND_FEEL:
        return af_feel_event(world, event->feel, error);
    case AF_EVENT__KIND_MOOD:
        return af_mood_event(world, event->mood, error);
    case AF_EVENT__KIND_SENSE:
        return af_sense_event(world, event->sense, error);
    case AF_EVENT__KIND_RESET:
        return af_reset_event(world, event->reset, error);
    case AF_EVENT__KIND_WAIT_MS:
        return af_clock_wait(world, event->wait_ms, error);
    case AF_EVENT__KIND_CLOCK:
        return af_clock_set(world, event->clock, error);
    case AF_EVENT__KIND_SPAWN:
        return af_spawn(world, event->spawn, error);
    case AF_EVENT__KIND_REMOVE:
        return af_remove(world, event->remove, error);
    case AF_EVENT__KIND_JOIN:
        return af_change_membership(world, event->join, true, error);
    case AF_EVENT__KIND_LEAVE:
        return af_change_membership(world, event->leave, false, error);
    case AF_EVENT__KIND_APPLY:
        return merge_definition(world, event->apply, error);
    case AF_EVENT__KIND_TELL:
        return af_tell(world, event->tell, error);
    case AF_EVENT__KIND_TALK:
        return af_talk(world, event->talk, error);
    case AF_EVENT__KIND_REVEAL:
        return af_reveal(world, event->reveal, error);
    case AF_EVENT__KIND_RETRACT:
        return af_retract(world, event->retract, error);
    case AF_EVENT__KIND_PARDON:
        return af_pardon(world, event->pardon, error);
    case AF_EVENT__KIND_ERASE:
        return af_erase(world, event->erase, error);
    case AF_EVENT__KIND_RENAME:
        return af_rename(world, event->rename, error);
    case AF_EVENT__KIND_SET:
        return af_set_facts(world, event->set, error);
    case AF_EVENT__KIND_MAY_SET:
        return af_foresee_facts(world, event->may_set, error);
    case AF_EVENT__KIND_GOAL:
        return af_add_goal(world, event->goal, error);
    case AF_EVENT__KIND_DROP_GOAL:
        return af_drop_goal(world, event->drop_goal, error);
    case AF_EVENT__KIND_MEET:
        return af_meet(world, event->meet, error);
    case AF_EVENT__KIND_RECALL:
        return af_recall(world, event->recall, error);
    case AF_EVENT__KIND_THINK:
        return af_think(world, event->think, error);
    case AF_EVENT__KIND_MOVE:
        return af_leave(world, event->move, error);
    default:
        return af_fail(error, AF_CODE_INVALID,
                       "the event is empty; set one of its kinds, such as tag");
    }
}

bool af_event_frees_memory(const AfEvent *event)
{
    switch (event->kind_case) {
    case AF_EVENT__KIND_REMOVE:
    case AF_EVENT__KIND_ERASE:
    case AF_EVENT__KIND_RESET:
    case AF_EVENT__KIND_RETRACT:
    case AF_EVENT__KIND_PARDON:
    case AF_EVENT__KIND_LEAVE:
    case AF_EVENT__KIND_DROP_GOAL:
    case AF_EVENT__KIND_WAIT_MS: /* Spawns and worlds expire by the clock. */
    case AF_EVENT__KIND_CLOCK:
        return true;
    default:
        return false;
    }
}

static bool dispatch_within_room(af_world *world, const AfEvent *event, af_error *error)
{
    if (event->kind_case == AF_EVENT__KIND_APPLY) /* It finds out for itself whether it grows. */
        return dispatch(world, event, error);
    if (!af_event_frees_memory(event))
        return af_memory_cap_check(world, AF_BYTES_PER_TOUCH, error) &&
               dispatch(world, event, error);
    af_memory_cap_waive(world, true);
    bool applied = dispatch(world, event, error);
    af_memory_cap_waive(world, false);
    return applied;
}

bool af_event_apply(af_world *world, const AfEvent *event, af_error *error)
{
    if (!af_afford(world, 1))
        return false;
    if (af_check_message(&event->base, error))
        return dispatch_within_room(world, event, error);
    af_error_descend(error);
    return false;
}

af_subjects af_event_subjects(const void *item)
{
    const AfEvent *event = item;
    switch (event->kind_case) {
    case AF_EVENT__KIND_TAG:
        return (af_subjects){event->tag->n_to ? event->tag->to[0] : NULL, NULL};
    case AF_EVENT__KIND_ACT:
        return (af_subjects){event->act->n_to ? event->act->to[0] : NULL, event->act->by};
    case AF_EVENT__KIND_TALK:
        return (af_subjects){event->talk->n_to ? event->talk->to[0] : NULL, event->talk->by};
    case AF_EVENT__KIND_TELL:
        return (af_subjects){event->tell->n_to ? event->tell->to[0] : NULL, event->tell->by};
    case AF_EVENT__KIND_APPRAISE:
        return (af_subjects){event->appraise->n_to ? event->appraise->to[0] : NULL, NULL};
    default:
        return (af_subjects){0};
    }
}
