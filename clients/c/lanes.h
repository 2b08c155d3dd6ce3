/* A lane holds requests that must keep their order, and knows where they go. Against a single
 * daemon all share the common lane. In a cluster each world has its own, and the common one is for
 * requests that any node can answer. */
#pragma once

#include <uthash.h>

#include "proto/wire/buffer.h"

typedef struct af_pending af_pending;
typedef struct af_contact af_contact;

typedef struct af_lane {
    af_pending *requests;
    af_pending *unsent;   /* The first that this connection has not carried. */
    af_pending *ticketed; /* The commands that have been sent. */
    uint64_t commands;    /* That have been given tickets. */

    af_contact *node;    /* It is connected. NULL while the lane has no node. */
    af_contact *awaited; /* The node that it will take once that is up. */
    uint64_t passage;    /* Changes whenever the lane gets a node. */
    uint64_t locate_id;  /* Of the Locate that is under way, or 0. */
    int64_t due_ms;      /* Of the next search for a node. */
    int64_t lost_ms;     /* Since when it has not been served; 0 while all is well. */
    uint32_t backoff_ms;
    char *cause; /* Of its last setback since then, or NULL. */

    UT_hash_handle hh, by_locate;
    struct af_lane *prev, *next; /* In af_lanes.backlog. */
    char world[];
} af_lane;

typedef struct {
    af_lane *all, *common;
    af_lane *backlog;  /* Those with something unsent. */
    af_lane *locating; /* By locate_id. */
    size_t kept;       /* By the last sweep. */
} af_lanes;

#define AF_EACH_LANE(lane, lanes)                                                                  \
    for (af_lane *lane = (lanes)->all; lane; (lane) = (lane)->hh.next) /* NOLINT: declares it */

void af_lanes_init(af_lanes *lanes);
/* They must be empty. */
void af_lanes_free(af_lanes *lanes);
/* Forgets the empty lanes, once there are many. Nothing else frees one. */
void af_lanes_sweep(af_lanes *lanes);

/* Makes it if need be. NULL stands for the common lane. */
af_lane *af_lane_of(af_lanes *lanes, const char *world);
void af_lane_set_unsent(af_lanes *lanes, af_lane *lane, af_pending *unsent);
/* 0 for none. */
void af_lane_set_locate(af_lanes *lanes, af_lane *lane, uint64_t id);
af_lane *af_lane_locating(const af_lanes *lanes, uint64_t id);
/* Its node has answered, so the backoff starts afresh. */
void af_lane_recover(af_lane *lane);
