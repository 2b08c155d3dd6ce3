#include "storage/history/parts.h"

#include <sodium.h>

enum {
    ROW_BYTES = 120, /* What a part takes beside its content. */
    UNCOMMITTED_BYTES_MAX = 8 << 20,
    UNPACKED_BYTES_MAX = 1 << 30,
};

_Static_assert(AF_PART_KEY_BYTES == crypto_stream_chacha20_KEYBYTES, "ChaCha20's key");

/* Encrypts or decrypts. No key is used twice, so the nonce need not vary. */
static void apply_key(af_buffer *bytes, const uint8_t *key)
{
    static const uint8_t nonce[crypto_stream_chacha20_NONCEBYTES];
    crypto_stream_chacha20_xor(bytes->bytes, bytes->bytes, bytes->size, nonce, key);
}

void af_part_write(af_history *history, af_logbook *logbook, af_part_kind kind, uint64_t place,
                   af_reader bytes)
{
    af_database *database = &history->database;
    af_buffer stored = {0};
    uint8_t key[AF_PART_KEY_BYTES];
    size_t room = ZSTD_compressBound(bytes.size);
    stored.size = ZSTD_compress2(history->compressor, af_buffer_reserve(&stored, room), room,
                                 bytes.bytes, bytes.size);
    if (ZSTD_isError(stored.size)) {
        af_database_fail(database, "%s", ZSTD_getErrorName(stored.size));
        stored.size = 0;
    }
    randombytes_buf(key, sizeof key);
    apply_key(&stored, key);

    uint64_t cost = stored.size + ROW_BYTES;
    af_database_begin(&history->database);
    AF_RUN(database, "INSERT INTO parts VALUES (NULL, ?, ?, ?, ?, ?)", AF_INT(logbook->world),
           AF_INT(kind), AF_INT(place), AF_INT(cost), AF_BLOB(key, sizeof key));
    AF_RUN(database, "INSERT INTO contents VALUES (last_insert_rowid(), ?)",
           AF_BLOB(stored.bytes, stored.size));
    af_buffer_free(&stored);
    logbook->bytes += cost;
    history->bytes += cost;
    af_logbook_note_news(history, logbook);
    if ((history->uncommitted_bytes += cost) > UNCOMMITTED_BYTES_MAX)
        af_history_commit(history);
}

void af_parts_delete(af_history *history, af_logbook *logbook, af_part_kind kind, uint64_t first,
                     uint64_t last)
{
    af_database_begin(&history->database);
    sqlite3_stmt *gone = AF_QUERY(
        &history->database,
        "DELETE FROM parts WHERE world = ? AND kind = ? AND place BETWEEN ? AND ? RETURNING bytes",
        AF_INT(logbook->world), AF_INT(kind), AF_INT(first), AF_INT(last));
    while (af_database_step(&history->database, gone)) {
        logbook->bytes -= sqlite3_column_int64(gone, 0);
        history->bytes -= sqlite3_column_int64(gone, 0);
        history->is_dirty = true;
    }
    af_logbook_note_news(history, logbook);
}

void af_base_delete(af_history *history, af_logbook *logbook, int64_t base)
{
    af_parts_delete(history, logbook, AF_PART_TEXT, base, base);
    af_parts_delete(history, logbook, AF_PART_BULK, base, base);
    AF_RUN(&history->database, "DELETE FROM bases WHERE id = ?", AF_INT(base));
    if (logbook->open_base == base)
        logbook->open_base = 0;
}

bool af_part_fetch(af_history *history, af_part_reader *reader)
{
    bool found = false;
    sqlite3_stmt *row = AF_QUERY(
        &history->database,
        "SELECT place, id, key, content FROM parts JOIN contents USING (id) WHERE world = ? "
        "AND kind = ? AND (place, id) > (?, ?) AND place <= ? ORDER BY place, id LIMIT 1",
        AF_INT(reader->world), AF_INT(reader->kind), AF_INT(reader->place), AF_INT(reader->id),
        AF_INT(reader->last));
    while (af_database_step(&history->database, row)) {
        af_reader key = af_column_bytes(row, 2), content = af_column_bytes(row, 3);
        reader->place = sqlite3_column_int64(row, 0);
        reader->id = sqlite3_column_int64(row, 1);
        af_read(&key, reader->key, sizeof reader->key);
        reader->stored.size = 0;
        af_buffer_append(&reader->stored, content.bytes, content.size);
        found = true;
    }
    return found;
}

bool af_part_unpack(af_part_reader *reader, af_buffer *bytes)
{
    af_buffer *stored = &reader->stored;
    if (!stored->size)
        return false;
    apply_key(stored, reader->key);
    unsigned long long size = ZSTD_getFrameContentSize(stored->bytes, stored->size);
    if (size > UNPACKED_BYTES_MAX ||
        ZSTD_decompress(af_buffer_reserve(bytes, size), size, stored->bytes, stored->size) != size)
        return false;
    bytes->size += size;
    return true;
}
