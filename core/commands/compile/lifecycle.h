/* Makes a world, tells of it and frees it. This is part of engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/names.h"
#include "core/world/types/handle.h"
#include "core/world/types/header.h"

/* An empty world, to be filled by an Apply or by af_world_load. `key` should be random; no result
 * depends on it. */
af_world *af_world_create(const char *name, const uint8_t key[AF_HASH_KEY_BYTES]);
void af_world_destroy(af_world *world);
const char *af_world_name_of(const af_world *world);

/* What may be told of a world while a job has it. */
typedef struct {
    af_header header;
    uint32_t characters, absences;
    uint32_t guests, gone; /* No fewer than have come from other worlds, and gone to them. */
    bool defined, saved;
    bool changed;         /* Since the last snapshot, in more than its header. */
    int64_t wake_wall_ms; /* When af_world_pump next has work, or AF_NEVER. */
} af_summary;

af_summary af_world_summary(const af_world *world);
AfWorldInfo *af_summary_info(const af_summary *summary, char *name, int64_t wall_ms,
                             af_arena *arena);

/* The encoded Definition, valid until the world is next used. */
af_reader af_world_definition(const af_world *world);
