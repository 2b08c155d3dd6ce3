/* Worlds in a cluster's database: a snapshot of each, and the commands since. See shared.sql. */
#pragma once

#include "core/engine.h"
#include "storage/base/replay.h"
#include "storage/postgres/postgres.h"

/* Its commands name their worlds by epoch. An append waits for as long as the database is away, and
 * fails only with AF_CODE_CONFLICT: the worlds are no longer this node's. Sealing a snapshot does
 * the trimming, and each world is read by itself. Takes a copy of `postgres`. */
af_journal *af_postgres_journal_open(const af_postgres *postgres);

/* A piece of a cut. */
typedef struct {
    uint64_t epoch, number;
    bool is_last;
    /* With the last: the first piece of the latest whole cut, and the world as it was cut. */
    uint64_t first, head, characters;
} af_piece_label;

typedef struct {
    af_postgres postgres;
    af_bundle pieces;
    af_buffer seals;
} af_snapshots;

/* Both wait for as long as the database is away. A snapshot counts once it has been sealed, for
 * which the journal must hold all that is in it. */
void af_snapshots_add(af_snapshots *snapshots, const af_piece_label *label, af_reader records);
void af_snapshots_seal(af_snapshots *snapshots);
void af_snapshots_close(af_snapshots *snapshots);

/* Gives the world of that id, which has no snapshot and no owner, a whole one. */
bool af_snapshot_store(af_postgres *postgres, int64_t id, af_world *world, af_error *error);

/* The rows of AF_STORED_WORLD_SQL, which its readers point into. */
typedef struct {
    PGresult *rows;
    uint64_t head;
    AF_ARRAY(af_reader) pieces, batches; /* Oldest first. */
} af_stored_world;

#define AF_STORED_WORLD_SQL                                                                        \
    "SELECT head, part, number, checksum, bytes, pieces FROM contents WHERE name = $1 "            \
    "ORDER BY part, number"

/* Takes the rows, and checks them. */
bool af_stored_world_read(af_stored_world *contents, PGresult *rows, af_error *error);
void af_stored_world_free(af_stored_world *contents);

/* A cluster's world, from the pieces of its snapshot and the batches since. NULL on failure. */
af_world *af_stored_world_rebuild(af_replay *replay, const char *name,
                                  const af_stored_world *contents, af_error *error);
