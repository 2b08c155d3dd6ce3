/* The inside of a stream, for the files of this folder. An observer is one open stream, and an
 * interest is one observer's attention to one name. Interests are indexed by name, so a change
 * finds the streams that care without a search.
 *
 * An observer has at most one interest in a name, and the interest holds that name. An interest
 * is in its observer's queue exactly when `queued` is set. An observer is on the `due` list
 * exactly when it has work that it may do now. */
#pragma once

#include "core/read/state.h"
#include "core/streams/outbox.h"

enum { AF_STREAM_OUTPUTS_MAX = 4, AF_READINGS = 5 };

/* What a subscriber was last told. */
typedef struct {
    uint32_t live;
    uint16_t levels[AF_EMOTION_END]; /* In 65,535ths. */
    af_pad mood;
    uint32_t states; /* A signature of all that counts at any change, such as its condition. */
    int16_t readings[AF_READINGS];           /* Of its relationship with `toward`, in 32,767ths. */
    float values[1 + AF_STREAM_OUTPUTS_MAX]; /* The opinion, then the outputs. */
} af_sample;

/* What a subscriber was last told of one character toward one name. */
typedef struct {
    af_name toward;
    int64_t due_ms; /* Of its next try, if nothing touches it. */
    af_sample sample;
} af_pair;

/* For a watch whose `other` is anyone: the names that it is true for, or each with its word if that
 * is not a stranger's; and those that it has yet to try. Both hold their names. */
typedef struct {
    af_map holds, untried;
    bool try_all;
    int64_t tried_all_ms;
    uint32_t usual; /* The word for a stranger. */

    /* For a subscription, `holds` has each name's place in `pairs`, from 1. */
    AF_ARRAY(af_pair) pairs;
    af_ids restless;      /* Those of them that every look tries. */
    int64_t pairs_due_ms; /* None is due earlier. */
    af_sample stranger;
    uint64_t shared; /* A signature of what they all rest on. */
} af_others;

typedef struct af_observer af_observer;

/* One stream's interest in one name. */
typedef struct {
    af_observer *observer;
    af_name name;
    uint32_t next, previous; /* On the same name. */
    uint32_t place;          /* In the observer's list. */
    bool of_group;
    bool queued;
    bool moved;       /* Its own state may have changed, and not only the context's. */
    bool sent;        /* The subscriber has been told of it. */
    uint32_t verdict; /* What a watch last sent of it: a truth, or one of its `words`. */
    int64_t due_ms;   /* As in the schedule. */
    af_others *others;
    af_sample sample;
} af_interest;

struct af_observer {
    af_stream stream;
    uint64_t id;
    /* Characters and groups: those that it tells of, and those that its expressions also read. */
    af_map scope, context;
    af_map toward_each; /* The names and groups that pairs are kept to, if any. It holds them. */
    af_state_options options;
    float threshold; /* For a watch, its hysteresis. */
    bool whole_world;
    af_arena texts;

    const char *expression; /* A watch's. */
    bool per_character;     /* It has a `self`. */
    bool any_other;         /* It has an `other` that is not given. */
    bool ignores_other;     /* Some probe in it, such as a mood, is the same for every `other`. */
    bool reads_fate;        /* As `unlisted_fate` of af_dependencies. */
    uint32_t verdict;       /* As an interest's, without `self`; with it, whether any had one. */
    af_names *words;        /* If the expression gives a word: those that were last sent. */

    bool overhears; /* Then its scope holds its names, and `toward` is what the news is about. */
    bool records, is_feed;
    const char *about; /* A feed's; may be empty. */
    int64_t window_wall_ms;
    unsigned shown, tried; /* In this window. */
    uint64_t skipped;
    /* Events of the batch in hand that concern `about` without naming it. */
    AF_ARRAY(const AfEvent *) touching;

    af_ids interests;
    af_ids queue; /* Interests to look at, from `queue_start`. */
    size_t queue_start;
    size_t initial_left; /* How many in the queue are part of the initial state. */
    bool starting;       /* It has yet to send the initial state. */
    bool stale;          /* Something in the context has changed. */
    bool suspended;      /* It has posted, and its owner has yet to resume it. */
    bool closed;
    unsigned reconsidered; /* How many names were reconsidered since its last look. */
    uint64_t last_touch;

    /* Links for the lists of af_streams. */
    af_observer *next, *prev, *next_whole, *prev_whole, *next_due, *prev_due, *next_ready,
        *prev_ready, *next_overhearer, *prev_overhearer;
};

typedef struct af_streams {
    af_table interests;
    af_map first_interest; /* By name. */
    af_heap schedule;      /* Interests, by the world time of their next look. */
    af_observer *all, *whole, *due, *ready, *overhearers;
    size_t recorders, group_interests;
    uint64_t touches;
    af_arena arena;
} af_streams;

static inline af_interest *af_interest_at(const af_world *world, uint32_t id)
{
    return af_table_at(&world->streams->interests, id);
}

/* Reads `who` into world->job.targets. */
bool af_observer_read_scope(af_world *world, char *const *who, size_t count, af_error *error);
/* Looks at world->job.targets, or at everyone, and at the context. May pause: see af_afford. */
af_observer *af_observer_open(af_world *world, uint64_t id, bool whole_world, const af_ids *context,
                              af_error *error);
void af_observer_free(af_world *world, af_observer *observer);
/* Whether a character is in the set, by its own name or by that of one of its groups. */
bool af_set_covers(const af_world *world, const af_map *set, af_name name);
bool af_observer_covers(const af_world *world, const af_observer *observer, af_name name);
/* Puts it on the due list or takes it off, according to whether it has work. */
void af_observer_update_due(af_world *world, af_observer *observer);
/* Takes the next interest to look at, and pays for it. Gives 0 at the end of the queue or of the
 * initial state, or to pause. */
uint32_t af_observer_next(af_world *world, af_observer *observer);
/* True if this turn has completed the initial state. */
bool af_observer_end_turn(af_world *world, af_observer *observer);
void af_observer_post(af_world *world, af_observer *observer, AfReply *reply);

void af_interest_add(af_world *world, af_observer *observer, af_name name);
void af_interest_queue(af_world *world, uint32_t id);
void af_interest_set_due(af_world *world, uint32_t id, int64_t due_ms);
void af_interest_drop_others(af_world *world, af_interest *interest);
void af_interest_remove(af_world *world, uint32_t id);

/* Puts a name in a set that holds its names or, with a value of 0, takes it out. */
void af_others_set(af_world *world, af_map *set, af_name name, uint32_t value);
