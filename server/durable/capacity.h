/* Measures the memory and the disk that are left, and says when either is short. Enough disk is
 * always kept back for one more checkpoint. front/admission.h refuses requests by what is found
 * here. */
#pragma once

#include "server/net/connection.h"
#include "storage/folder/folder.h"

typedef enum { AF_NO_SHORTAGE, AF_SHORT_OF_DISK, AF_SHORT_OF_MEMORY } af_shortage;

typedef struct {
    const af_loop *loop;
    const af_folder *folder;
    af_connections *connections; /* Woken when the shortage changes. */
    bool read_only;

    /* The commits and the checkpoints keep these up to date. */
    uint64_t journal_bytes; /* Of commands that no snapshot holds yet. */
    uint64_t draft_bytes;   /* Of large snapshots that are being written. */
    uint64_t history_bytes; /* These count as free, since the history gives way. */
    bool is_checkpointing;
    bool log_is_held;  /* The state's log is long, and an outside reader keeps it so. */
    bool journal_full; /* A batch waits to be written again. */
    bool state_full;   /* So does a checkpoint. */

    int64_t measured_wall_ms;
    uint64_t memory_max, memory;
    bool disk_low; /* Too little is left for a checkpoint. */
    af_shortage shortage;
} af_capacity;

/* A `memory_max` of 0 is the default. */
void af_capacity_start(af_capacity *capacity, uint64_t memory_max);
/* Measures again, now and then or at once. */
void af_capacity_review(af_capacity *capacity, bool at_once);
/* The shortage in words, or NULL. */
const char *af_capacity_why_short(const af_capacity *capacity);
/* Whether the disk could take that much, and a checkpoint still. */
bool af_capacity_has_disk(const af_capacity *capacity, uint64_t bytes);
/* The most that the history could have, with room for a checkpoint still. */
uint64_t af_capacity_disk_for_history(const af_capacity *capacity);
/* What may yet be allocated, as of the last measurement. */
size_t af_capacity_memory_left(const af_capacity *capacity);
/* Lets a world measure that for itself, within the job or the pump that is to follow. */
void af_capacity_meter(const af_capacity *capacity, af_world *world);

/* For a call that has met a full disk on its way. */
void af_refuse_for_full_disk(af_call *call);
/* True if the disk was full, and the write may be tried again. Stops the daemon at any other
 * failure. */
bool af_was_full(bool ok, const af_error *error);
