/* The coefficients that turn emotions and mood into cues for an animator. */
#pragma once

#include "core/model/model.h"

/* In the order of the schema's Cues. Look has the first nine, and Bearing the last five. */
enum { AF_CUES = 13, AF_LOOK_CUES = 9, AF_BEARING_CUES = 5 };

typedef struct {
    float looks[AF_EMOTION_END][AF_LOOK_CUES];
    af_pad bearing[AF_BEARING_CUES];
    float opinion_approach;
} af_cue_tables;
