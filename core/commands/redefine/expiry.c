#include "core/commands/redefine/expiry.h"

#include "core/world/world.h"

bool af_expiry_is_hastened(const af_world *world, const af_definition *next)
{
    const af_header *header = &world->header;
    return next->saved && next->expires_ms && next->expires_ms != world->definition->expires_ms &&
           (!header->expires_ms || header->now_ms + next->expires_ms < header->expires_ms);
}

bool af_expiry_check_sender(const af_world *world, const af_definition *next, af_error *error)
{
    if (af_header_lets_drop(&world->header, world->job.sender))
        return true;
    bool starts_clock =
        next->saved && next->expires_ms && world->definition->manual && !next->manual;
    return !(starts_clock || af_expiry_is_hastened(world, next)) ||
           af_fail_at(error, "expires", AF_CODE_DENIED,
                      "this would have a saved world deleted, which needs the role admin, and the "
                      "token's is %s",
                      AF_WORD(role, world->job.sender));
}

void af_expiry_set(af_world *world, const af_definition *old, bool is_new_instance)
{
    af_header *header = &world->header;
    int64_t expires_ms = world->definition->expires_ms;
    if (expires_ms == old->expires_ms)
        return;
    header->expires_ms = expires_ms ? header->now_ms + expires_ms : 0;
    header->overdue = false;
    if (is_new_instance || !expires_ms)
        header->maker = expires_ms ? world->job.sender : AF_ROLE_UNSPECIFIED;
}
