#include "storage/postgres/worlds.h"

#include <assert.h>
#include <inttypes.h>

enum { BUNDLE_BYTES = 1 << 20 };

/* Lists the bytes that have been added from `start` on as one slice. */
static void end_slice(af_bundle *bundle, size_t start, uint64_t epoch, uint64_t since,
                      uint64_t until)
{
    af_reader bytes = {af_buffer_reserve(&bundle->bytes, 1) - bundle->bytes.size + start,
                       bundle->bytes.size - start};
    af_list_printf(&bundle->slices,
                   "{\"epoch\":%" PRIu64 ",\"since\":%" PRIu64 ",\"until\":%" PRIu64
                   ",\"checksum\":%" PRId64 ",\"at\":%zu,\"size\":%zu}",
                   epoch, since, until, af_checksum((int64_t)until, bytes), start + 1, bytes.size);
}

typedef struct {
    af_journal journal;
    af_postgres postgres;
} postgres_journal;

/* A world's commands lie in one batch, so their addresses give their order. */
static int compare_commands(const void *a, const void *b)
{
    const af_command *first = a, *second = b;
    return first->world != second->world ? AF_ORDER(first->world, second->world)
                                         : AF_ORDER(first->name.bytes, second->name.bytes);
}

static void bundle_by_world(af_bundle *bundle, af_reader batch)
{
    AF_ARRAY(af_command) commands = {0};
    af_buffer_reserve(&bundle->bytes, batch.size + 1);
    for (af_command command; af_command_read(&batch, &command);)
        AF_PUSH(&commands) = command;
    AF_SORT(&commands, compare_commands);
    for (size_t i = 0; i < commands.count;) {
        const af_command *first = &commands.items[i];
        size_t start = bundle->bytes.size;
        while (i < commands.count && commands.items[i].world == first->world)
            af_command_append(&bundle->bytes, &commands.items[i++]);
        end_slice(bundle, start, first->world, AF_GREATER(first->position, 1) - 1,
                  commands.items[i - 1].position);
    }
    free(commands.items);
}

static bool append(af_journal *journal, uint64_t number, af_reader batch, af_error *error)
{
    af_postgres *postgres = &((postgres_journal *)journal)->postgres;
    af_bundle bundle = {0};
    bundle_by_world(&bundle, batch);
    bool ok = af_rows_value(AF_RETRY(postgres, "SELECT append($1, $2, $3::json, $4)",
                                     AF_INT(postgres->node), AF_INT(number), AF_BUNDLE(&bundle)));
    af_bundle_free(&bundle);
    return ok || af_fail(error, AF_CODE_CONFLICT, "the database has refused this node's commands");
}

/* These four have nothing to do, since sealing a snapshot deletes the commands that it holds. */

static bool trim(af_journal *journal, uint64_t through, af_error *error)
{
    (void)journal, (void)through, (void)error;
    return true;
}

static bool purge(af_journal *journal, const af_obsolete *obsolete, bool *clean, af_error *error)
{
    (void)journal, (void)obsolete, (void)error;
    *clean = true;
    return true;
}

static bool thin(af_journal *journal, uint64_t after, uint64_t through,
                 const af_stored_positions *worlds, af_error *error)
{
    (void)journal, (void)after, (void)through, (void)worlds, (void)error;
    return true;
}

static bool tidy(af_journal *journal, af_tidiness *result, af_error *error)
{
    (void)journal, (void)error;
    *result = AF_TIDY_DONE;
    return true;
}

static void close_journal(af_journal *journal)
{
    af_postgres_close(&((postgres_journal *)journal)->postgres);
    free(journal);
}

af_journal *af_postgres_journal_open(const af_postgres *postgres)
{
    postgres_journal *made = af_alloc(sizeof *made);
    *made = (postgres_journal){{append, trim, purge, thin, tidy, NULL, close_journal}, *postgres};
    return &made->journal;
}

static void send_pieces(af_snapshots *snapshots)
{
    if (snapshots->pieces.slices.size)
        PQclear(AF_RETRY(&snapshots->postgres, "SELECT add_pieces($1::json, $2)",
                         AF_BUNDLE(&snapshots->pieces)));
    af_bundle_free(&snapshots->pieces);
}

void af_snapshots_add(af_snapshots *snapshots, const af_piece_label *label, af_reader records)
{
    assert(!label->is_last || label->first <= label->number);
    af_bundle *pieces = &snapshots->pieces;
    size_t start = pieces->bytes.size;
    af_buffer_append(&pieces->bytes, records.bytes, records.size);
    end_slice(pieces, start, label->epoch, 0, label->number);
    if (pieces->bytes.size >= BUNDLE_BYTES)
        send_pieces(snapshots);
    if (label->is_last)
        af_list_printf(&snapshots->seals,
                       "{\"epoch\":%" PRIu64 ",\"first\":%" PRIu64 ",\"last\":%" PRIu64
                       ",\"head\":%" PRIu64 ",\"characters\":%" PRIu64 "}",
                       label->epoch, label->first, label->number, label->head, label->characters);
}

void af_snapshots_seal(af_snapshots *snapshots)
{
    send_pieces(snapshots);
    if (snapshots->seals.size)
        PQclear(
            AF_RETRY(&snapshots->postgres, "SELECT seal($1::json)", AF_LIST(&snapshots->seals)));
    af_buffer_free(&snapshots->seals);
}

void af_snapshots_close(af_snapshots *snapshots)
{
    af_bundle_free(&snapshots->pieces);
    af_buffer_free(&snapshots->seals);
    af_postgres_close(&snapshots->postgres);
}

bool af_snapshot_store(af_postgres *postgres, int64_t id, af_world *world, af_error *error)
{
    bool ok = true;
    int64_t count = 0;
    af_snapshot_begin(world, true);
    for (bool is_last = false; !is_last;) {
        af_buffer piece;
        is_last = af_snapshot_take(world, BUNDLE_BYTES, &piece);
        count++;
        ok = ok &&
             af_rows_done(AF_TRY(postgres, error, "INSERT INTO pieces VALUES ($1, 0, $2, $3, $4)",
                                 AF_INT(id), AF_INT(count),
                                 AF_INT(af_checksum(count, (af_reader){piece.bytes, piece.size})),
                                 AF_BLOB(piece.bytes, piece.size)));
        af_buffer_free(&piece);
    }
    af_summary summary = af_world_summary(world);
    return ok && af_rows_done(AF_TRY(postgres, error,
                                     "INSERT INTO snapshots VALUES ($1, 0, 1, $2, $3, $4)",
                                     AF_INT(id), AF_INT(count), AF_INT(summary.header.position),
                                     AF_INT(summary.characters)));
}

bool af_stored_world_read(af_stored_world *stored, PGresult *rows, af_error *error)
{
    enum { HEAD, PART, NUMBER, CHECKSUM, BYTES, PIECES };
    *stored = (af_stored_world){.rows = rows, .head = af_cell_int(rows, 0, HEAD)};
    bool is_whole = PQntuples(rows) > 0;
    for (int row = 0; row < PQntuples(rows); row++) {
        af_reader bytes = af_cell_bytes(rows, row, BYTES);
        is_whole &=
            af_cell_int(rows, row, CHECKSUM) == af_checksum(af_cell_int(rows, row, NUMBER), bytes);
        if (af_cell_int(rows, row, PART))
            AF_PUSH(&stored->batches) = bytes;
        else
            AF_PUSH(&stored->pieces) = bytes;
    }
    return (is_whole && stored->pieces.count == (size_t)af_cell_int(rows, 0, PIECES)) ||
           af_fail(error, AF_CODE_UNAVAILABLE,
                   "a row of it in the cluster's database is missing or damaged; restore a backup");
}

void af_stored_world_free(af_stored_world *stored)
{
    PQclear(stored->rows);
    free(stored->pieces.items);
    free(stored->batches.items);
}

static bool rebuild(af_replay *replay, af_world *world, const char *name,
                    const af_stored_world *stored, af_error *error)
{
    if (stored->pieces.count &&
        !af_world_load_pieces_by(world, stored->pieces.items, stored->pieces.count,
                                 af_replay_loader(replay)))
        return af_fail(error, AF_CODE_UNAVAILABLE, "its snapshot is damaged; restore a backup");
    AF_EACH (batch, &stored->batches) {
        af_reader rest = *batch;
        for (af_command command; af_command_read(&rest, &command);)
            if (!af_replay_command(replay, world, name, &command, error))
                return false;
    }
    return af_world_summary(world).header.position == stored->head ||
           af_fail(error, AF_CODE_UNAVAILABLE, "its last commands are missing; restore a backup");
}

af_world *af_stored_world_rebuild(af_replay *replay, const char *name,
                                  const af_stored_world *stored, af_error *error)
{
    af_world *world = af_empty_world(name);
    if (rebuild(replay, world, name, stored, error))
        return world;
    af_world_destroy(world);
    return NULL;
}

/* False if the journal no longer has all that the copy lacks. */
static bool catch_up(af_world_copy *copy, af_postgres *postgres, const char *name, uint64_t head)
{
    uint64_t position = af_world_summary(copy->world).header.position;
    if (position == head)
        return true;
    af_error error;
    af_stored_world later = {0};
    PGresult *rows = af_postgres_fetch(
        postgres, &error,
        "SELECT w.head, 1, j.head, checksum, commands, 0 FROM current_heads w "
        "JOIN journal j USING (world) WHERE world = $1 AND j.head > $2 ORDER BY j.head",
        AF_VALUES(AF_INT(copy->id), AF_INT(position)));
    bool ok = rows && af_stored_world_read(&later, rows, &error) &&
              rebuild(&copy->replay, copy->world, name, &later, &error);
    af_stored_world_free(&later);
    return ok;
}

bool af_world_copy_update(af_world_copy *copy, af_postgres *postgres, const char *name,
                          af_error *error)
{
    PGresult *rows =
        af_postgres_fetch(postgres, error, "SELECT world, head FROM current_heads WHERE name = $1",
                          AF_VALUES(AF_TEXT(name)));
    int64_t id = rows ? af_cell_int(rows, 0, 0) : 0, head = rows ? af_cell_int(rows, 0, 1) : 0;
    PQclear(rows);
    if (copy->world && copy->id == id && catch_up(copy, postgres, name, head))
        return true;
    af_world_copy_free(copy);
    *copy = (af_world_copy){.id = id};
    af_stored_world contents = {0};
    rows = af_postgres_fetch(postgres, error, AF_STORED_WORLD_SQL, AF_VALUES(AF_TEXT(name)));
    if (rows && af_stored_world_read(&contents, rows, error))
        copy->world = af_stored_world_rebuild(&copy->replay, name, &contents, error);
    af_stored_world_free(&contents);
    return copy->world;
}

void af_world_copy_free(af_world_copy *copy)
{
    if (copy->world)
        af_world_destroy(copy->world);
    af_replay_free(&copy->replay);
}
