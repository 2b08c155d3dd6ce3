/* What the daemon reads of a world in order to carry its characters to other worlds. It changes
 * nothing but a departure's mark. This is part of engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/record.h"
#include "core/world/types/handle.h"
#include "proto/wire/error.h"

/* Begins the id of the client by which a world sends its travellers. */
#define AF_COURIER_PREFIX "\tmoves "

/* A character that has left, and is neither released nor restored. Valid until the next job. */
typedef struct {
    uint32_t cursor; /* Start with 0. */
    uint64_t number;
    const char *to_world;
    af_reader parcel;
    uint64_t *mark; /* For the daemon's use; 0 at first and after loading. */
} af_departure;

/* Checks a move or a copy from `world`, and makes the Transfer.admit to ask its destination. */
bool af_admission_question(const AfEvent *event, const char *world, AfTransfer *question,
                           af_error *error);
/* Differs for each world that has had that name, also across a restart. */
uint64_t af_sender_id(const char *world, int64_t created_wall_ms);

bool af_world_next_departure(af_world *world, af_departure *departure);
/* For a world that takes another's place, while some may be on their way. */
void af_departures_keep_marks(af_world *next, af_world *old);
/* Fills in its Transfer.arrive, but for the parcel. */
void af_departure_describe(const af_world *world, const af_departure *departure, AfTransfer *stage,
                           af_arena *arena);
/* Its name if it has a home to go to, should this world end; else NULL. */
const char *af_departure_of_visitor(const af_world *world, const af_departure *departure);
/* Whether a Transfer.evacuate would send anyone home. */
bool af_world_has_visitors(const af_world *world);

/* A world that this one's characters or copies have gone to. */
typedef struct {
    char *world;
    bool has_characters; /* Unlike a copy, a character may have gone on from there. */
    bool has_birth;      /* One has been released to it, so the name may be another world's now. */
    uint32_t birth;      /* 0 if it is unknown, or if several worlds have had the name. */
} af_destination;

/* Lists each name once, in the arena. Returns how many. */
size_t af_world_destinations(const af_world *world, af_arena *arena, af_destination ***found);
/* From its answer to a Transfer.amends: whether a traveller may be in some other world. */
bool af_destination_is_not_enough(const af_destination *destination, const AfReply *answer);
