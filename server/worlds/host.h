/* A host looks after one world: it keeps that world's calls in order, and knows when it is due a
 * turn. While a host is away, its world belongs to another thread or is being fetched, and the loop
 * reads only the summary. A host is due only while it is available. */
#pragma once

#include <uthash.h>
#include <uv.h>

#include "server/net/connection.h"
#include "server/worlds/placement.h"
#include "storage/base/replay.h"
#include "storage/history/timeline.h"

typedef struct af_hosts af_hosts;

/* The courier uses the numbers below this for marks of its own. */
enum { AF_INCARNATION_MIN = 2 };
/* Nothing that concerns the whole daemon waits for a job that has run longer. */
enum { AF_LONG_JOB_MS = 1000 };

/* A node's ownership of a world, and how far that world's snapshot has got. */
typedef struct {
    uint64_t epoch; /* 0 while there is none. */
    uint64_t pieces, first_piece;
    size_t whole_bytes, changed_bytes;
    bool is_whole;
    uint64_t loaded_ns; /* When it came from another node, by uv_hrtime; else 0. */
} af_claim;

/* A move that has ended in an unsaved world, until its departure is marked so. */
typedef struct {
    uint64_t number, visited;
} af_landing;

/* A run of one world's journalled commands. */
typedef struct {
    uint64_t batch;  /* That holds the first; 0 if there is none. */
    uint64_t offset; /* How many bytes all worlds had journalled before that one. */
    uint64_t bytes, spent_ns;
    int64_t since_wall_ms; /* Of the first command that state.db lacks, or 0. */
} af_tail;

/* How far a world's snapshots have got. It is all zeroes for a world that is not saved. */
typedef struct {
    af_tail tail, taken; /* The commands since the latest snapshot began, and those in that one. */
    uint64_t position;   /* The world's when the latest began, */
    uint64_t stored_position; /* and in the one that state.db holds. */
    bool is_open;             /* The latest is not committed yet. */
    bool is_in_round;
    bool skips_state; /* A node has left its own copy for later: that only feeds the SQL views. */
    int64_t noted_lag_ms; /* The since_wall_ms that the views have been told. */

    /* For the next snapshot: see durable/pacing.h. */
    int64_t changed_wall_ms, command_wall_ms, measured_wall_ms;
    int64_t lead_ms; /* The replay time that it could have gathered while the last was written. */
    bool has_erased, takes_erase; /* In a cluster, since the last snapshot began; and before it. */
    int64_t held_ms;              /* How long its commands have waited for the open one. */
    uint64_t estimate;
    bool is_due, is_pressed;
    bool is_held;   /* Its clients' commands wait for a snapshot. */
    uint64_t asked; /* The number of the first call that waits for it to begin, or 0. */
    bool must_reach_state;

    /* Both are positions, or 0. Its old bytes are to be purged up to `purge_position`. Until a
     * snapshot reaches `carried_position`, the files may hold names that travellers carried to or
     * from other worlds. */
    uint64_t purge_position, carried_position;
} af_saving;

/* How a saved world's history stands. */
typedef struct {
    af_extent extent; /* As the archive has last told. */
    uint64_t spent_ns,
        written_bytes;    /* Since its last base: replay time, and what it has stored. */
    uint64_t measured_ns; /* `spent_ns` when a base was last considered. */
    int64_t next_wall_ms; /* Until then, no base counts as needed. */
    int64_t lost_wall_ms; /* When all of it was last deleted for lack of room, or 0. */
} af_host_past;

struct af_host {
    af_hosts *hosts;
    char *name;
    af_world *world; /* Undefined until an Apply succeeds, and again after a drop. */
    af_summary summary;
    uint64_t id;    /* In the journal and the state; 0 if it is not saved. */
    uint32_t slot;  /* In af_hosts. */
    af_call *calls; /* The first is running while the world is away, except a fork or a shift. */
    bool away;
    bool has_expired;  /* It expired while it was served, so it gets no reprieve. */
    bool closing;      /* It is sending its visitors home, before it ends. */
    bool discards;     /* It is closing for a drop that discards the copies' reports. */
    af_call *deferred; /* The calls that wait until it has closed. */
    bool halted;       /* It is about to go to another node, or to be swapped for another. */
    bool feeds_unsettled, moves_due;
    af_claim claim;
    uint64_t incarnation; /* Differs for each world that has had this name. */
    int64_t course;       /* As in WorldInfo: the wall time at which it began or was swapped. */
    /* A fork is dropped once it has gone this long without a request. 0 for other worlds. */
    int64_t fork_idle_ms, asked_wall_ms;
    struct af_shift *shift;       /* While it is on one. */
    uint64_t pump_ns, command_ns; /* What the last pump and the last command took. */
    uint64_t call_ns;             /* A moving average. */

    /* For a long job or a long pump. */
    af_task task;
    uv_work_t work;
    int64_t pump_wall_ms;
    int64_t working_wall_ms; /* Since when it has been away for that, or 0. */
    int64_t work_units;
    bool is_instance; /* Whether it was made from another world, as of when it left. */
    bool is_paused;   /* It waits for a thread, or until the loop has taken its snapshot. */
    bool has_errands; /* The daemon's own calls have come, which may not need its world. */

    struct af_feed *feeds;

    uint64_t moves_settled, wave_end; /* Numbers of moves. */
    size_t moves_under_way;
    uint64_t arrivals; /* Since this process has had it. */
    af_call *awaiting_moves;
    AF_ARRAY(af_landing) landings;

    af_saving saving;
    af_host_past past;
    bool is_in_snapshot;       /* A checkpoint has begun its snapshot, and not taken all of it. */
    bool needs_whole_snapshot; /* The changed pages are not enough for the next one. */
    bool is_captured; /* A capture is taking its snapshot, and there can be only one at a time. */

    UT_hash_handle hh;
    af_host *next_due, *prev_due, *next_in_round, *prev_in_round, *next_working, *prev_working;
};

struct af_hosts {
    af_loop *loop;
    af_calls *calls;
    af_connections *connections;
    af_placement *placement;

    af_host *by_name;
    af_table slots; /* Of af_host pointers. */
    af_heap alarms; /* Slots, by wall time. */
    af_host *due;
    size_t defined, away, characters;
    uint64_t last_id, incarnations;
    int64_t last_ended_birth_ms; /* The latest created_wall_ms of a world that has gone. */
};

/* With an empty world. It is not found by name until it is entered. */
af_host *af_host_create(af_hosts *hosts, const char *name);
void af_host_enter(af_host *host);
af_host *af_host_find(af_hosts *hosts, const char *name);
/* Finds it, or makes and enters it. */
af_host *af_host_ensure(af_hosts *hosts, const char *name);
void af_host_destroy(af_host *host);
/* The stamp for making a world. Its name and that time are its identity, so it is later than that
 * of any world that has gone, even within a millisecond. */
int64_t af_hosts_birth_ms(const af_hosts *hosts);
/* Looks at its world again after a change. */
void af_host_review(af_host *host);
/* For a world that is away. */
void af_host_set_summary(af_host *host, const af_summary *summary);
void af_host_wake(af_host *host);
/* When a fork is dropped for want of requests; else AF_NEVER. */
int64_t af_host_abandoned_at(const af_host *host);

/* What its commands are filed under; 0 if there are none. */
static inline uint64_t af_host_journal_id(const af_host *host)
{
    return host->claim.epoch ? host->claim.epoch : host->id;
}

static inline bool af_host_is_available(const af_host *host)
{
    return !host->away && !host->halted;
}

static inline bool af_host_is_long_away(const af_host *host, int64_t now_ms)
{
    return host->working_wall_ms && !host->is_in_snapshot &&
           now_ms - host->working_wall_ms > AF_LONG_JOB_MS;
}

/* Sets is_instance. No other thread may have the world. */
void af_host_note_sources(af_host *host);
/* The host goes away. Until it is back, its calls wait. */
void af_host_leave(af_host *host);
/* With a new world, unless that is NULL. */
void af_host_come_back(af_host *host, af_world *world);
/* Its world stands still, and its calls wait, until it is vacated or swapped. */
void af_host_halt(af_host *host);
/* Frees a world on another thread. */
void af_hosts_dispose(af_hosts *hosts, af_world *world);
/* Frees its world, and leaves it an empty one. */
void af_host_vacate(af_host *host);

/* The call runs in a later turn. */
void af_host_enqueue(af_host *host, af_call *call);
/* Has the daemon's own call run in that world, wherever it is, and never at once. */
void af_hosts_send(af_hosts *hosts, af_call *call, const char *name);

/* Lets the calls go on that were waiting for its moves. */
void af_host_release_movers(af_host *host);
/* Has every world with someone away look at its moves again. */
void af_hosts_recheck_moves(af_hosts *hosts);

/* Wakes those whose time has come. */
void af_hosts_wake_due(af_hosts *hosts, int64_t wall_ms);
/* Takes it off the list. NULL if none is due. */
af_host *af_hosts_next_due(af_hosts *hosts);
void af_hosts_free(af_hosts *hosts);
