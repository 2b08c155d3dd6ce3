#include "storage/history/writing.h"

#include "core/base/version.h"
#include "core/engine.h"
#include "storage/base/journal.h"
#include "storage/history/erasing.h"
#include "storage/history/parts.h"

enum { RUN_BYTES = 1 << 20 };

static void store_run(af_history *history, af_logbook *logbook)
{
    if (logbook->run.size)
        af_part_write(history, logbook, AF_PART_RUN, logbook->head,
                      (af_reader){logbook->run.bytes, logbook->run.size});
    af_buffer_free(&logbook->run);
}

void af_history_flush(af_history *history)
{
    for (af_logbook *logbook = history->logbooks; logbook; logbook = logbook->hh.next)
        store_run(history, logbook);
    af_history_commit(history);
}

void af_history_begin_base(af_history *history, uint64_t world, af_base base)
{
    af_logbook *logbook = af_logbook_find(history, world);
    bool replaces = base.kind >= AF_BASE_REWIND;
    if (logbook && replaces && logbook->head + 1 != base.point.position) {
        af_history_drop(history, world);
        logbook = NULL;
    }
    if (!logbook) {
        base.kind = AF_BASE_START;
        logbook = af_logbook_add(history, world, base.point.position);
    } else if (replaces) {
        store_run(history, logbook);
        logbook->head++;
    }
    af_database_begin(&history->database);
    logbook->open_base =
        AF_RUN(&history->database,
               "INSERT INTO bases (world, birth_ms, kind, position, time_ms, wall_ms, parent, "
               "replaced_ms) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
               AF_INT(world), AF_INT(base.birth_ms), AF_INT(base.kind), AF_INT(base.point.position),
               AF_INT(base.point.time_ms), AF_INT(base.wall_ms), AF_INT(base.parent),
               AF_INT(base.replaced_ms));
}

/* A replay needs no tickets, and their answers may name anyone. */
static void sort_records(af_reader records, af_buffer *text, af_buffer *bulk)
{
    for (af_record record; af_read_record(&records, &record);) {
        af_stored_header stored;
        if (record.kind == AF_RECORD_TICKETS)
            continue;
        if (record.kind == AF_RECORD_HEADER && af_read(&record.content, &stored, sizeof stored)) {
            stored.counts[AF_RECORD_TICKETS] = 0;
            record.content = (af_reader){(const uint8_t *)&stored, sizeof stored};
        }
        af_buffer *out = af_alias_reads(record.kind) ? text : bulk;
        size_t begun = af_record_begin(out, record.kind, record.page);
        af_buffer_append(out, record.content.bytes, record.content.size);
        af_piece_end(out, begun);
    }
}

void af_history_add_piece(af_history *history, uint64_t world, af_reader records, bool is_last)
{
    af_logbook *logbook = af_logbook_find(history, world);
    if (!logbook || !logbook->open_base)
        return;
    af_buffer sorted[AF_PART_BULK + 1] = {0};
    sort_records(records, &sorted[AF_PART_TEXT], &sorted[AF_PART_BULK]);
    for (af_part_kind kind = AF_PART_TEXT; kind <= AF_PART_BULK; kind++) {
        if (sorted[kind].size)
            af_part_write(history, logbook, kind, logbook->open_base,
                          (af_reader){sorted[kind].bytes, sorted[kind].size});
        af_buffer_free(&sorted[kind]);
    }
    af_database_begin(&history->database);
    AF_RUN(&history->database,
           "UPDATE bases SET record_bytes = record_bytes + ?, is_sealed = ? WHERE id = ?",
           AF_INT(records.size), AF_INT(is_last), AF_INT(logbook->open_base));
    if (is_last) {
        logbook->open_base = 0;
        af_logbook_note_news(history, logbook);
    }
}

/* A replay needs to know what was refused and what was left out, but no text. */
static af_reader bare_answer(const AfReply *answer, af_arena *arena)
{
    AfReply bare = AF_REPLY__INIT;
    bare.n_lulls = answer->n_lulls;
    bare.lulls = answer->lulls;
    if (answer->kind_case == AF_REPLY__KIND_ERROR) {
        bare.kind_case = AF_REPLY__KIND_ERROR;
        bare.error = AF_NEW(arena, error);
    } else if (answer->kind_case == AF_REPLY__KIND_PUBLISHED) {
        bare.kind_case = AF_REPLY__KIND_PUBLISHED;
        bare.published = AF_NEW(arena, published);
        bare.published->time_ms = answer->published->time_ms;
        bare.published->n_refusals = answer->published->n_refusals;
        bare.published->refusals = answer->published->refusals;
        for (size_t i = 0; i < bare.published->n_refusals; i++)
            bare.published->refusals[i]->error = NULL;
    }
    uint8_t *bytes = af_arena_take(arena, af_reply__get_packed_size(&bare));
    return (af_reader){bytes, af_reply__pack(&bare, bytes)};
}

/* Stands for a command that was refused whole. */
static af_reader empty_request(af_arena *arena)
{
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_PUBLISH;
    request.publish = AF_NEW(arena, publish);
    uint8_t *bytes = af_arena_take(arena, af_request__get_packed_size(&request));
    return (af_reader){bytes, af_request__pack(&request, bytes)};
}

static void add_command(af_history *history, af_logbook *logbook, const af_command *command,
                        af_arena *arena)
{
    AfReply *answer = af_command_answer(command, arena);
    if (!answer || command->position != logbook->head + 1 || command->rules != AF_RULES_VERSION) {
        af_history_drop(history, logbook->world);
        return;
    }
    af_command_append(&logbook->run,
                      &(af_command){.position = ++logbook->head,
                                    .wall_ms = command->wall_ms,
                                    .request = answer->kind_case == AF_REPLY__KIND_ERROR
                                                   ? empty_request(arena)
                                                   : command->request,
                                    .answer = bare_answer(answer, arena)});
    if (logbook->run.size >= RUN_BYTES || answer->n_erasures)
        store_run(history, logbook);
    if (answer->n_erasures)
        af_history_note_erasures(history, logbook, command, answer, arena);
}

void af_history_add_batch(af_history *history, af_reader batch)
{
    af_arena arena = {0};
    for (af_command command; af_command_read(&batch, &command); af_arena_reset(&arena)) {
        if (command.position == 1 && !af_logbook_find(history, command.world)) {
            af_history_begin_base(
                history, command.world,
                (af_base){.wall_ms = command.wall_ms, .birth_ms = command.wall_ms});
            af_history_add_piece(history, command.world, (af_reader){0}, true);
        }
        af_logbook *logbook = af_logbook_find(history, command.world);
        if (!command.position)
            af_history_drop(history, command.world);
        else if (logbook && command.position > logbook->head)
            add_command(history, logbook, &command, &arena);
    }
    af_arena_free(&arena);
}

/* False if nothing of use is left. */
static bool reconcile(af_history *history, af_logbook *logbook, af_recovered_point world)
{
    af_database *database = &history->database;
    af_sql_value id = AF_INT(logbook->world), position = AF_INT(world.position);
    if (!world.position || AF_RUN(database,
                                  "SELECT count(*) FROM bases WHERE world = ? AND "
                                  "(birth_ms != ? OR (kind AND NOT is_sealed AND position <= ?))",
                                  id, AF_INT(world.birth_ms), position))
        return false;
    for (int64_t base; (base = AF_RUN(database,
                                      "SELECT max(id) FROM bases WHERE world = ? AND "
                                      "(NOT is_sealed OR position > ?)",
                                      id, position));)
        af_base_delete(history, logbook, base);
    /* A plain base may be ahead of the stored commands. The journal has those. */
    logbook->head =
        AF_RUN(database,
               "SELECT max(head) FROM (SELECT max(place) head FROM parts WHERE world = ?1 AND "
               "kind = 0 UNION SELECT position FROM bases WHERE world = ?1 AND kind UNION "
               "SELECT min(position) FROM bases WHERE world = ?1)",
               id);
    logbook->is_scrubbing = af_history_owes_scrub(history, logbook);
    return AF_RUN(database, "SELECT count(*) FROM bases WHERE world = ?", id);
}

void af_history_reconcile(af_history *history,
                          af_recovered_point (*find)(void *context, uint64_t world), void *context)
{
    af_database *database = &history->database;
    sqlite3_stmt *rows = AF_QUERY(
        database, "SELECT world, (SELECT sum(bytes) FROM parts WHERE world = b.world) FROM bases b "
                  "GROUP BY world");
    while (af_database_step(database, rows))
        history->bytes += af_logbook_add(history, sqlite3_column_int64(rows, 0), 0)->bytes =
            sqlite3_column_int64(rows, 1);
    af_logbook *logbook, *next;
    HASH_ITER (hh, history->logbooks, logbook, next) {
        if (!reconcile(history, logbook, find(context, logbook->world)))
            af_history_drop(history, logbook->world);
    }
}
