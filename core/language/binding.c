#include "core/language/binding.h"

#include <assert.h>

#include "core/language/expression.h"
#include "core/language/substitute.h"
#include "core/world/cast.h"
#include "core/world/groups.h"

static bool is_near_role(const char *text, af_speller *speller)
{
    *speller = (af_speller){.word = text};
    af_speller_offer(speller, "self");
    af_speller_offer(speller, "other");
    return *speller->hint;
}

/* Whether the present definition already names someone who is missing, as after an erase or in an
 * instance without its cast. The next definition is not refused for that. */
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

/* For a word that is right, though the world may not have met it yet. */
static af_name bind_known(const af_scope *scope, const char *text)
{
    return scope->compiling ? af_name_keep(&scope->world->names, &scope->compiling->held, text)
                            : af_name_or_stranger(scope->world, text);
}

/* A stored definition is not checked again. */
static af_name bind_value(const af_scope *scope, const char *text, af_error *error)
{
    af_names *names = &scope->world->names;
    const af_definition *definition = af_scope_definition(scope);
    af_name name = af_name_find(names, text);
    if (af_catalog_get(&definition->values, name) || af_catalog_get(&definition->weighed, name))
        return name;
    if ((scope->compiling && !scope->cast) || af_is_standard_value(text))
        return bind_known(scope, text);
    af_speller speller = {.word = text};
    af_catalog_offer(names, &definition->values, &speller);
    af_catalog_offer(names, &definition->weighed, &speller);
    for (const char *const *known = af_standard_values(); *known; known++)
        af_speller_offer(&speller, *known);
    af_error_set(error, AF_CODE_NOT_FOUND, "unknown value \"%s\"%s", text,
                 *speller.hint ? speller.hint : "; no act or profile of this world names it");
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
        return af_definition_act(&world->names, af_scope_definition(scope), text, error)
                   ? bind_known(scope, text)
                   : 0;
    if (takes == AF_TAKES_GROUP) {
        const af_group *group =
            af_catalog_require(&world->names, &af_scope_definition(scope)->groups, text, error);
        return group ? group->name : 0;
    }
    if (takes == AF_TAKES_VALUE)
        return bind_value(scope, text, error);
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

af_fact_key af_fact_key_in(const af_world *world, const af_expression *fact, af_name self,
                           af_name other)
{
    assert(fact->op == AF_OP_FACT);
    af_name owner = af_probe_call_in(&fact->call, self, other).arguments[0];
    return owner ? af_fact_of(world, owner, fact->value.word)
                 : af_fact_find(world, world->definition, fact->value.word);
}

af_fact_status af_scope_fact_status(const af_scope *scope, af_fact_key key)
{
    af_fact_status status = af_fact_status_of(scope->world, key, scope->believer);
    for (size_t i = 0; i < scope->supposed_count && !status.final; i++)
        if (af_fact_same(scope->supposed[i].key, key))
            return scope->supposed[i].status;
    return status;
}
