#include "core/commands/events/events.h"

#include "core/commands/cast/spawning.h"
#include "core/commands/identity/identity.h"
#include "core/commands/identity/name_change.h"
#include "core/commands/moves/copying.h"
#include "core/commands/moves/moves.h"
#include "core/commands/redefine/apply.h"
#include "core/rules/emotion/emotion_events.h"
#include "core/rules/goals/fact_events.h"
#include "core/rules/goals/goals.h"
#include "core/rules/memory/away.h"
#include "core/rules/memory/rulings.h"
#include "core/rules/mind/attention.h"
#include "core/rules/secrets/reveal.h"
#include "core/rules/secrets/unmask.h"
#include "core/rules/social/amends.h"
#include "core/rules/social/deaths.h"
#include "core/rules/social/deeds.h"
#include "core/rules/social/expose.h"
#include "core/rules/social/gossip.h"
#include "core/rules/social/meeting.h"
#include "core/rules/social/tie_events.h"
#include "core/world/people/labels.h"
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

static bool join_group(af_world *world, const AfMembership *event, af_error *error)
{
    return af_change_membership(world, event, true, error);
}

static bool leave_group(af_world *world, const AfMembership *event, af_error *error)
{
    return af_change_membership(world, event, false, error);
}

static af_subjects tag_subjects(const AfEvent *event)
{
    return (af_subjects){.who = event->tag->n_to ? event->tag->to[0] : NULL};
}

static af_subjects act_subjects(const AfEvent *event)
{
    return (af_subjects){event->act->n_to ? event->act->to[0] : NULL, event->act->by,
                         event->act->seen_by, event->act->n_seen_by};
}

static af_subjects talk_subjects(const AfEvent *event)
{
    return (af_subjects){.who = event->talk->n_to ? event->talk->to[0] : NULL,
                         .other = event->talk->by};
}

static af_subjects tell_subjects(const AfEvent *event)
{
    return (af_subjects){.who = event->tell->n_to ? event->tell->to[0] : NULL,
                         .other = event->tell->by};
}

static af_subjects appraise_subjects(const AfEvent *event)
{
    return (af_subjects){.who = event->appraise->n_to ? event->appraise->to[0] : NULL};
}

static void erase_among(af_world *world, const af_ids *who, const void *context)
{
    const AfEvent *event = context;
    af_change_name_among(world, who, event->erase, NULL);
}

static const char *erase_name(const AfEvent *event)
{
    return event->erase;
}

static void rename_among(af_world *world, const af_ids *who, const void *context)
{
    const AfEvent *event = context;
    af_change_name_among(world, who, event->rename->who, event->rename->to);
}

static const char *rename_name(const AfEvent *event)
{
    return event->rename->who;
}

static void retract_among(af_world *world, const af_ids *who, const void *context)
{
    const AfEvent *event = context;
    af_retract_among(world, who, event->retract);
}

static const char *retract_name(const AfEvent *event)
{
    return event->retract;
}

static void pardon_among(af_world *world, const af_ids *who, const void *context)
{
    const AfEvent *event = context;
    af_pardon_among(world, who, event->pardon);
}

static const char *pardon_name(const AfEvent *event)
{
    return event->pardon->who;
}

static const af_amendment erase_amends = {erase_among, erase_name};
static const af_amendment rename_amends = {rename_among, rename_name};
static const af_amendment retract_amends = {retract_among, retract_name};
static const af_amendment pardon_amends = {pardon_among, pardon_name};

/* Every kind of event: its case and its field in the schema, its handler, the least role that may
 * send it, its af_growth, and any other fields of its row. A wait and a change of the clock count
 * as freeing memory because spawned characters and worlds expire by the clock. */
/* clang-format off */
#define EVENT_KINDS(X)                                                                             \
    X(TAG, tag, af_tag_event, GAME, GROWS, .subjects = tag_subjects)                               \
    X(ACT, act, af_deed, GAME, GROWS, .subjects = act_subjects)                                    \
    X(APPRAISE, appraise, af_appraise_event, GAME, GROWS, .subjects = appraise_subjects)           \
    X(CONFIRM, confirm, af_confirm_event, GAME, GROWS)                                             \
    X(DISCONFIRM, disconfirm, af_disconfirm_event, GAME, GROWS)                                    \
    X(FEEL, feel, af_feel_event, GAME, GROWS)                                                      \
    X(MOOD, mood, af_mood_event, GAME, GROWS)                                                      \
    X(SENSE, sense, af_sense_event, GAME, GROWS)                                                   \
    X(RESET, reset, af_reset_event, GAME, ONLY_SHRINKS)                                            \
    X(WAIT_MS, wait_ms, af_clock_wait, GAME, FREES_MEMORY, .moves_clock = true)                    \
    X(CLOCK, clock, af_clock_set, GAME, FREES_MEMORY, .moves_clock = true)                         \
    X(SPAWN, spawn, af_spawn, GAME, GROWS)                                                         \
    X(REMOVE, remove, af_remove, GAME, ONLY_SHRINKS)                                               \
    X(JOIN, join, join_group, GAME, GROWS)                                                         \
    X(LEAVE, leave, leave_group, GAME, FREES_MEMORY)                                               \
    X(APPLY, apply, merge_definition, DESIGNER, MAY_GROW)                                          \
    X(TELL, tell, af_tell, GAME, GROWS, .subjects = tell_subjects)                                 \
    X(TALK, talk, af_talk, GAME, GROWS, .subjects = talk_subjects)                                 \
    X(REVEAL, reveal, af_reveal, GAME, GROWS)                                                      \
    X(REVEAL_TO, reveal_to, af_reveal_to, GAME, GROWS)                                             \
    X(UNMASK, unmask, af_unmask, GAME, GROWS)                                                      \
    X(EXPOSE, expose, af_expose, GAME, GROWS)                                                      \
    X(RETRACT, retract, af_retract, GAME, ONLY_SHRINKS, .amends = &retract_amends)                 \
    X(PARDON, pardon, af_pardon, GAME, FREES_MEMORY, .amends = &pardon_amends)                     \
    X(ERASE, erase, af_erase, ADMIN, ONLY_SHRINKS, .amends = &erase_amends)                        \
    X(RENAME, rename, af_rename, GAME, GROWS, .amends = &rename_amends)                            \
    X(SET, set, af_set_facts, GAME, GROWS)                                                         \
    X(MAY_SET, may_set, af_foresee_facts, GAME, GROWS)                                             \
    X(GOAL, goal, af_add_goal, GAME, GROWS)                                                        \
    X(DROP_GOAL, drop_goal, af_drop_goal, GAME, FREES_MEMORY)                                      \
    X(DIE, die, af_die_event, GAME, GROWS)                                                         \
    X(REVIVE, revive, af_revive_event, GAME, GROWS)                                                \
    X(MEET, meet, af_meet, GAME, GROWS)                                                            \
    X(RECALL, recall, af_recall, GAME, GROWS)                                                      \
    X(THINK, think, af_think, GAME, GROWS)                                                         \
    X(LABEL, label, af_set_label, GAME, GROWS)                                                     \
    X(TIE, tie, af_tie_event, GAME, GROWS)                                                         \
    X(UNTIE, untie, af_untie_event, GAME, GROWS)                                                   \
    X(OPINION, opinion, af_set_opinion, GAME, GROWS)                                               \
    X(AWAY, away, af_go_away, GAME, GROWS)                                                         \
    X(BACK, back, af_come_back, GAME, FREES_MEMORY)                                                \
    X(COPY, copy, af_copy_event, GAME, GROWS)                                                      \
    X(MOVE, move, af_move, GAME, GROWS)
/* clang-format on */

typedef struct {
    AfRole role;
    af_growth growth;
    bool moves_clock;
    const af_amendment *amends;
    af_subjects (*subjects)(const AfEvent *event); /* To prefetch them; may be NULL. */
} event_kind;

#define AS_ROW(CASE, field, handler, ROLE, GROWTH, ...)                                            \
    [AF_EVENT__KIND_##CASE] = {.role = AF_ROLE_##ROLE, .growth = AF_EVENT_##GROWTH, __VA_ARGS__},

static const event_kind kinds[] = {
    [AF_EVENT__KIND__NOT_SET] = {.role = AF_ROLE_GAME, .growth = AF_EVENT_GROWS},
    EVENT_KINDS(AS_ROW)};

static const event_kind *kind_of(const AfEvent *event)
{
    static const event_kind unknown = {0};
    return (size_t)event->kind_case < AF_COUNT(kinds) ? &kinds[event->kind_case] : &unknown;
}

AfRole af_event_role(const AfEvent *event)
{
    return kind_of(event)->role;
}

af_growth af_event_growth(const AfEvent *event)
{
    return kind_of(event)->growth;
}

bool af_event_moves_clock(const AfEvent *event)
{
    return kind_of(event)->moves_clock;
}

bool af_event_amends(const AfEvent *event)
{
    return kind_of(event)->amends;
}

const af_amendment *af_event_amendment(const AfEvent *event)
{
    return kind_of(event)->amends;
}

#define AS_CASE(CASE, field, handler, ...)                                                         \
    case AF_EVENT__KIND_##CASE:                                                                    \
        return handler(world, event->field, error);

static bool dispatch(af_world *world, const AfEvent *event, af_error *error)
{
    switch (event->kind_case) {
        EVENT_KINDS(AS_CASE)
    default:
        return af_fail(error, AF_CODE_INVALID,
                       "the event is empty; set one of its kinds, such as tag");
    }
}

static bool dispatch_within_cap(af_world *world, const AfEvent *event, af_error *error)
{
    af_growth growth = kind_of(event)->growth;
    if (growth == AF_EVENT_MAY_GROW)
        return dispatch(world, event, error);
    if (growth == AF_EVENT_GROWS)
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
        return dispatch_within_cap(world, event, error);
    af_error_descend(error);
    return false;
}

af_subjects af_event_subjects(const void *event)
{
    const event_kind *kind = kind_of(event);
    return kind->subjects ? kind->subjects(event) : (af_subjects){0};
}
