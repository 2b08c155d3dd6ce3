#include "storage/history/timeline.h"

af_bases af_history_bases(af_history *history, uint64_t world)
{
    af_bases bases = {0};
    sqlite3_stmt *row =
        AF_QUERY(&history->database,
                 "SELECT id, kind, position, time_ms, wall_ms, birth_ms, parent, replaced_ms, "
                 "record_bytes FROM bases WHERE world = ? AND is_sealed ORDER BY id",
                 AF_INT(world));
    while (af_database_step(&history->database, row))
        AF_PUSH(&bases) = (af_base){sqlite3_column_int64(row, 0),
                                    sqlite3_column_int(row, 1),
                                    {sqlite3_column_int64(row, 2), sqlite3_column_int64(row, 3)},
                                    sqlite3_column_int64(row, 4),
                                    sqlite3_column_int64(row, 5),
                                    sqlite3_column_int64(row, 6),
                                    sqlite3_column_int64(row, 7),
                                    sqlite3_column_int64(row, 8)};
    return bases;
}

static int compare_segments(const void *a, const void *b)
{
    return AF_ORDER(((const af_segment *)a)->base.id, ((const af_segment *)b)->base.id);
}

af_timeline af_timeline_to(const af_bases *bases, af_point end)
{
    af_timeline timeline = {0};
    for (size_t i = bases->count; i-- > 0;) {
        const af_base *base = &bases->items[i];
        if (base->point.position > end.position ||
            (base->kind == AF_BASE_PLAIN && base->point.time_ms > end.time_ms))
            continue;
        AF_PUSH(&timeline) = (af_segment){*base, end};
        if (base->kind == AF_BASE_START || base->kind == AF_BASE_RESTORE)
            break;
        end = base->point;
        if (base->kind == AF_BASE_REWIND)
            end.position = base->parent;
    }
    AF_SORT(&timeline, compare_segments);
    return timeline;
}

af_extent af_history_extent(af_history *history, uint64_t world)
{
    const af_logbook *logbook = af_logbook_find(history, world);
    if (!logbook)
        return (af_extent){0};
    af_bases bases = af_history_bases(history, world);
    af_timeline timeline = af_timeline_to(&bases, (af_point){INT64_MAX, INT64_MAX});
    af_extent extent = {.is_kept = timeline.count, .bytes = logbook->bytes};
    if (timeline.count) {
        af_database *database = &history->database;
        int64_t last = AF_RUN(database, "SELECT max(id) FROM bases WHERE world = ?", AF_INT(world));
        extent.since_ms = timeline.items->base.point.time_ms;
        extent.base_wall_ms =
            AF_RUN(database, "SELECT wall_ms FROM bases WHERE id = ?", AF_INT(last));
        extent.base_position =
            AF_RUN(database, "SELECT position FROM bases WHERE id = ?", AF_INT(last));
        extent.tail_bytes = AF_RUN(
            database, "SELECT sum(bytes) FROM parts WHERE world = ? AND kind = 0 AND place > ?",
            AF_INT(world), AF_INT(extent.base_position));
    }
    free(timeline.items);
    free(bases.items);
    return extent;
}
