/* Lets a chronicler (core/past/chronicle/chronicle.h) follow a replay. It is told before and after
 * each thing that may change someone, and before the clock moves. It changes no outcome. */
#pragma once

#include "core/world/types/state.h"

/* It has one of these. An event may have tellings within it. */
typedef struct {
    const AfEvent *event;
    const AfEvent *remote; /* An amend from another world. */
    const AfApply *apply;
    const AfTransfer *transfer;
    const af_timer *timer;
    const af_telling *telling;
} af_occasion;

typedef struct af_follower {
    void (*begin)(struct af_follower *follower, const af_occasion *occasion);
    void (*end)(struct af_follower *follower, bool happened);
    void (*pass_time)(struct af_follower *follower, int64_t until_ms);
} af_follower;

/* AF_FOLLOW_BEGIN(world, .event = event); */
#define AF_FOLLOW_BEGIN(world, ...)                                                                \
    ((world)->follower ? (world)->follower->begin((world)->follower, &(af_occasion){__VA_ARGS__})  \
                       : (void)0)

static inline void af_follow_end(const af_world *world, bool happened)
{
    if (world->follower)
        world->follower->end(world->follower, happened);
}

static inline void af_follow_time(const af_world *world, int64_t until_ms)
{
    if (world->follower)
        world->follower->pass_time(world->follower, until_ms);
}
