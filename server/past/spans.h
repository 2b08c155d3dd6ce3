/* Answers the requests that are about a span of a world's history: History and Playback. Each is
 * the `work` of a look, and frames its reply. */
#pragma once

#include "server/past/look.h"

bool af_span_chronicle(af_look *look);
bool af_span_play_back(af_look *look);
