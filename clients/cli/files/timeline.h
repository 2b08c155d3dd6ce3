/* What a trace has seen, or a history holds, kept to be drawn. */
#pragma once

#include <stdio.h>

#include "affect/v1/query.pb-c.h"
#include "proto/forms/tree.h"

enum {
    AF_TIMELINE_CAST_MAX = 16,
    AF_TIMELINE_SAMPLES_MAX = 5000,
    AF_TIMELINE_STEPS_MAX = 40,
    AF_EMOTION_COUNT = AF_EMOTION_JEALOUSY + 1,
    AF_SEEMS_DEAD = AF_DEMEANOUR_FURIOUS + 1,
};

typedef struct {
    uint64_t time_ms;
    bool after_gap; /* The character was not in the sample before. */
    int demeanour;  /* An AfDemeanour, or AF_SEEMS_DEAD. */
    float axes[3], levels[AF_EMOTION_COUNT], opinion;
} af_track_point;

typedef struct {
    const char *name;
    const char *opinion_of; /* NULL if the moments have no opinion. */
    size_t last_sample;
    AF_ARRAY(af_track_point) moments;
} af_track;

typedef struct {
    uint64_t time_ms;
    const char *text;
} af_mark;

/* All zeroes is an empty one. */
typedef struct {
    af_arena arena;
    uint64_t since_ms;
    bool has_clock_times; /* Times are written as 0:01:30, and not as 1m 30s. */
    size_t samples;
    AF_ARRAY(af_track) tracks;
    AF_ARRAY(af_mark) marks;
    size_t unmarked; /* Steps past the limit. */
} af_timeline;

/* False if that makes too many characters. */
bool af_timeline_sample(af_timeline *timeline, const AfListing *sample);
void af_timeline_mark(af_timeline *timeline, uint64_t time_ms, const af_node *step);
void af_timeline_free(af_timeline *timeline);

/* Writes it as SVG. */
void af_timeline_draw(FILE *out, const af_timeline *timeline, const char *title, uint64_t until_ms);
