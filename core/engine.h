/* The engine's face. It has no socket, file, clock or thread: time is an argument, and a world may
 * be used from any thread, by one at a time. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/heap.h"
#include "core/base/names.h"
#include "core/world/clock.h"

/* An empty world, to be filled by an Apply or by af_world_load. `key` should be random; no result
 * depends on it. */
af_world *af_world_create(const char *name, const uint8_t key[AF_HASH_KEY_BYTES]);
void af_world_destroy(af_world *world);

/* What may be told of a world while a job has it. */
typedef struct {
    af_header header;
    uint32_t characters, absences;
    uint32_t guests, gone; /* No fewer than have come from other worlds, and gone to them. */
    bool defined, saved;
    bool changed;         /* Since the last cut, in more than its header. */
    int64_t wake_wall_ms; /* When af_world_pump next has work, or AF_NEVER. */
} af_summary;

af_summary af_world_summary(const af_world *world);

/* The encoded Definition, valid until the world is next used. */
af_reader af_world_definition(const af_world *world);

/* Work is counted in units of about a quarter of a microsecond. */
#define AF_UNLIMITED (INT64_MAX / 2)

/* Reads how many more bytes the process may take. It is called by whichever thread has the world.
 */
typedef struct {
    size_t (*read)(const void *context);
    const void *context;
} af_gauge;

/* Before each job and each pump, if memory is capped. `is_full`: it was at the cap when last read.
 */
void af_world_meter(af_world *world, af_gauge gauge, bool is_full);
/* Such an event is applied even at the cap. */
bool af_event_frees_memory(const AfEvent *event);

/* One request to one world. Until it is done, the world may be used for nothing else. */
typedef struct {
    af_world *world;
    const AfRequest *request;  /* From af_arena_unpack, and past af_check_message. */
    const char *client;        /* Its id; may be empty. */
    int64_t wall_ms;           /* Unix time. Becomes the stamp to journal. */
    af_arena *arena;           /* For the reply. */
    const AfReply *recorded;   /* In a replay, the journalled answer, whose refusals are kept. */
    const AfPublished *vetoes; /* Otherwise, refusals that the daemon has made. May be NULL. */

    AfReply reply; /* Valid until the world is next used. None if `stream` is set. */
    bool journal;  /* It is the world's next command, and `answer` goes with it. */
    af_reader answer;
    bool diverged; /* A replay refused what was once applied. */
    struct af_stream *stream;

    /* Where it paused. */
    int stage;
    size_t cursor, refusals_given;
    int64_t started_ms; /* World time. */
    int64_t anchor_ms;  /* The clock's, to notice a wait. */
} af_job;

/* True when done. False when the next piece of work is more than what is left of the budget: call
 * again with a larger one. */
bool af_job_run(af_job *job, int64_t budget);

/* Publish, Transfer and Apply, unless that is a dry run. */
bool af_request_is_command(const AfRequest *request);
/* Whether a DropWorld is a resend that was meant for an earlier world of this name. */
bool af_drop_is_stale(const af_world *world, const char *client, const AfTicket *ticket,
                      int64_t wall_ms);

/* Whether a character could move here from that world now. */
bool af_world_admits(const af_world *world, const char *who, const char *from_world,
                     af_error *error);

/* A character that has left, and is neither released nor restored. Valid until the next job. */
typedef struct {
    uint32_t cursor; /* Start with 0. */
    uint64_t number;
    const char *to_world;
    af_reader parcel;
    uint64_t *mark; /* For the daemon's use; 0 at first and after loading. */
} af_departure;

bool af_world_next_departure(af_world *world, af_departure *departure);
/* Fills in what the destination is to know of where it comes from. */
void af_departure_describe(const af_world *world, const af_departure *departure, AfTransfer *stage,
                           af_arena *arena);
/* Its name if it has a home to go to, should this world end; else NULL. */
const char *af_departure_of_visitor(const af_world *world, const af_departure *departure);
/* Whether a Transfer.evacuate would send anyone home. */
bool af_world_has_visitors(const af_world *world);
/* For each who has left: the world that it went to, and whether it is expected back. */
void af_world_destinations(const af_world *world, void (*visit)(void *, const char *, bool),
                           void *context);

/* The worlds that it was made from, at any remove. Returns how many. */
size_t af_world_sources(const af_world *world, af_arena *arena, char ***names);
/* Whether it was made before worlds kept those. */
bool af_world_is_of_old(const af_world *world);
/* Whether another world's Transfer.amends has anything to do here. If not, `reply` answers it. */
bool af_world_heeds(af_world *world, const AfTransfer *request, AfReply *reply, af_arena *arena);

/* A subscription or a watch. Its owner may use these fields whenever no job has the world. */
typedef struct af_stream {
    af_buffer outbox; /* Framed replies, for the owner to take. */
    bool ended;       /* By an error, which is the last reply. Close it. */
    void *owner;
} af_stream;

/* Frees it, in time. */
void af_stream_close(af_world *world, af_stream *stream);
/* A stream gets no more in its outbox until this is called, and meanwhile only notes what changed.
 */
void af_stream_resume(af_world *world, af_stream *stream);
/* The next stream with something in its outbox, or NULL. */
af_stream *af_stream_next_ready(af_world *world);

typedef enum {
    AF_PUMP_DONE,
    AF_PUMP_MORE,
    AF_PUMP_STUCK /* The next piece of work needs a larger budget. */
} af_pump_status;

/* Does what time has brought about, and fills the outboxes. */
af_pump_status af_world_pump(af_world *world, int64_t wall_ms, int64_t budget);

/* A cut is the world as it is now, read out over time while jobs go on changing it. It holds what
 * has changed since the last cut or, if `whole`, everything. One at a time, and not during a job.
 */
void af_snapshot_begin(af_world *world, bool whole);
/* Hands over about `size` bytes of records, for the caller to free. True if they are the last. */
bool af_snapshot_take(af_world *world, size_t size, af_buffer *records);

/* The last cut was lost, so the next is to hold every page. */
void af_snapshot_again(af_world *world);

/* Loads the latest record of each page, in the order of their kinds. */
bool af_world_load(af_world *world, const af_record *record);
bool af_world_finish_load(af_world *world);
/* Both at once, from the pieces of a whole cut and of any cuts since, in that order. */
bool af_world_load_pieces(af_world *world, const af_reader *pieces, size_t count);

/* Fills an empty world from the pieces of another's whole cut, as an unsaved one whose clock is
 * manual from that moment. */
bool af_world_load_fork(af_world *world, const af_reader *pieces, size_t count, int64_t wall_ms);
