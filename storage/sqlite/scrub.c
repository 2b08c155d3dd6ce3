#include "storage/sqlite/scrub.h"

#include <string.h>

/* Offsets and sizes in SQLite's file format. */
enum {
    FIRST_TRUNK_AT = 32,
    TRUNK_COUNT_AT = 4,
    TRUNK_LEAVES_AT = 8,
    CELL_COUNT_AT = 3,
    CELLS_START_AT = 5,
    LEAF_HEADER_BYTES = 8,
    INTERIOR_HEADER_BYTES = 12,
    LEAF_FLAG = 8,
    PAGE_NUMBER_BYTES = 4,
};

typedef struct {
    af_database *database;
    sqlite3_file *file;
    size_t page_size;
    uint32_t page_count, number; /* Of the page that has been read. */
    uint8_t *page;
} scrubber;

static uint32_t big_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static bool check(scrubber *s, int result)
{
    if (result != SQLITE_OK && !s->database->failed) {
        af_database_fail(s->database, "%s", sqlite3_errstr(result & 0xff));
        if (result == SQLITE_FULL)
            s->database->error.code = AF_CODE_LIMIT;
    }
    return !s->database->failed;
}

static sqlite3_int64 page_offset(const scrubber *s)
{
    return (sqlite3_int64)(s->number - 1) * (sqlite3_int64)s->page_size;
}

static bool read_page(scrubber *s, uint32_t number)
{
    s->number = number;
    if (!check(s, number && number <= s->page_count ? SQLITE_OK : SQLITE_CORRUPT))
        return false;
    int result = s->file->pMethods->xRead(s->file, s->page, (int)s->page_size, page_offset(s));
    /* A free page at the end may never have been written, and reads as zeroes. */
    return check(s, result == SQLITE_IOERR_SHORT_READ ? SQLITE_OK : result);
}

static void clear(scrubber *s, size_t from, size_t to)
{
    if (!check(s, from <= to && to <= s->page_size ? SQLITE_OK : SQLITE_CORRUPT))
        return;
    uint8_t *unused = s->page + from;
    if (from == to || (!unused[0] && memcmp(unused, unused + 1, to - from - 1) == 0))
        return;
    memset(unused, 0, to - from);
    check(s, s->file->pMethods->xWrite(s->file, unused, (int)(to - from),
                                       page_offset(s) + (sqlite3_int64)from));
}

static void clear_middle(scrubber *s)
{
    size_t header = s->page[0] & LEAF_FLAG ? LEAF_HEADER_BYTES : INTERIOR_HEADER_BYTES;
    clear(s, header + (size_t)2 * big_endian(s->page + CELL_COUNT_AT, 2),
          big_endian(s->page + CELLS_START_AT, 2));
}

static void clear_table(scrubber *s, const char *table)
{
    sqlite3_stmt *pages =
        AF_QUERY(s->database,
                 "SELECT pageno, pagetype = 'overflow', payload FROM sqlite_schema t "
                 "CROSS JOIN dbstat d ON d.name = t.name WHERE tbl_name = ? AND rootpage "
                 "AND (pagetype != 'overflow' OR unused)",
                 AF_TEXT(table));
    while (af_database_step(s->database, pages) && read_page(s, sqlite3_column_int64(pages, 0))) {
        if (sqlite3_column_int(pages, 1))
            clear(s, PAGE_NUMBER_BYTES + sqlite3_column_int(pages, 2), s->page_size);
        else
            clear_middle(s);
    }
}

/* Free pages are listed on a chain of trunk pages, which are free themselves. */
static void clear_free_pages(scrubber *s)
{
    uint32_t trunk = read_page(s, 1) ? big_endian(s->page + FIRST_TRUNK_AT, PAGE_NUMBER_BYTES) : 0;
    for (uint32_t left = s->page_count; trunk && left && read_page(s, trunk); left--) {
        size_t end = TRUNK_LEAVES_AT + (size_t)PAGE_NUMBER_BYTES *
                                           big_endian(s->page + TRUNK_COUNT_AT, PAGE_NUMBER_BYTES);
        clear(s, end, s->page_size);
        uint8_t *list = af_copy(s->page, s->page_size);
        for (size_t at = TRUNK_LEAVES_AT; at < end && !s->database->failed; at += PAGE_NUMBER_BYTES)
            if (read_page(s, big_endian(list + at, PAGE_NUMBER_BYTES)))
                clear(s, 0, s->page_size);
        trunk = big_endian(list, PAGE_NUMBER_BYTES);
        free(list);
    }
}

bool af_database_scrub(af_database *database, const char *const *tables, bool with_free_pages)
{
    if (!af_database_empty_log(database) || database->failed)
        return false;
    if (!sqlite3_compileoption_used("ENABLE_DBSTAT_VTAB")) {
        AF_RUN(database, "VACUUM"); /* Nothing says which pages are whose, so all are written. */
        return af_database_empty_log(database);
    }
    AF_RUN(database, "BEGIN IMMEDIATE"); /* Keeps other programs from writing it. */
    scrubber s = {.database = database,
                  .page_size = AF_RUN(database, "PRAGMA page_size"),
                  .page_count = AF_RUN(database, "PRAGMA page_count")};
    s.page = af_alloc(s.page_size);
    sqlite3_file_control(database->sqlite, "main", SQLITE_FCNTL_FILE_POINTER, &s.file);
    /* With something in the log, the file would not be what SQLite reads. */
    bool is_alone = !af_database_log_bytes(database);
    for (; is_alone && *tables; tables++)
        clear_table(&s, *tables);
    if (is_alone && with_free_pages)
        clear_free_pages(&s);
    check(&s, s.file->pMethods->xSync(s.file, SQLITE_SYNC_NORMAL));
    AF_RUN(database, "COMMIT");
    sqlite3_db_release_memory(database->sqlite); /* Or its cache would write the bytes back. */
    free(s.page);
    return is_alone;
}
