/* The part of a description in which a character tells of the memories that matter most to it. */
#pragma once

#include "core/read/speech.h"

void af_say_memories(af_speech *speech);
