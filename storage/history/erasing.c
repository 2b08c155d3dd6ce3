#include "storage/history/erasing.h"

#include "core/engine.h"
#include "storage/base/format.h"
#include "storage/history/parts.h"

enum { SLICE_BYTES = 8 << 20 };
#define PAST_ALL_RUNS UINT64_MAX

static const char *name_erased(const AfRequest *request, size_t event)
{
    return (request->kind_case == AF_REQUEST__KIND_PUBLISH
                ? request->publish->events
                : request->transfer->amends->events)[event]
        ->erase;
}

/* Deletes a base that is still being written, since its remaining pieces would bring the name back.
 * False if the history cannot do without that base. */
static bool give_up_open_base(af_history *history, af_logbook *logbook)
{
    af_sql_value base = AF_INT(logbook->open_base);
    if (!AF_RUN(&history->database, "SELECT position < ? FROM bases WHERE id = ?",
                AF_INT(logbook->head), base))
        return true;
    bool is_plain = !AF_RUN(&history->database, "SELECT kind FROM bases WHERE id = ?", base);
    af_base_delete(history, logbook, logbook->open_base);
    return is_plain;
}

void af_history_note_erasures(af_history *history, af_logbook *logbook, const af_command *command,
                              const AfReply *answer, af_arena *arena)
{
    const AfRequest *request = af_command_request(command, arena);
    if (!request || !give_up_open_base(history, logbook)) {
        af_history_drop(history, logbook->world);
        return;
    }
    af_database_begin(&history->database);
    for (size_t i = 0; i < answer->n_erasures; i++) {
        const AfErasure *erasure = answer->erasures[i];
        const char *name = name_erased(request, erasure->event);
        uint64_t where[] = {command->position, erasure->event},
                 number =
                     af_checksum(command->wall_ms, (af_reader){(uint8_t *)where, sizeof where});
        AF_RUN(&history->database, "INSERT INTO erasures VALUES (?, ?, ?, ?4, nullif(?, ?4), 0)",
               AF_INT(logbook->world), AF_INT(command->position), AF_INT(erasure->event),
               AF_TEXT(erasure->stays ? name : af_alias_make(number, arena)), AF_TEXT(name));
        logbook->is_scrubbing |= !erasure->stays;
    }
    logbook->revision = ++history->revisions;
}

bool af_history_owes_scrub(af_history *history, const af_logbook *logbook)
{
    return AF_RUN(&history->database,
                  "SELECT 1 FROM erasures WHERE world = ? AND name NOT NULL LIMIT 1",
                  AF_INT(logbook->world));
}

/* One scrub serves all the names that wait, and goes as far as the earliest of their erases. */
static void begin_scrub(af_history *history, af_logbook *logbook)
{
    af_database *database = &history->database;
    af_scrub *scrub = logbook->scrub = af_alloc(sizeof *scrub);
    af_arena arena = {0};
    AF_ARRAY(af_alias) aliases = {0};
    scrub->from = UINT64_MAX;
    sqlite3_stmt *rows = AF_QUERY(
        database,
        "SELECT position, event, reached, name, alias, row_number() OVER (PARTITION BY name "
        "ORDER BY position, event) FROM erasures WHERE world = ? AND name NOT NULL ORDER BY 1, 2",
        AF_INT(logbook->world));
    while (af_database_step(database, rows)) {
        uint64_t position = sqlite3_column_int64(rows, 0), reached = sqlite3_column_int64(rows, 2);
        scrub->through = scrub->through ? scrub->through : position;
        scrub->from = AF_LESSER(scrub->from, reached);
        if (position == scrub->through)
            scrub->events = sqlite3_column_int64(rows, 1) + 1;
        if (sqlite3_column_int(rows, 5) == 1)
            AF_PUSH(&aliases) = (af_alias){af_read_text(&arena, af_column_bytes(rows, 3)),
                                           af_read_text(&arena, af_column_bytes(rows, 4))};
    }
    scrub->last_erasure = logbook->head;
    scrub->aliaser = af_aliaser_open(aliases.items, aliases.count);
    free(aliases.items);
    af_arena_free(&arena);

    /* The aliaser needs a definition, so it starts at the last base before its first command. */
    scrub->base = AF_RUN(database, "SELECT max(id) - 1 FROM bases WHERE world = ? AND position < ?",
                         AF_INT(logbook->world), AF_INT(scrub->from));
    scrub->position = AF_RUN(
        database, "SELECT position FROM bases WHERE world = ? AND id > ? ORDER BY id LIMIT 1",
        AF_INT(logbook->world), AF_INT(scrub->base));
}

static void end_scrub(af_history *history, af_logbook *logbook)
{
    af_database *database = &history->database;
    af_sql_value world = AF_INT(logbook->world), through = AF_INT(logbook->scrub->through);
    af_database_begin(&history->database);
    /* An earlier erase may have had to leave the same text standing. */
    AF_RUN(database,
           "UPDATE erasures AS old SET alias = new.alias FROM erasures AS new WHERE old.world = ?1 "
           "AND new.world = ?1 AND new.position = ?2 AND old.position <= ?2 AND "
           "old.alias = new.name",
           world, through);
    AF_RUN(database,
           "UPDATE erasures SET reached = ?2, name = iif(position = ?2, NULL, name) "
           "WHERE world = ?1 AND name NOT NULL AND position <= ?3",
           world, through, AF_INT(logbook->scrub->last_erasure));
    af_logbook_end_scrub(logbook);
    logbook->is_scrubbing = af_history_owes_scrub(history, logbook);
    history->is_dirty = true;
}

/* What is damaged cannot be searched, so the file must go. */
static bool read_part(af_history *history, af_part_reader *reader, af_buffer *bytes)
{
    if (!af_part_fetch(history, reader))
        return false;
    if (!af_part_unpack(reader, bytes))
        af_database_fail(&history->database, "a part of it is damaged");
    return !history->database.failed;
}

static void replace(af_history *history, af_logbook *logbook, const af_part_reader *old,
                    const af_buffer *bytes)
{
    af_parts_delete(history, logbook, old->kind, old->place, old->place);
    af_part_write(history, logbook, old->kind, old->place, (af_reader){bytes->bytes, bytes->size});
}

static void scrub_base(af_history *history, af_logbook *logbook, af_buffer *records)
{
    af_scrub *scrub = logbook->scrub;
    af_part_reader reader = {logbook->world, AF_PART_TEXT, scrub->base, scrub->base, .id = 0};
    af_buffer changed = {0};
    while (read_part(history, &reader, records))
        continue;
    if (records->size &&
        af_alias_records(scrub->aliaser, (af_reader){records->bytes, records->size}, &changed))
        replace(history, logbook, &reader, &changed);
    af_buffer_free(&changed);
    af_buffer_free(&reader.stored);
}

static bool scrub_command(const af_scrub *scrub, af_command *command, af_arena *arena)
{
    /* Command 1 is always read, since the aliaser needs its definition. */
    if (command->position > scrub->through ||
        (command->position > 1 && !af_aliaser_may_change(scrub->aliaser, command->request)))
        return false;
    AfRequest *request = af_command_request(command, arena);
    const AfReply *answer = af_command_answer(command, arena);
    if (!request || !answer ||
        !af_alias_command(scrub->aliaser, request, answer,
                          command->position == scrub->through ? scrub->events : SIZE_MAX, arena))
        return false;
    uint8_t *bytes = af_arena_take(arena, af_request__get_packed_size(request));
    command->request = (af_reader){bytes, af_request__pack(request, bytes)};
    return true;
}

static void scrub_run(af_history *history, af_logbook *logbook, af_buffer *run)
{
    af_scrub *scrub = logbook->scrub;
    uint64_t first = scrub->position ? AF_GREATER(scrub->position + 1, scrub->from) : 1;
    af_part_reader reader = {logbook->world, AF_PART_RUN, first, INT64_MAX, .id = 0};
    af_buffer changed = {0};
    af_arena arena = {0};
    bool found = first <= scrub->through && read_part(history, &reader, run), has_changed = false;
    af_reader rest = {run->bytes, run->size};
    for (af_command command; found && af_command_read(&rest, &command); af_arena_reset(&arena)) {
        has_changed |= scrub_command(scrub, &command, &arena);
        af_command_append(&changed, &command);
    }
    if (has_changed)
        replace(history, logbook, &reader, &changed);
    scrub->position = found ? reader.place : PAST_ALL_RUNS;
    af_arena_free(&arena);
    af_buffer_free(&changed);
    af_buffer_free(&reader.stored);
}

/* Takes the next base or run into `bytes`. False if none is left. */
static bool scrub_next(af_history *history, af_logbook *logbook, af_buffer *bytes)
{
    af_scrub *scrub = logbook->scrub;
    bool has_runs = scrub->position < PAST_ALL_RUNS;
    int64_t base = AF_RUN(&history->database,
                          "SELECT min(id) FROM bases WHERE world = ? AND id > ? AND position <= ?",
                          AF_INT(logbook->world), AF_INT(scrub->base),
                          AF_INT(AF_LESSER(scrub->position, scrub->through - 1)));
    if (base) {
        scrub->base = base;
        scrub_base(history, logbook, bytes);
    } else if (has_runs) {
        scrub_run(history, logbook, bytes);
    }
    return base || has_runs;
}

static bool scrub_slice(af_history *history, af_logbook *logbook)
{
    af_buffer bytes = {0};
    bool is_over = false;
    if (!logbook->scrub)
        begin_scrub(history, logbook);
    for (size_t done = 0; done < SLICE_BYTES && !is_over; done += bytes.size) {
        bytes.size = 0;
        is_over = !scrub_next(history, logbook, &bytes);
    }
    if (is_over)
        end_scrub(history, logbook);
    af_buffer_free(&bytes);
    return is_over;
}

bool af_history_scrub(af_history *history)
{
    bool has_ended_one = false;
    for (af_logbook *logbook = history->logbooks; logbook; logbook = logbook->hh.next)
        if (logbook->is_scrubbing)
            has_ended_one |= scrub_slice(history, logbook);
    return has_ended_one;
}
