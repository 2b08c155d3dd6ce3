/* The tool by which a language model turns a line of talk into a deed, and the check of its answer.
 * A player's words steer that model, so it may choose nothing but a spoken act and an intensity. */
#pragma once

#include "core/world/world.h"

/* Each gives NULL on an error or a pause. */
AfSpeechTool *af_speech_tool(af_world *world, af_arena *arena, af_error *error);
AfDeed *af_speech_deed(af_world *world, const AfSpeech *speech, af_arena *arena, af_error *error);
