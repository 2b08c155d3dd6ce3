#include "tests/faults/disk.h"

#include <assert.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/base/noise.h"
#include "core/base/record.h"

enum { SECTOR_BYTES = 512 };

typedef struct {
    char *path;
    bool exists;
    bool is_new; /* A snapshot's file, until its folder is synced. */
    af_buffer cached, durable;
    af_buffer unsynced; /* Each an offset and a piece; an empty piece cuts the file off there. */
} record;

typedef struct {
    sqlite3_file base;
    const char *path;
    record *kept; /* NULL for a file that no restart reads. */
    sqlite3_file real[];
} handle;

static AF_ARRAY(record *) records;
static sqlite3_vfs *real_vfs;
static disk_verdict (*ask)(disk_step, const char *);
static bool frozen;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static void put(af_buffer *file, size_t offset, af_reader bytes)
{
    size_t end = offset + bytes.size;
    if (end > file->size)
        memset(af_buffer_reserve(file, end - file->size), 0, end - file->size);
    file->size = bytes.size ? AF_GREATER(file->size, end) : end;
    if (bytes.size)
        memcpy(file->bytes + offset, bytes.bytes, bytes.size);
}

static void copy(af_buffer *to, const af_buffer *from)
{
    to->size = 0;
    af_buffer_append(to, from->bytes, from->size);
}

static void note(record *kept, size_t offset, af_reader bytes)
{
    if (!kept || frozen)
        return;
    put(&kept->cached, offset, bytes);
    af_buffer_append(&kept->unsynced, &offset, sizeof offset);
    af_piece_append(&kept->unsynced, bytes.bytes, bytes.size);
}

static void land(record *kept, uint64_t seed, unsigned chance)
{
    af_reader writes = {kept->unsynced.bytes, kept->unsynced.size}, bytes;
    uint64_t rolls = 0;
    for (size_t at; af_read(&writes, &at, sizeof at) && af_read_piece(&writes, &bytes);) {
        do {
            size_t size = AF_LESSER(bytes.size, SECTOR_BYTES - at % SECTOR_BYTES);
            if (chance >= 4 || af_noise(seed, "", 0, rolls++) * 4 < chance)
                put(&kept->durable, at, (af_reader){bytes.bytes, size});
            bytes = (af_reader){bytes.bytes + size, bytes.size - size};
            at += size;
        } while (bytes.size);
    }
    kept->unsynced.size = 0;
}

static record *find(const char *path)
{
    AF_EACH (kept, &records)
        if (strcmp((*kept)->path, path) == 0)
            return *kept;
    return NULL;
}

void disk_disown(const char *path)
{
    record *kept = find(path);
    if (kept)
        kept->unsynced.size = 0;
}

void disk_freeze(void)
{
    frozen = true;
}

static void write_out(const record *kept)
{
    unlink(kept->path);
    FILE *file = kept->exists ? fopen(kept->path, "we") : NULL;
    assert(file || !kept->exists);
    if (file && kept->cached.size)
        fwrite(kept->cached.bytes, 1, kept->cached.size, file);
    if (file)
        fclose(file);
}

void disk_thaw(bool has_power, uint64_t seed, unsigned chance)
{
    AF_EACH (kept, &records) {
        if (!has_power) {
            (*kept)->exists &= !(*kept)->is_new || chance > 2;
            land(*kept, seed++, chance);
            copy(&(*kept)->cached, &(*kept)->durable);
        }
        write_out(*kept);
    }
    frozen = false;
}

void disk_forget(void)
{
    AF_EACH (kept, &records) {
        af_buffer_free(&(*kept)->cached);
        af_buffer_free(&(*kept)->durable);
        af_buffer_free(&(*kept)->unsynced);
        free((*kept)->path);
        free(*kept);
    }
    records.count = 0;
    frozen = false;
}

static sqlite3_file *real_of(sqlite3_file *file)
{
    return ((handle *)file)->real;
}

#define REAL(method, ...) real_of(file)->pMethods->method(real_of(file) __VA_OPT__(, ) __VA_ARGS__)

/* Under the mutex, so that a judge that cuts the power finds no step half done. */
static int on_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    pthread_mutex_lock(&mutex);
    int result = REAL(xRead, bytes, size, offset);
    pthread_mutex_unlock(&mutex);
    return result;
}

static int on_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    handle *own = (handle *)file;
    pthread_mutex_lock(&mutex);
    disk_verdict verdict = frozen ? DISK_FINE : ask(DISK_WRITE, own->path);
    int result = verdict == DISK_FULL     ? SQLITE_FULL
                 : verdict == DISK_BROKEN ? SQLITE_IOERR_WRITE
                                          : REAL(xWrite, bytes, size, offset);
    if (result == SQLITE_OK)
        note(own->kept, (size_t)offset, (af_reader){bytes, (size_t)size});
    pthread_mutex_unlock(&mutex);
    return result;
}

static int on_truncate(sqlite3_file *file, sqlite3_int64 size)
{
    pthread_mutex_lock(&mutex);
    int result = REAL(xTruncate, size);
    note(((handle *)file)->kept, (size_t)size, (af_reader){(const uint8_t *)"", 0});
    pthread_mutex_unlock(&mutex);
    return result;
}

/* Only the record is synced, which is much of why thousands of crashes take little time. */
static int on_sync(sqlite3_file *file, int flags)
{
    (void)flags;
    handle *own = (handle *)file;
    pthread_mutex_lock(&mutex);
    bool is_broken = !frozen && ask(DISK_SYNC, own->path) == DISK_BROKEN;
    if (is_broken)
        disk_disown(own->path);
    else if (own->kept && !frozen)
        land(own->kept, 0, 4);
    pthread_mutex_unlock(&mutex);
    return is_broken ? SQLITE_IOERR_FSYNC : SQLITE_OK;
}

/* clang-format off */
#define PASS(type, method, parameters, ...) \
    static type pass_##method parameters { return REAL(method, __VA_ARGS__); } /* NOLINT: syntax */
PASS(int, xClose, (sqlite3_file *file), )
PASS(int, xFileSize, (sqlite3_file *file, sqlite3_int64 *size), size)
PASS(int, xLock, (sqlite3_file *file, int how), how)
PASS(int, xUnlock, (sqlite3_file *file, int how), how)
PASS(int, xCheckReservedLock, (sqlite3_file *file, int *held), held)
PASS(int, xFileControl, (sqlite3_file *file, int what, void *value), what, value)
PASS(int, xSectorSize, (sqlite3_file *file), )
PASS(int, xDeviceCharacteristics, (sqlite3_file *file), )
PASS(int, xShmMap, (sqlite3_file *file, int page, int size, int grow, void volatile **memory),
     page, size, grow, memory)
PASS(int, xShmLock, (sqlite3_file *file, int first, int count, int how), first, count, how)
PASS(int, xShmUnmap, (sqlite3_file *file, int removes), removes)
/* clang-format on */

static void pass_xShmBarrier(sqlite3_file *file)
{
    REAL(xShmBarrier);
}

static const sqlite3_io_methods methods = {
    .iVersion = 2,
    .xClose = pass_xClose,
    .xRead = on_read,
    .xWrite = on_write,
    .xTruncate = on_truncate,
    .xSync = on_sync,
    .xFileSize = pass_xFileSize,
    .xLock = pass_xLock,
    .xUnlock = pass_xUnlock,
    .xCheckReservedLock = pass_xCheckReservedLock,
    .xFileControl = pass_xFileControl,
    .xSectorSize = pass_xSectorSize,
    .xDeviceCharacteristics = pass_xDeviceCharacteristics,
    .xShmMap = pass_xShmMap,
    .xShmLock = pass_xShmLock,
    .xShmBarrier = pass_xShmBarrier,
    .xShmUnmap = pass_xShmUnmap,
};

/* What a file holds when it is first seen counts as durable. */
static record *record_of(sqlite3_file *file, const char *path)
{
    assert(path);
    record *kept = find(path);
    if (!kept) {
        kept = AF_PUSH(&records) = af_alloc(sizeof *kept);
        kept->path = af_copy_text(path);
    }
    sqlite3_int64 size = 0;
    if (kept->exists || frozen)
        return kept;
    kept->exists = true;
    kept->is_new = strstr(path, "/snapshot-");
    kept->cached.size = kept->unsynced.size = 0;
    REAL(xFileSize, &size);
    kept->is_new &= !size;
    for (int piece; (piece = (int)AF_LESSER(size - (sqlite3_int64)kept->cached.size, 1 << 16));
         kept->cached.size += (size_t)piece)
        REAL(xRead, af_buffer_reserve(&kept->cached, (size_t)piece), piece,
             (sqlite3_int64)kept->cached.size);
    copy(&kept->durable, &kept->cached);
    return kept;
}

static int on_open(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags, int *given)
{
    (void)vfs;
    handle *own = (handle *)file;
    *own = (handle){.path = path ? path : ""};
    pthread_mutex_lock(&mutex);
    int result = real_vfs->xOpen(real_vfs, path, own->real, flags, given);
    file->pMethods = own->real->pMethods ? &methods : NULL;
    if (file->pMethods && (strstr(own->path, "/state.db") || strstr(own->path, "/journal.db") ||
                           strstr(own->path, "/history.db") || strstr(own->path, "/snapshot-")))
        own->kept = record_of(file, path);
    pthread_mutex_unlock(&mutex);
    return result;
}

static int on_delete(sqlite3_vfs *vfs, const char *path, int syncs_folder)
{
    (void)vfs, (void)syncs_folder;
    pthread_mutex_lock(&mutex);
    record *kept = frozen ? NULL : find(path);
    if (kept)
        kept->exists = false;
    int result = real_vfs->xDelete(real_vfs, path, false);
    pthread_mutex_unlock(&mutex);
    return result;
}

/* NOLINTBEGIN(*reserved-identifier): the linker's --wrap sets this name. */
int __wrap_fsync(int folder);
/* Apart from SQLite, the daemon syncs only folders. */
int __wrap_fsync(int folder)
{
    (void)folder;
    pthread_mutex_lock(&mutex);
    AF_EACH (kept, &records)
        (*kept)->is_new &= frozen;
    pthread_mutex_unlock(&mutex);
    return 0;
}
/* NOLINTEND(*reserved-identifier) */

void disk_install(disk_verdict (*judge)(disk_step step, const char *path))
{
    static sqlite3_vfs vfs;
    ask = judge;
    real_vfs = sqlite3_vfs_find(NULL);
    vfs = *real_vfs;
    vfs.zName = "faulty";
    vfs.szOsFile += sizeof(handle);
    vfs.xOpen = on_open;
    vfs.xDelete = on_delete;
    sqlite3_vfs_register(&vfs, true);
}
