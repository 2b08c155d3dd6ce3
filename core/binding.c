/* What the names in an expression stand for. In a request they are looked up; in a definition they
 * are held, since the characters may come and go. */
#include <string.h>

#include "core/cast.h"
#include "core/expression.h"

static bool is_near_role(const char *text, af_speller *speller)
{
    *speller = (af_speller){.word = text};
    af_speller_offer(speller, "self");
    af_speller_offer(speller, "other");
    return *speller->hint;
}

static af_name bind_in_definition(const af_scope *scope, af_takes takes, const char *text,
                                  bool quoted, af_error *error)
{
    af_definition *definition = scope->compiling;
    const char *renamed =
        af_catalog_get(&definition->new_names, af_name_find(&scope->world->names, text));
    text = renamed ? renamed : text;
    af_name name = af_name_keep(&scope->world->names, &definition->held, text);
    if (!scope->cast || af_authored_profile(scope->cast, text) ||
        (takes != AF_TAKES_CHARACTER && af_catalog_get(&definition->groups, name)))
        return name;
    af_speller speller;
    if (!(is_near_role(text, &speller) && !quoted) && takes == AF_TAKES_ANYONE)
        return name;
    af_error_set(error, AF_CODE_NOT_FOUND, "unknown character \"%s\"%s", text,
                 *speller.hint ? speller.hint : "; use self, other or a character of this file");
    return 0;
}

af_name af_bind(const af_scope *scope, af_takes takes, const char *text, bool quoted,
                af_error *error)
{
    af_world *world = scope->world;
    if (!af_name_check("the name", text, true, error)) {
        af_error_descend(error);
        return 0;
    }
    if (takes == AF_TAKES_ACT) {
        const af_act *act =
            af_catalog_require(world, &af_scope_definition(scope)->acts, text, error);
        return act ? act->name : 0;
    }
    if (scope->has_roles && !quoted && af_same_keyword(text, "self"))
        return AF_SELF;
    if (scope->has_roles && !quoted && af_same_keyword(text, "other"))
        return AF_OTHER;
    if (scope->compiling)
        return bind_in_definition(scope, takes, text, quoted, error);
    if (takes == AF_TAKES_ANYONE)
        return af_name_or_stranger(world, text);
    return af_cast_find(world, text, takes == AF_TAKES_CHARACTER ? AF_CHARACTER : AF_GROUP, error);
}

af_probe_call af_probe_call_in(const af_probe_call *call, af_name self, af_name other)
{
    af_probe_call bound = *call;
    for (size_t i = 0; i < AF_ARGUMENTS_MAX; i++)
        if (bound.arguments[i] == AF_SELF || bound.arguments[i] == AF_OTHER)
            bound.arguments[i] = bound.arguments[i] == AF_SELF ? self : other;
    return bound;
}

void af_expression_reads(const af_expression *expression, af_name self, af_name other,
                         af_reads *reads)
{
    if (!expression)
        return;
    af_probe_call call = af_probe_call_in(&expression->call, self, other);
    if (expression->op == AF_OP_OUTPUT) {
        af_expression_reads(expression->body, call.arguments[0], call.arguments[1], reads);
    } else if (expression->op == AF_OP_PROBE) {
        bool has_other = false;
        for (size_t i = 0; i < AF_ARGUMENTS_MAX; i++) {
            reads->self |= call.arguments[i] == AF_SELF;
            has_other |= call.arguments[i] == AF_OTHER;
        }
        reads->other |= has_other;
        reads->apart |= !has_other;
        if (call.arguments[0] && call.arguments[0] < AF_OTHER)
            AF_PUSH(&reads->subjects) = call.arguments[0];
    }
    af_expression_reads(expression->left, self, other, reads);
    af_expression_reads(expression->right, self, other, reads);
}
