/* Takes one request through a world, in as many turns as its budget needs. Between turns, the
 * world belongs to the job. This is part of engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/record.h"
#include "core/streams/outbox.h"
#include "core/world/job/units.h"

/* One request to one world. Until it is done, the world may be used for nothing else. */
typedef struct {
    af_world *world;
    const AfRequest *request;  /* From af_arena_unpack, and past af_check_message. */
    const char *client;        /* Its id; may be empty. */
    int64_t wall_ms;           /* Unix time. Becomes the stamp to journal. */
    af_arena *arena;           /* For the reply. */
    const AfReply *recorded;   /* In a replay, the journalled answer, whose refusals are kept. */
    const AfPublished *vetoes; /* Otherwise, refusals that the daemon has made. May be NULL. */
    bool of_older_rules;       /* In a replay: see older_rules.h. */

    AfReply reply; /* Valid until the world is next used. None if `stream` is set. */
    bool journal;  /* It is the world's next command, and `answer` goes with it. */
    af_reader answer;
    bool diverged;          /* A replay refused what was once applied. */
    size_t events_diverged; /* Of a Publish. */
    AfAmends *amends; /* If a Publish has any: `applied` and `erased`, the same for each resend. */
    af_stream *stream;

    /* Where it paused. */
    int stage;
    size_t cursor, refusals_given, amends_noted;
    int64_t started_ms; /* World time. */
    int64_t anchor_ms;  /* The clock's, to notice a wait. */
} af_job;

/* True when done. False when the next piece of work is more than what is left of the budget: call
 * again with a larger one. */
bool af_job_run(af_job *job, int64_t budget);

/* For a ticketed request that is no job, such as a Rewind. True if the world has met its ticket:
 * `reply` is then the first answer, or a refusal. */
bool af_job_is_resend(af_job *job);

/* Publish, Transfer and Apply, unless that is a dry run. */
bool af_request_is_command(const AfRequest *request);

typedef enum {
    AF_PUMP_DONE,
    AF_PUMP_MORE,
    AF_PUMP_STUCK /* The next piece of work needs a larger budget. */
} af_pump_status;

/* Does what time has brought about, and fills the outboxes. */
af_pump_status af_world_pump(af_world *world, int64_t wall_ms, int64_t budget);
