/* Which stream looks at which character, and when it must look again. For streams.c. */
#pragma once

#include "core/world.h"

/* What a subscriber was last told. */
typedef struct {
    uint32_t live;
    uint16_t levels[AF_EMOTION_END]; /* In 65,535ths. */
    af_pad mood;
} af_glimpse;

typedef struct af_viewer af_viewer;

/* One stream's interest in one name. */
typedef struct {
    af_viewer *viewer;
    af_name name;
    uint32_t next, previous; /* On the same name. */
    uint32_t place;          /* In the viewer's list. */
    bool queued, sent;
    af_glimpse glimpse;
} af_sight;

struct af_viewer {
    af_stream stream;
    uint64_t id;
    af_map scope; /* The characters and groups that it named. */
    bool whole_world;
    af_name toward;
    float threshold;
    AfDetail detail;
    char *expression; /* A watch's. */
    bool truth;

    af_ids sights;
    af_ids queue; /* Sights to look at, from `queue_start`. */
    size_t queue_start;
    bool starting;        /* The snapshot is not complete. */
    size_t snapshot_left; /* Of the queue. */
    bool held, closed;    /* Held: its owner has yet to resume it. */
    uint64_t last_touch;

    /* Links for the lists of af_streams. */
    af_viewer *next, *prev, *next_whole, *prev_whole, *next_due, *prev_due, *next_ready,
        *prev_ready;
};

typedef struct af_streams {
    af_table sights;
    af_map first_sight; /* By name. */
    af_heap moving;     /* Sights, by world time. */
    af_viewer *all, *whole, *due, *ready;
    uint64_t touches;
    af_arena arena;
} af_streams;

static inline af_sight *af_sight_at(const af_world *world, uint32_t id)
{
    return af_table_at(&world->streams->sights, id);
}

/* Looks at the names and at the members of those that are groups or, with no names, at everyone. */
af_viewer *af_viewer_open(af_world *world, const af_ids *names);
void af_viewer_free(af_world *world, af_viewer *viewer);
bool af_viewer_covers(const af_world *world, const af_viewer *viewer, af_name name);
/* Puts it on the due list or takes it off, as its state asks. */
void af_viewer_review(af_world *world, af_viewer *viewer);
/* The next sight in its queue, or 0. */
uint32_t af_viewer_next(const af_world *world, af_viewer *viewer);

void af_sight_queue(af_world *world, uint32_t id);
void af_sight_remove(af_world *world, uint32_t id);
