#include "storage/history/trimming.h"

#include "storage/history/parts.h"

enum { WASTE_BYTES_PER_STEP = 32 << 20, KEPT_FREE_BYTES = 1 << 20, USED_PER_FREE = 4 };

/* Makes that base the first. */
static void cut_before(af_history *history, af_logbook *logbook, int64_t base)
{
    af_database *database = &history->database;
    af_sql_value world = AF_INT(logbook->world);
    uint64_t position = AF_RUN(database, "SELECT position FROM bases WHERE id = ?", AF_INT(base));
    af_parts_delete(history, logbook, AF_PART_TEXT, 0, base - 1);
    af_parts_delete(history, logbook, AF_PART_BULK, 0, base - 1);
    af_parts_delete(history, logbook, AF_PART_RUN, 0, position);
    AF_RUN(database, "DELETE FROM bases WHERE world = ? AND id < ?", world, AF_INT(base));
    AF_RUN(database, "DELETE FROM erasures WHERE world = ? AND position < ? AND name IS NULL",
           world, AF_INT(position));
}

void af_history_expire(af_history *history, int64_t wall_ms)
{
    for (af_logbook *logbook = history->logbooks; logbook; logbook = logbook->hh.next) {
        int64_t base = AF_RUN(&history->database,
                              "SELECT nullif(max(id), min(id)) FROM bases "
                              "WHERE world = ? AND wall_ms <= ? AND is_sealed",
                              AF_INT(logbook->world), AF_INT(wall_ms));
        if (base)
            cut_before(history, logbook, base);
    }
}

/* The base whose neighbours are closest together, relative to its age. So looking back on the
 * recent past stays quickest. */
static int64_t least_useful_base(af_history *history, const af_logbook *logbook, int64_t wall_ms)
{
    return AF_RUN(&history->database,
                  "SELECT id FROM (SELECT id, kind, (lead(wall_ms) OVER w - lag(wall_ms) OVER w + "
                  "1.0) / max(? - wall_ms, 1) AS gap FROM bases WHERE world = ? AND is_sealed "
                  "WINDOW w AS (ORDER BY id)) WHERE NOT kind AND gap NOT NULL ORDER BY gap LIMIT 1",
                  AF_INT(wall_ms), AF_INT(logbook->world));
}

static void give_way(af_history *history, int64_t wall_ms)
{
    af_database *database = &history->database;
    af_logbook *largest = history->logbooks;
    for (af_logbook *logbook = largest; logbook; logbook = logbook->hh.next)
        largest = logbook->bytes > largest->bytes ? logbook : largest;
    af_sql_value world = AF_INT(largest->world);
    uint64_t base_bytes =
        AF_RUN(database, "SELECT sum(bytes) FROM parts WHERE world = ? AND kind > 0", world);
    int64_t base =
        base_bytes > largest->bytes / 2 ? least_useful_base(history, largest, wall_ms) : 0;
    if (base)
        af_base_delete(history, largest, base);
    else if ((base = AF_RUN(database,
                            "SELECT id FROM bases WHERE world = ? AND is_sealed ORDER BY id "
                            "LIMIT 1 OFFSET 1",
                            world)))
        cut_before(history, largest, base);
    else
        af_history_drop(history, largest->world);
}

/* False if there was none. */
static bool delete_waste(af_history *history)
{
    af_database *database = &history->database;
    int64_t last = AF_RUN(database,
                          "SELECT max(id) FROM (SELECT id, sum(bytes) OVER (ORDER BY id) - bytes "
                          "AS before FROM (SELECT * FROM waste ORDER BY id LIMIT 4096)) "
                          "WHERE before < ?",
                          AF_INT(WASTE_BYTES_PER_STEP));
    if (!last)
        return false;
    af_database_begin(&history->database);
    af_database_execute(database, "PRAGMA secure_delete = OFF"); /* They have no keys. */
    AF_RUN(database, "DELETE FROM contents WHERE id IN (SELECT id FROM waste WHERE id <= ?)",
           AF_INT(last));
    af_database_execute(database, "PRAGMA secure_delete = ON");
    AF_RUN(database, "DELETE FROM waste WHERE id <= ?", AF_INT(last));
    return true;
}

uint64_t af_history_file_bytes(af_history *history)
{
    af_database_use use = af_database_measure(&history->database);
    return use.used + use.free;
}

bool af_history_trim(af_history *history, uint64_t bytes_max, int64_t wall_ms)
{
    af_database *database = &history->database;
    /* The rest is for free pages, and for pages that are not full. */
    if (history->bytes > bytes_max / 8 * 7 && history->logbooks) {
        give_way(history, wall_ms);
        return true;
    }
    if (delete_waste(history))
        return true;
    af_database_use use = af_database_measure(database);
    if (use.free <= AF_GREATER(use.used / USED_PER_FREE, KEPT_FREE_BYTES) &&
        (!use.free || use.used + use.free <= bytes_max))
        return false;
    af_history_commit(history);
    af_database_execute(database, "PRAGMA incremental_vacuum(2048)");
    return true;
}
