/* Finds the world that a request is for, checks that its sender may use that world, and hands the
 * call to its host. Requests reach a world in the order in which they are routed. */
#pragma once

#include "server/turns/turn.h"

/* False if the call must first wait for its inquiries. The caller then routes it again once they
 * are answered, and routes no later request of the same client until then. */
bool af_route_call(af_turns *turns, af_call *call) __attribute__((warn_unused_result));
