#include "core/commands/compile/resolve.h"

#include "core/commands/compile/profile_compiler.h"

static bool adds_only_traits(const AfProfile *own)
{
    AfProfile rest = *own;
    rest.archetype = NULL;
    rest.personality = NULL;
    rest.has_count_case = 0;
    rest.has_vary_case = 0;
    return af_profile__get_packed_size(&rest) == 0;
}

bool af_resolve(af_world *world, const af_definition *definition, const AfProfile *own, bool strict,
                af_resolved *resolved, af_error *error)
{
    *resolved = (af_resolved){0};
    if (*own->extends)
        return af_fail_at(error, "extends", AF_CODE_INVALID,
                          "a character names its parent with `archetype`");
    const af_archetype *parent =
        *own->archetype
            ? af_catalog_require(&world->names, &definition->archetypes, own->archetype, error)
            : &definition->plain;
    if (!parent)
        return af_within(error, "archetype");
    if (!af_check_traits(own, error))
        return false;
    af_traits_read(&resolved->traits, parent->merged->personality, error);
    af_traits_read(&resolved->traits, own->personality, error);
    const AfProfile *varied = own->has_vary_case ? own : parent->merged;
    resolved->vary = varied->has_vary_case ? varied->vary : 0;
    resolved->archetype = parent->name;
    if (adds_only_traits(own)) {
        resolved->profile = parent->profile;
        resolved->profile->holders++;
        return true;
    }
    af_arena arena = {0};
    resolved->profile =
        af_profile_compile(world, definition, af_inherit(&arena, parent, own), strict, error);
    af_arena_free(&arena);
    return resolved->profile;
}

uint32_t af_overrides_make(af_world *world, const AfProfile *own, bool strict, af_error *error)
{
    af_resolved resolved;
    if (!af_resolve(world, world->definition, own, strict, &resolved, error))
        return 0;
    uint32_t id = af_overrides_intern(world, own);
    af_overrides *overrides = af_overrides_at(world, id);
    if (overrides->resolved.profile)
        af_profile_release(&world->names, resolved.profile);
    else
        overrides->resolved = resolved;
    return id;
}
