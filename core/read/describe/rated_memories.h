/* The memories that go with hedged ratings: the weightiest first, each by the name of its act. */
#pragma once

#include "core/read/describe/speech.h"

void af_say_rated_memories(af_speech *speech);
