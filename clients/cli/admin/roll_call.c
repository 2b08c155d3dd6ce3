#include "clients/cli/admin/roll_call.h"

#include <string.h>

/* A character, with an empty `group`, or a membership. */
typedef struct {
    char *who, *group;
    AfProfile *profile;
} entry;

typedef AF_ARRAY(entry) roll;

static int compare(const void *a, const void *b)
{
    const entry *first = a, *second = b;
    int order = strcmp(first->who, second->who);
    return order ? order : strcmp(first->group, second->group);
}

static roll characters_of(const AfDefinition *cast)
{
    roll all = {0};
    for (size_t i = 0; i < cast->n_characters; i++)
        AF_PUSH(&all) = (entry){cast->characters[i]->key, "", cast->characters[i]->value};
    return all;
}

static roll memberships_of(const AfDefinition *cast)
{
    roll all = {0};
    for (size_t i = 0; i < cast->n_characters; i++)
        for (size_t k = 0; k < cast->characters[i]->value->n_groups; k++)
            AF_PUSH(&all) =
                (entry){cast->characters[i]->key, cast->characters[i]->value->groups[k], NULL};
    for (size_t i = 0; i < cast->n_groups; i++)
        for (size_t k = 0; k < cast->groups[i]->value->n_members; k++)
            AF_PUSH(&all) = (entry){cast->groups[i]->value->members[k], cast->groups[i]->key, NULL};
    return all;
}

static AfEvent *event_for(const entry *item, bool comes, af_arena *arena)
{
    AfEvent *event = AF_NEW(arena, event);
    if (*item->group) {
        event->kind_case = comes ? AF_EVENT__KIND_JOIN : AF_EVENT__KIND_LEAVE;
        event->join = AF_NEW(arena, membership);
        event->join->who = item->who;
        event->join->group = item->group;
    } else if (comes) {
        event->kind_case = AF_EVENT__KIND_SPAWN;
        event->spawn = AF_NEW(arena, spawn);
        event->spawn->name = item->who;
        event->spawn->profile = item->profile;
    } else {
        event->kind_case = AF_EVENT__KIND_REMOVE;
        event->remove = item->who;
    }
    return event;
}

static void add_missing(const roll *some, const roll *others, bool come, AfPublish *out,
                        af_arena *arena)
{
    AF_EACH (item, some)
        if (!others->count || !bsearch(item, others->items, others->count, sizeof *item, compare))
            AF_APPEND(arena, out, events) = event_for(item, come, arena);
}

static void reconcile(roll from, roll to, AfPublish *out, af_arena *arena)
{
    AF_SORT(&from, compare);
    AF_SORT(&to, compare);
    add_missing(&from, &to, false, out, arena);
    add_missing(&to, &from, true, out, arena);
    free(from.items);
    free(to.items);
}

void af_roll_call_characters(const AfDefinition *from, const AfDefinition *to, AfPublish *out,
                             af_arena *arena)
{
    reconcile(characters_of(from), characters_of(to), out, arena);
}

void af_roll_call_groups(const AfDefinition *from, const AfDefinition *to, AfPublish *out,
                         af_arena *arena)
{
    reconcile(memberships_of(from), memberships_of(to), out, arena);
}
