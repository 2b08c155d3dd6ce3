#include "core/deeds.h"

#include "core/appraisal.h"
#include "core/cast.h"
#include "core/events.h"
#include "core/groups.h"

typedef struct {
    af_world *world;
    const af_act *act;
    af_cause cause;
    double intensity;
    af_name sole_target;
} scene;

static void perceive(const scene *s, af_name name, unsigned roles)
{
    if (!af_character_find(s->world, name))
        return;
    af_self self = af_self_open(s->world, name);
    af_name actor = s->cause.by;
    af_appraisal appraisal = {.cause = s->cause};
    appraisal.toward = name == actor ? s->sole_target : actor;
    appraisal.other = roles == AF_BIT(AF_TARGET) ? actor : s->sole_target;
    AF_EACH_BIT (role, roles) {
        const af_tags *own = af_profile_reaction(self.profile, s->act->name, actor, role);
        af_appraisal_add_tags(&appraisal, own ? own : &s->act->roles.tags[role], self.profile,
                              s->intensity);
    }
    af_appraise(&self, &appraisal);
}

static bool check_targets(af_world *world, const AfDeed *deed, af_error *error)
{
    for (size_t i = 0; i < deed->n_to; i++) {
        af_name name = af_name_find(&world->names, deed->to[i]);
        if (!af_name_check("to", deed->to[i], true, error) ||
            !af_afford_characters(world, af_is_group(world, name) ? af_group_size(world, name) : 1))
            return false;
    }
    return true;
}

bool af_deed(af_world *world, const AfDeed *deed, af_error *error)
{
    scene s = {.world = world};
    if (!(s.act = af_catalog_require(world, &world->definition->acts, deed->act, error)))
        return af_within(error, "act");
    if (!af_check_member(world, world->definition, "by", deed->by, error) ||
        !af_name_check("id", deed->id, false, error) ||
        !af_name_check("cause", deed->cause, false, error) ||
        !af_read_intensity(deed->has_intensity_case, deed->intensity, &s.intensity, error) ||
        !check_targets(world, deed, error) ||
        !af_cast_gather(world, "seen_by", deed->seen_by, deed->n_seen_by, AF_MEMBER,
                        &world->witnesses, error))
        return false;
    af_ids held = {0}, *targets = &world->targets;
    const char *cause = *deed->cause ? deed->cause : deed->id;
    s.cause = (af_cause){*cause ? af_name_keep(&world->names, &held, cause) : s.act->name,
                         af_name_keep(&world->names, &held, deed->by), !*cause};
    targets->count = 0;
    for (size_t i = 0; i < deed->n_to; i++) {
        af_name name = af_name_keep(&world->names, &held, deed->to[i]);
        for (size_t at = 0; af_is_group(world, name) && at < af_group_size(world, name); at++)
            if (af_group_member(world, name, at) != s.cause.by)
                AF_PUSH(targets) = af_group_member(world, name, at);
        if (!af_is_group(world, name))
            AF_PUSH(targets) = name;
    }
    af_ids_dedupe(targets);
    s.sole_target = targets->count == 1 ? targets->items[0] : 0;
    af_map involved = {0};
    AF_EACH (target, targets) {
        af_map_set(&involved, *target, 1);
        perceive(&s, *target, AF_BIT(AF_TARGET) | (*target == s.cause.by ? AF_BIT(AF_ACTOR) : 0));
    }
    if (!af_map_set(&involved, s.cause.by, 1))
        perceive(&s, s.cause.by, AF_BIT(AF_ACTOR));
    AF_EACH (witness, &world->witnesses)
        if (!af_map_get(&involved, *witness))
            perceive(&s, *witness, AF_BIT(AF_WITNESS));
    af_map_free(&involved);
    af_names_release(&world->names, &held);
    return true;
}
