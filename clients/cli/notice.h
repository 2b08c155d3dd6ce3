/* Where in a step a notice belongs. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "proto/forms/steps.h"

/* As af_blame_step does for a refusal. */
void af_blame_notice(const af_node *step, const AfNotice *notice, af_mistake *mistake);
