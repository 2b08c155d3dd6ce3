#include "core/goal_owners.h"

#include <string.h>

#include "core/goals.h"
#include "core/notes.h"

typedef struct {
    af_world *world;
    const char *old, *new;
    af_arena arena;
} change;

static bool is_owned(const change *c, const char *fact)
{
    size_t length = strlen(c->old);
    return strncmp(fact, c->old, length) == 0 && strrchr(fact, '.') == fact + length &&
           af_fact_find(c->world, c->world->definition, fact).attribute;
}

static char *escaped(change *c, const char *name)
{
    char *text = af_arena_alloc(&c->arena, 2 * strlen(name) + 1);
    for (char *to = text; *name; *to++ = *name++)
        if (*name == '"' || *name == '\\')
            *to++ = '\\';
    return text;
}

/* From the right, so that the places of the nodes to the left still hold. */
static char *reword(change *c, const af_expression *node, char *want)
{
    if (!node)
        return want;
    if (node->op != AF_OP_FACT || node->call.arguments[0] || !is_owned(c, node->value.word))
        return reword(c, node->left, reword(c, node->right, want));
    size_t start = node->start + strspn(want + node->start, "( \t\r\n");
    const char *ending = memrchr(want + node->start, '.', node->length);
    return af_arena_printf(&c->arena, "%.*s\"%s\"%s", (int)start, want, escaped(c, c->new), ending);
}

/* A want that the new name makes too long is refused, and stays as it was. */
static void change_goal(change *c, af_name who, const af_goal *goal)
{
    char *name = af_arena_text(&c->arena, af_text(c->world, goal->name));
    char *to = af_arena_text(&c->arena, af_text(c->world, who));
    af_error error;
    if (!c->new) {
        AfDropGoal drop = AF_DROP_GOAL__INIT;
        drop.name = name;
        AF_APPEND(&c->arena, &drop, to) = to;
        af_drop_goal(c->world, &drop, &error);
        return;
    }
    AfAddGoal add = AF_ADD_GOAL__INIT;
    add.name = name;
    AF_APPEND(&c->arena, &add, to) = to;
    add.want = reword(c, goal->want, af_arena_text(&c->arena, goal->want->text));
    add.has_importance_case = AF_ADD_GOAL__HAS_IMPORTANCE_IMPORTANCE;
    add.importance = goal->importance;
    af_add_goal(c->world, &add, &error);
}

/* Of one goal, or with none of any. */
static bool cares(const change *c, const af_notes *notes, af_name goal)
{
    AF_EACH (note, notes)
        if (note->kind == AF_NOTE_CARE && (!goal || note->names[0] == goal) &&
            is_owned(c, af_text(c->world, note->names[1])))
            return true;
    return false;
}

static void change_goals(change *c, af_name who)
{
    af_world *world = c->world;
    af_notes before = *af_notes_of(world, who);
    before.items = af_arena_copy(&c->arena, before.items, before.count * sizeof(af_note));
    AF_EACH (note, &before)
        af_names_hold(&world->names, note->names, AF_NOTE_NAMES);
    af_goals goals = af_goals_of(world, who, &c->arena);
    AF_EACH (goal, &goals)
        if (cares(c, &before, goal->name))
            change_goal(c, who, goal);
    /* Replacing a goal forgets what was believed about it, and what moved it. */
    AF_EACH (note, &before) {
        if (c->new && (note->kind == AF_NOTE_BELIEF || note->kind == AF_NOTE_MOVED) &&
            !af_note_find(world, who, *note))
            af_note_append(world, who, note);
        af_names_drop(&world->names, note->names, AF_NOTE_NAMES);
    }
}

void af_goals_substitute(af_world *world, const char *old, const char *new)
{
    change c = {world, old, new, {0}};
    for (af_name who = 0;
         world->note_counts[AF_NOTE_CARE] && (who = af_table_next(&world->notes, who));) {
        if (cares(&c, af_notes_of(world, who), 0))
            change_goals(&c, who);
        af_arena_reset(&c.arena);
    }
    af_arena_free(&c.arena);
}
