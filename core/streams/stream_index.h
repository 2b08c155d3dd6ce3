/* Which stream looks at which character, and when it must look again. For the files of streams. */
#pragma once

#include "core/read/state.h"
#include "core/streams/outbox.h"

enum { AF_STREAM_OUTPUTS_MAX = 4 };

/* What a subscriber was last told. */
typedef struct {
    uint32_t live;
    uint16_t levels[AF_EMOTION_END]; /* In 65,535ths. */
    af_pad mood;
    uint32_t states; /* Its condition, temper, grudge and levels of anger. */
    float values[1 + AF_STREAM_OUTPUTS_MAX]; /* The opinion, then the outputs. */
} af_glimpse;

/* For a watch toward anyone: the names that it is true for, and those to try. Both hold them. */
typedef struct {
    af_map holds, untried;
    bool try_all;
    int64_t tried_all_ms;
} af_others;

typedef struct af_viewer af_viewer;

/* One stream's interest in one name. */
typedef struct {
    af_viewer *viewer;
    af_name name;
    uint32_t next, previous; /* On the same name. */
    uint32_t place;          /* In the viewer's list. */
    bool of_group;
    bool queued;
    bool moved; /* Its own state may have, and not only the context's. */
    bool sent;  /* For a watch: it was true. */
    af_glimpse glimpse;
    af_others *others;
} af_sight;

struct af_viewer {
    af_stream stream;
    uint64_t id;
    /* Characters and groups: those that it tells of, and those that its expressions also read. */
    af_map scope, context;
    bool whole_world;
    af_lens lens;
    float threshold; /* A watch's hysteresis. */
    af_arena own;    /* For the texts. */

    const char *expression; /* A watch's. */
    bool each, anyone;      /* It has a `self`; and an `other` that is not given. */
    bool apart;             /* It also reads what is the same for every `other`, such as a mood. */
    bool truth;

    bool records, is_feed;
    const char *about; /* A feed's; may be empty. */
    int64_t window_wall_ms;
    unsigned shown, tried; /* In this window. */
    uint64_t skipped;

    af_ids sights;
    af_ids queue; /* Sights to look at, from `queue_start`. */
    size_t queue_start;
    bool starting;        /* The snapshot is not complete. */
    size_t snapshot_left; /* Of the queue. */
    bool stale;           /* The context has moved. */
    bool held, closed;    /* Held: its owner has yet to resume it. */
    uint64_t last_touch;
    unsigned reconsidered; /* Names, since it last looked at anyone. */

    /* Links for the lists of af_streams. */
    af_viewer *next, *prev, *next_whole, *prev_whole, *next_due, *prev_due, *next_ready,
        *prev_ready;
};

typedef struct af_streams {
    af_table sights;
    af_map first_sight; /* By name. */
    af_heap moving;     /* Sights, by world time. */
    af_viewer *all, *whole, *due, *ready;
    size_t recorders, group_sights;
    uint64_t touches;
    af_arena arena;
} af_streams;

static inline af_sight *af_sight_at(const af_world *world, uint32_t id)
{
    return af_table_at(&world->streams->sights, id);
}

/* Reads `who` into world->job.targets. */
bool af_viewer_read_scope(af_world *world, char *const *who, size_t count, af_error *error);
/* Looks at world->job.targets, or at everyone, and at the context. May pause: see af_afford. */
af_viewer *af_viewer_open(af_world *world, uint64_t id, bool whole_world, const af_ids *context,
                          af_error *error);
void af_viewer_free(af_world *world, af_viewer *viewer);
/* Whether a character is in the set, by its own name or by that of one of its groups. */
bool af_set_covers(const af_world *world, const af_map *set, af_name name);
bool af_viewer_covers(const af_world *world, const af_viewer *viewer, af_name name);
/* Puts it on the due list or takes it off, as its state asks. */
void af_viewer_review(af_world *world, af_viewer *viewer);
/* The next sight to look at, paid for; 0 at the end of the queue or the snapshot, or to pause. */
uint32_t af_viewer_next(af_world *world, af_viewer *viewer);
/* Ends a turn of looking. True if that has completed the snapshot. */
bool af_viewer_rest(af_world *world, af_viewer *viewer);
void af_viewer_post(af_world *world, af_viewer *viewer, AfReply *reply);

void af_sight_add(af_world *world, af_viewer *viewer, af_name name);
void af_sight_queue(af_world *world, uint32_t id);
void af_sight_remove(af_world *world, uint32_t id);

/* Adds a name to one of the sets of af_others, or takes it out. */
void af_others_set(af_world *world, af_map *set, af_name name, bool is_in);
