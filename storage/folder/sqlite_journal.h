#pragma once

#include "storage/base/journal.h"

typedef enum {
    AF_JOURNAL_KEEP,
    AF_JOURNAL_MAKE,
    AF_JOURNAL_READ,
    AF_JOURNAL_READ_BACKUP
} af_journal_use;

af_journal *af_sqlite_journal_open(const char *path, af_journal_use use, af_error *error);
/* Its tables, which a backup has too. */
extern const char af_journal_sql[];
