/* What the names in an expression stand for. In a request they are looked up; in a definition they
 * are held, since the characters may come and go. */
#include <stdio.h>
#include <string.h>

#include "core/language/expression.h"
#include "core/world/cast.h"
#include "core/world/groups.h"

static bool is_near_role(const char *text, af_speller *speller)
{
    *speller = (af_speller){.word = text};
    af_speller_offer(speller, "self");
    af_speller_offer(speller, "other");
    return *speller->hint;
}

/* As after an erase, or in an instance without its cast. That is no slip of the next definition. */
static bool is_missed_already(const af_world *world, af_name name)
{
    const af_character *character = af_character_find(world, name);
    return af_name_is(&world->names, name, AF_ERASED) ||
           (af_map_get(&world->definition->needed, name) && !af_is_group(world, name) &&
            (!character || character->spawned));
}

static af_name bind_in_definition(const af_scope *scope, af_takes takes, const char *text,
                                  bool quoted, af_error *error)
{
    af_definition *definition = scope->compiling;
    af_name name = af_name_keep(&scope->world->names, &definition->held, text);
    if (takes != AF_TAKES_ANYONE)
        af_map_set(&definition->needed, name, 1);
    if (!scope->cast || af_authored_profile(scope->cast, text, scope->arena) ||
        is_missed_already(scope->world, name) ||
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
    if (takes == AF_TAKES_ACT)
        return af_definition_act(world, af_scope_definition(scope), text, error);
    if (takes == AF_TAKES_CONCEPT || takes == AF_TAKES_DECISION) {
        const af_definition *definition = af_scope_definition(scope);
        const af_catalog *catalog =
            takes == AF_TAKES_CONCEPT ? &definition->concepts.catalog : &definition->decisions;
        af_name name = af_name_find(&world->names, text);
        bool is_own = takes == AF_TAKES_CONCEPT && af_catalog_get(&definition->own_concepts, name);
        return is_own || af_catalog_require(&world->names, catalog, text, error) ? name : 0;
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

af_name af_role_of(const char *fact)
{
    const char *ending = strrchr(fact, '.');
    size_t length = ending ? (size_t)(ending - fact) : 0;
    return length == 4 && strncasecmp(fact, "self", length) == 0    ? AF_SELF
           : length == 5 && strncasecmp(fact, "other", length) == 0 ? AF_OTHER
                                                                    : 0;
}

af_fact_key af_fact_meant(const af_world *world, const af_expression *fact, af_name self,
                          af_name other)
{
    af_name owner = af_probe_call_in(&fact->call, self, other).arguments[0];
    return owner ? af_fact_of(world, owner, fact->value.word)
                 : af_fact_find(world, world->definition, fact->value.word);
}

af_stand af_scope_stand(const af_scope *scope, af_fact_key key)
{
    af_stand stand = af_fact_stand(scope->world, key, scope->believer);
    for (size_t i = 0; i < scope->supposed_count && !stand.final; i++)
        if (af_fact_same(scope->supposed[i].key, key))
            return scope->supposed[i].stand;
    return stand;
}

/* A stream looks at a fact by its whole name, or at the character whose own it is. */
static void note_fact(af_world *world, af_name owner, const char *text, af_reads *reads)
{
    reads->self |= owner == AF_SELF;
    reads->other |= owner == AF_OTHER;
    char whole[AF_NAME_BYTES_MAX + 1];
    if (owner < AF_OTHER &&
        snprintf(whole, sizeof whole, "%s%s", af_text(world, owner), text) < (int)sizeof whole)
        AF_PUSH(&reads->subjects) = af_name_keep(&world->names, &reads->held, whole);
}

void af_reads_free(af_world *world, af_reads *reads)
{
    af_names_release(&world->names, &reads->held);
    free(reads->subjects.items);
}

void af_expression_reads(af_world *world, const af_expression *expression, af_name self,
                         af_name other, af_reads *reads)
{
    if (!expression)
        return;
    af_probe_call call = af_probe_call_in(&expression->call, self, other);
    if (expression->op == AF_OP_OUTPUT) {
        af_expression_reads(world, expression->body, call.arguments[0], call.arguments[1], reads);
    } else if (expression->op == AF_OP_FACT) {
        note_fact(world, call.arguments[0], expression->value.word, reads);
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
    af_expression_reads(world, expression->left, self, other, reads);
    af_expression_reads(world, expression->right, self, other, reads);
}
