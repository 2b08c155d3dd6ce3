/* A single daemon's journal, in journal.db. Each batch is one row with a checksum. The file is
 * checked when it is opened, and is refused if it lacks a batch that was acknowledged. */
#pragma once

#include "storage/base/journal.h"

typedef enum {
    AF_JOURNAL_KEEP,       /* To write. It must exist. */
    AF_JOURNAL_MAKE,       /* To write. It is made if it is missing. */
    AF_JOURNAL_READ,       /* Only to read. */
    AF_JOURNAL_READ_BACKUP /* Only to read, from the journal's tables in a backup. */
} af_journal_use;

af_journal *af_sqlite_journal_open(const char *path, af_journal_use use, af_error *error);
/* Its tables, which a backup has too. */
extern const char af_journal_sql[];
/* Adds a batch to those tables. Its context is an af_database. */
af_batch_visitor af_batch_insert;
