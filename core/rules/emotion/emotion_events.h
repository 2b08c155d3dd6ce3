/* The events that act on feelings and moods directly, with no deed and no memory. Each checks
 * all of its fields before it changes anyone, so a refused one changes nothing. */
#pragma once

#include "core/world/world.h"

bool af_tag_event(af_world *world, const AfTagged *event, af_error *error);
bool af_appraise_event(af_world *world, const AfAppraise *event, af_error *error);
bool af_confirm_event(af_world *world, const AfOutcome *event, af_error *error);
bool af_disconfirm_event(af_world *world, const AfOutcome *event, af_error *error);
bool af_feel_event(af_world *world, const AfFeel *event, af_error *error);
bool af_mood_event(af_world *world, const AfSetMood *event, af_error *error);
bool af_sense_event(af_world *world, const AfSense *event, af_error *error);
bool af_reset_event(af_world *world, const AfReset *event, af_error *error);
