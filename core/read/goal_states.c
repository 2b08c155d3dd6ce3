#include "core/read/goal_states.h"

#include <string.h>

#include "core/language/binding.h"
#include "core/rules/goals/goals.h"

static void show_beliefs(const af_scope *scope, const af_expression *node, AfGoalState *shown)
{
    if (!node)
        return;
    show_beliefs(scope, node->left, shown);
    show_beliefs(scope, node->right, shown);
    af_fact_key key = node->op == AF_OP_FACT
                          ? af_fact_key_in(scope->world, node, scope->self, AF_STRANGER)
                          : (af_fact_key){0};
    if (!key.fact)
        return;
    AfBelief *belief = AF_NEW(scope->arena, belief);
    af_fact_status status = af_scope_fact_status(scope, key);
    belief->fact = af_arena_printf(
        scope->arena, "%s%s", node->call.arguments[0] ? af_text(scope->world, scope->self) : "",
        node->value.word);
    belief->value =
        af_value_message(key.fact->type, (af_value){.number = status.value}, scope->arena);
    belief->final = status.final;
    belief->outdated = status.value != af_fact_status_of(scope->world, key, 0).value;
    for (size_t i = 0; i < shown->n_beliefs; i++)
        if (strcmp(shown->beliefs[i]->fact, belief->fact) == 0)
            return;
    AF_APPEND(scope->arena, shown, beliefs) = belief;
}

void af_goals_show(af_world *world, af_name who, AfCharacterState *state, af_arena *arena)
{
    af_scope scope = {.world = world, .arena = arena, .self = who, .believer = who};
    af_goals goals = af_goals_of(world, who, arena);
    AF_EACH (goal, &goals) {
        AfGoalState *shown = AF_NEW(arena, goal_state);
        shown->name = af_text(world, goal->name);
        shown->want = (char *)goal->want->text;
        shown->importance = goal->importance;
        shown->loss = (float)af_goal_loss(&scope, goal->want);
        show_beliefs(&scope, goal->want, shown);
        AF_APPEND(arena, state, goals) = shown;
    }
}

void af_goals_explain(const af_world *world, af_name who, const af_feeling *feeling,
                      AfFeeling *shown, af_arena *arena)
{
    const af_notes *notes = af_notes_of(world, who);
    bool is_prospective =
        feeling->emotion == AF_EMOTION_HOPE || feeling->emotion == AF_EMOTION_FEAR;
    AF_EACH (note, notes) {
        if ((note->kind != AF_NOTE_MOVED && note->kind != AF_NOTE_AWAIT) ||
            (note->kind == AF_NOTE_AWAIT ? note->awaited.cause : note->moved.goal) !=
                feeling->cause ||
            (is_prospective && note->kind == AF_NOTE_MOVED))
            continue;
        bool is_awaited = note->kind == AF_NOTE_AWAIT;
        shown->goal = af_text(world, is_awaited ? note->awaited.goal : note->moved.goal);
        shown->fact = is_awaited
                          ? af_fact_text(world, note->awaited.owner, note->awaited.attribute, arena)
                          : af_fact_text(world, note->moved.owner, note->moved.attribute, arena);
        if (note->kind == AF_NOTE_MOVED)
            return;
    }
}
