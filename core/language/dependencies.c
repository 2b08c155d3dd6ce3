#include "core/language/dependencies.h"

#include <stdio.h>

/* A stream looks at a fact by its whole name, or at the character whose own it is. */
static void note_fact(af_world *world, af_name owner, const char *text,
                      af_dependencies *dependencies)
{
    dependencies->self |= owner == AF_SELF;
    dependencies->other |= owner == AF_OTHER;
    char whole[AF_NAME_BYTES_MAX + 1];
    if (owner < AF_OTHER &&
        snprintf(whole, sizeof whole, "%s%s", af_text(world, owner), text) < (int)sizeof whole)
        AF_PUSH(&dependencies->subjects) = af_name_keep(&world->names, &dependencies->held, whole);
}

void af_dependencies_free(af_world *world, af_dependencies *dependencies)
{
    af_names_release(&world->names, &dependencies->held);
    free(dependencies->subjects.items);
}

void af_dependencies_add(af_world *world, const af_expression *expression, af_name self,
                         af_name other, af_dependencies *dependencies)
{
    if (!expression)
        return;
    af_probe_call call = af_probe_call_in(&expression->call, self, other);
    if (expression->op == AF_OP_OUTPUT) {
        af_dependencies_add(world, expression->body, call.arguments[0], call.arguments[1],
                            dependencies);
    } else if (expression->op == AF_OP_FACT) {
        note_fact(world, call.arguments[0], expression->value.word, dependencies);
    } else if (expression->op == AF_OP_PROBE) {
        bool has_other = false;
        for (size_t i = 0; i < AF_ARGUMENTS_MAX; i++) {
            dependencies->self |= call.arguments[i] == AF_SELF;
            has_other |= call.arguments[i] == AF_OTHER;
        }
        dependencies->other |= has_other;
        dependencies->unlisted_fate |=
            (call.arguments[0] == AF_OTHER || call.arguments[0] == AF_STRANGER) &&
            call.probe->takes[0] == AF_TAKES_ANYONE;
        dependencies->ignores_other |= !has_other;
        if (call.arguments[0] && call.arguments[0] < AF_OTHER)
            AF_PUSH(&dependencies->subjects) = call.arguments[0];
    }
    af_dependencies_add(world, expression->left, self, other, dependencies);
    af_dependencies_add(world, expression->right, self, other, dependencies);
}
