/* A disk that can fail: an SQLite VFS that writes through to real files, and keeps its own record
 * of what a power cut would leave of state.db, journal.db, history.db, their logs and the snapshot
 * files. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { DISK_WRITE, DISK_SYNC } disk_step;
typedef enum { DISK_FINE, DISK_FULL, DISK_BROKEN } disk_verdict;

/* Becomes SQLite's default. The judge is asked before each step, by one thread at a time. */
void disk_install(disk_verdict (*judge)(disk_step step, const char *path));

/* As Linux does after a failed fsync: what is unsynced can still be read, and no later sync will
 * save it. */
void disk_disown(const char *path);
/* The moment of a crash: later writes are neither judged nor recorded. */
void disk_freeze(void);
/* Puts the files back as they were at the freeze. Without the power, each unsynced sector has that
 * chance in 4 of having reached the disk. */
void disk_thaw(bool has_power, uint64_t seed, unsigned chance);
/* The files have been replaced behind its back. */
void disk_forget(void);
