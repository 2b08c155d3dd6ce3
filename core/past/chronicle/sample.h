/* How a character is at one instant, as a plain value that is cheap to keep and to compare. */
#pragma once

#include "affect/v1/past.pb-c.h"
#include "core/world/world.h"

typedef struct {
    int64_t time_ms;
    bool is_taken, has_opinion;
    float opinion;
    af_pad mood;
    AfDemeanour demeanour;
    bool is_dead;
    uint8_t count, emotions[AF_EMOTION_END]; /* The strongest first. */
    float intensities[AF_EMOTION_END];
} af_sample;

/* It is not taken unless `who` is a character, and has no opinion if `toward` is empty. */
af_sample af_sample_of(af_world *world, af_name who, const char *toward, af_arena *scratch);
bool af_samples_differ(const af_sample *a, const af_sample *b);
/* NULL if it was not taken. */
AfSample *af_sample_message(const af_sample *sample, const char *toward, af_arena *arena);
