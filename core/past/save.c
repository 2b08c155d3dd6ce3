/* After the name come the `details`, a checksum of all up to there, the records as one zstd frame,
 * and a checksum of that frame. */
#include "core/past/save.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "core/base/version.h"
#include "core/commands/load.h"
#include "core/past/vetting.h"
#include "core/world/saving/snapshot.h"
#include "core/world/types/state.h"
#include "core/world/validation.h"

#define SQLITE_MAGIC "SQLite format 3"

enum {
    MAGIC_BYTES = sizeof AF_SAVE_MAGIC - 1,
    FORMAT = 2, /* It keeps step with the format of the records. Format 1 had no saves. */
    LEVEL = 1,
    WINDOW_LOG_MAX = 24,
    PIECE_BYTES = 1 << 20,
    EMPTY_RECORD_BYTES = 12,
};

/* Stored. */
typedef struct {
    uint64_t size; /* Of the whole save. */
    uint64_t record_bytes;
    int64_t taken_wall_ms;
    uint64_t rules;
} details;

_Static_assert(sizeof(details) == 32, "stored");

/* A table takes memory for each page below its highest. So that a small save cannot ask for much,
 * the records must be as long as if each of those had an empty one. */
static uint64_t least_bytes(af_reader records)
{
    uint64_t highest = 0;
    for (af_record record; af_read_record(&records, &record);)
        if (record.content.size)
            highest = AF_GREATER(highest, record.page);
    return highest * EMPTY_RECORD_BYTES;
}

typedef struct {
    af_buffer *save;
    size_t start, details_at;
    ZSTD_CCtx *zstd;
    details told;
    uint64_t least_bytes;
} writer;

static void compress(writer *w, af_reader bytes, ZSTD_EndDirective directive)
{
    ZSTD_inBuffer in = {bytes.bytes, bytes.size, 0};
    for (size_t left = 1; directive == ZSTD_e_end ? left : in.pos < in.size;) {
        size_t room = ZSTD_CStreamOutSize();
        ZSTD_outBuffer out = {af_buffer_reserve(w->save, room), room, 0};
        left = ZSTD_compressStream2(w->zstd, &out, &in, directive);
        if (ZSTD_isError(left))
            abort(); /* It is out of memory. */
        w->save->size += out.pos;
    }
}

static writer begin(const char *world, int64_t taken_wall_ms, af_buffer *save)
{
    writer w = {save, save->size, .zstd = ZSTD_createCCtx(),
                .told = {.taken_wall_ms = taken_wall_ms, .rules = AF_RULES_VERSION}};
    if (!w.zstd)
        abort();
    ZSTD_CCtx_setParameter(w.zstd, ZSTD_c_compressionLevel, LEVEL);
    af_buffer_append(save, AF_SAVE_MAGIC, MAGIC_BYTES);
    af_buffer_append(save, &(uint32_t){FORMAT}, sizeof(uint32_t));
    af_piece_append(save, world, strlen(world));
    w.details_at = save->size;
    af_buffer_append(save, &w.told, sizeof w.told);
    af_buffer_append(save, &(uint64_t){0}, sizeof(uint64_t));
    return w;
}

static void add(writer *w, af_reader records)
{
    uint64_t least = least_bytes(records);
    w->least_bytes = AF_GREATER(w->least_bytes, least);
    w->told.record_bytes += records.size;
    compress(w, records, ZSTD_e_continue);
}

static void finish(writer *w)
{
    static const uint32_t filler[] = {AF_RECORD_NAMES, UINT32_MAX, 0};
    while (w->told.record_bytes < w->least_bytes)
        add(w, (af_reader){(const uint8_t *)filler, sizeof filler});
    compress(w, (af_reader){0}, ZSTD_e_end);
    ZSTD_freeCCtx(w->zstd);

    af_buffer *save = w->save;
    size_t checksum_at = w->details_at + sizeof w->told, frame_at = checksum_at + sizeof(uint64_t);
    uint64_t checksum = XXH3_64bits(save->bytes + frame_at, save->size - frame_at);
    af_buffer_append(save, &checksum, sizeof checksum);
    w->told.size = save->size - w->start;
    memcpy(save->bytes + w->details_at, &w->told, sizeof w->told);
    checksum = XXH3_64bits(save->bytes + w->start, checksum_at - w->start);
    memcpy(save->bytes + checksum_at, &checksum, sizeof checksum);
}

void af_save_write(af_save_label label, const af_reader *pieces, size_t count, af_buffer *save)
{
    writer w = begin(label.world, label.taken_wall_ms, save);
    for (size_t i = 0; i < count; i++)
        add(&w, pieces[i]);
    finish(&w);
}

void af_save_write_world(af_world *world, int64_t taken_wall_ms, af_buffer *save)
{
    writer w = begin(world->name, taken_wall_ms, save);
    af_snapshot_begin(world, true);
    for (bool is_last = false; !is_last;) {
        af_buffer piece;
        is_last = af_snapshot_take(world, PIECE_BYTES, &piece);
        add(&w, (af_reader){piece.bytes, piece.size});
        af_buffer_free(&piece);
    }
    finish(&w);
}

static bool damaged(af_error *error, const char *how)
{
    return af_fail(error, AF_CODE_INVALID, "the save is damaged: %s; use another copy", how);
}

static bool is_cut_in_label(af_error *error, af_reader save)
{
    return af_fail(error, AF_CODE_INVALID,
                   "the save is cut short: it has only %zu bytes; use a complete copy", save.size);
}

static bool check_magic(af_reader save, af_error *error)
{
    if (!save.size)
        return af_fail(error, AF_CODE_INVALID, "this is no save: it is empty");
    if (memcmp(save.bytes, AF_SAVE_MAGIC, AF_LESSER(save.size, (size_t)MAGIC_BYTES)) == 0)
        return true;
    if (save.size >= sizeof SQLITE_MAGIC &&
        memcmp(save.bytes, SQLITE_MAGIC, sizeof SQLITE_MAGIC) == 0)
        return af_fail(error, AF_CODE_INVALID,
                       "this is no save but an SQLite file, such as a backup; take one world from "
                       "a backup with `affect restore FILE --world NAME`");
    return af_fail(error, AF_CODE_INVALID, "this is no save; `affect save` makes one");
}

static bool check_version(const char *what, uint64_t found, unsigned known, af_error *error)
{
    return found <= known || af_fail(error, AF_CODE_INVALID,
                                     "the save comes from a newer release: it has %s %" PRIu64
                                     ", and this daemon knows up to %s %u; upgrade the daemon",
                                     what, found, what, known);
}

static bool check_size(af_reader save, uint64_t size, af_error *error)
{
    if (save.size < size)
        return af_fail(error, AF_CODE_INVALID,
                       "the save is cut short: it has %zu of its %" PRIu64
                       " bytes; use a complete copy",
                       save.size, size);
    return save.size == size ||
           af_fail(error, AF_CODE_INVALID,
                   "the save has %" PRIu64 " bytes, but %zu were given; leave out what follows it",
                   size, save.size);
}

/* Leaves the frame and its checksum in `rest`. */
static bool read_label(af_reader *rest, af_reader *name, details *told, af_error *error)
{
    af_reader save = *rest;
    uint32_t format, length;
    uint64_t checksum;
    if (!check_magic(save, error))
        return false;
    if (!af_read(rest, (char[MAGIC_BYTES]){0}, MAGIC_BYTES) ||
        !af_read(rest, &format, sizeof format))
        return is_cut_in_label(error, save);
    if (!check_version("format", format, FORMAT, error))
        return false;
    if (af_read(&(af_reader){rest->bytes, rest->size}, &length, sizeof length) &&
        length > AF_NAME_BYTES_MAX)
        return damaged(error, "its label is wrong");
    if (!af_read_piece(rest, name) || !af_read(rest, told, sizeof *told) ||
        !af_read(rest, &checksum, sizeof checksum))
        return is_cut_in_label(error, save);
    if (checksum != XXH3_64bits(save.bytes, save.size - rest->size - sizeof checksum) ||
        format != FORMAT || !af_text_is_sound(*name) || told->taken_wall_ms < 0 ||
        !af_time_is_valid(told->taken_wall_ms) || told->record_bytes > AF_VALID_MAX)
        return damaged(error, "its label is wrong");
    return check_version("rules", told->rules, AF_RULES_VERSION, error);
}

static bool read_whole(af_reader *rest, af_reader *name, details *told, af_error *error)
{
    af_reader save = *rest;
    return read_label(rest, name, told, error) && check_size(save, told->size, error);
}

af_reader af_save_next(af_reader *saves)
{
    af_reader first = *saves, rest = *saves, name;
    details told;
    if (read_label(&rest, &name, &told, &(af_error){0}) && told.size > first.size - rest.size)
        first.size = AF_LESSER(first.size, told.size);
    *saves = (af_reader){first.size ? first.bytes + first.size : NULL, saves->size - first.size};
    return first;
}

bool af_save_read_label(af_reader save, af_save_label *label, af_arena *arena, af_error *error)
{
    af_reader name;
    details told;
    if (!read_whole(&save, &name, &told, error))
        return false;
    *label = (af_save_label){af_read_text(arena, name), told.taken_wall_ms, told.record_bytes};
    return true;
}

/* It takes memory only as the records come, since `size` may be a lie. */
static bool decompress(af_reader frame, uint64_t size, af_buffer *records)
{
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    if (!zstd)
        abort();
    ZSTD_DCtx_setParameter(zstd, ZSTD_d_windowLogMax, WINDOW_LOG_MAX);
    ZSTD_inBuffer in = {frame.bytes, frame.size, 0};
    size_t left = 1;
    for (bool moves = true; moves && left && !ZSTD_isError(left);) {
        size_t room = AF_LESSER(size - records->size, (size_t)PIECE_BYTES), read = in.pos;
        ZSTD_outBuffer out = {af_buffer_reserve(records, room + 1), room, 0};
        left = ZSTD_decompressStream(zstd, &out, &in);
        records->size += out.pos;
        moves = out.pos || in.pos > read;
    }
    ZSTD_freeDCtx(zstd);
    return !left && in.pos == in.size && records->size == size;
}

static bool load_records(af_world *world, af_reader records)
{
    return records.size >= least_bytes(records) && af_world_load_pieces(world, &records, 1) &&
           af_world_vet(world);
}

bool af_save_load(af_reader save, af_world *world, af_error *error)
{
    af_reader name;
    details told;
    uint64_t checksum;
    if (!read_whole(&save, &name, &told, error))
        return false;
    af_reader frame = {save.bytes, save.size - AF_LESSER(save.size, sizeof checksum)};
    if (!af_read(&(af_reader){save.bytes + frame.size, save.size - frame.size}, &checksum,
                 sizeof checksum) ||
        checksum != XXH3_64bits(frame.bytes, frame.size))
        return damaged(error, "it fails its checksum");
    af_buffer records = {0};
    bool ok = decompress(frame, told.record_bytes, &records) &&
              load_records(world, (af_reader){records.bytes, records.size});
    af_buffer_free(&records);
    return ok || damaged(error, "what it holds is no world");
}
