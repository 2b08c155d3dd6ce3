#include "core/commands/older_rules.h"

#include <string.h>

#include "core/commands/events/events.h"
#include "core/commands/identity/name_change.h"
#include "core/rules/memory/memory.h"
#include "core/world/absences.h"
#include "core/world/deed_ids.h"

static bool has_id(const af_world *world, const af_trace *trace, const void *id)
{
    (void)world;
    return trace->id == *(const af_name *)id;
}

static void drop_id(af_world *world, af_name who, af_bond *bond, af_trace *trace, const void *id)
{
    (void)bond, (void)id;
    const af_account *heard = af_account_of(world, trace);
    af_account account = heard ? *heard : (af_account){0};
    af_trace plain = *trace;
    plain.id = 0;
    af_trace_rewrite(world, who, trace, &plain, heard ? &account : NULL);
    if (trace->state == AF_TRACE_FAINT)
        trace->state = AF_TRACE_OLDER;
}

/* The earlier deed stays in memory, without its id. */
static void free_deed_id(af_world *world, const char *text)
{
    af_name id = af_name_find(&world->names, text);
    af_ids knowers = {0};
    af_map_keys(af_index_get(&world->derived.knowers, id), &knowers);
    AF_EACH (who, &knowers)
        af_revise_bonds(world, *who, &(af_revision){has_id, drop_id, &id});
    free(knowers.items);
}

/* The older rules had forgotten this person. A character is never made to give way. */
static void forget_person(af_world *world, const char *text)
{
    af_name name = af_name_find(&world->names, text);
    if (!name || af_character_find(world, name) || af_is_away(world, name))
        return;
    af_ids acquaintances = af_acquaintances_of(world, name);
    af_change_name_among(world, &acquaintances, text, NULL);
    free(acquaintances.items);
}

static bool is_about_something_remembered(const AfEvent *event)
{
    switch (event->kind_case) {
    case AF_EVENT__KIND_RETRACT:
    case AF_EVENT__KIND_REVEAL:
    case AF_EVENT__KIND_TELL:
    case AF_EVENT__KIND_PARDON:
    case AF_EVENT__KIND_RECALL:
    case AF_EVENT__KIND_THINK:
    case AF_EVENT__KIND_CONFIRM:
    case AF_EVENT__KIND_DISCONFIRM:
        return true;
    default:
        return false;
    }
}

bool af_apply_as_acknowledged(af_world *world, const AfEvent *event)
{
    af_error error = {0};
    if (af_event_apply(world, event, &error))
        return true;
    world->job.notices.count = 0;
    if (error.code != AF_CODE_CONFLICT)
        return error.code == AF_CODE_NOT_FOUND && is_about_something_remembered(event);
    if (event->kind_case == AF_EVENT__KIND_ACT)
        free_deed_id(world, event->act->id);
    else if (event->kind_case == AF_EVENT__KIND_RENAME)
        forget_person(world, event->rename->to);
    return af_event_apply(world, event, &error);
}
