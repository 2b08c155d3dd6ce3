/* Writes and reads the worlds in a cluster's database. Each world is stored as a snapshot and
 * the commands since; tables.sql has the tables. Only a world's owner may write it: every write
 * names the epoch in which the node got the world, and the database takes none from an earlier
 * epoch. */
#pragma once

#include "core/engine.h"
#include "storage/base/replay.h"
#include "storage/postgres/postgres.h"

/* A node's journal. The `world` of each command is that world's epoch. An append waits for as
 * long as the database is away, and fails only with AF_CODE_CONFLICT, which means that the
 * worlds are no longer this node's. `trim` does nothing, as sealing a snapshot trims, and there
 * is no `read`, as each world is read by itself. It takes a copy of `postgres`. */
af_journal *af_postgres_journal_open(const af_postgres *postgres);

/* Says which piece of which world's snapshot some records are. */
typedef struct {
    uint64_t epoch, number;
    bool is_last;
    /* Only with the last piece: the number of the first piece of the latest whole snapshot, and
     * the world's position and count of characters when the snapshot began. */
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

/* One world as the database has it. The readers point into `rows`, which AF_STORED_WORLD_SQL
 * gave. */
typedef struct {
    PGresult *rows;
    uint64_t head;
    AF_ARRAY(af_reader) pieces, batches; /* Oldest first. */
} af_stored_world;

#define AF_STORED_WORLD_SQL                                                                        \
    "SELECT head, part, number, checksum, bytes, pieces FROM contents WHERE name = $1 "            \
    "ORDER BY part, number"

/* Takes the rows, and checks them. */
bool af_stored_world_read(af_stored_world *stored, PGresult *rows, af_error *error);
void af_stored_world_free(af_stored_world *stored);

/* Loads its snapshot, and replays the commands since. NULL on failure. */
af_world *af_stored_world_rebuild(af_replay *replay, const char *name,
                                  const af_stored_world *stored, af_error *error);

/* A world that has been loaded from the database. All zeroes to begin with. */
typedef struct {
    int64_t id; /* In the table `worlds`. */
    af_world *world;
    af_replay replay;
} af_world_copy;

/* Replays the commands that it lacks, or else loads it anew. On failure it has no world. */
bool af_world_copy_update(af_world_copy *copy, af_postgres *postgres, const char *name,
                          af_error *error);
void af_world_copy_free(af_world_copy *copy);
