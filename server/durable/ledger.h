/* A single daemon's ledger of erased names. All of it is in memory, and each checkpoint stores the
 * entries that are new. The journal is trimmed only after that, so if the daemon dies first, the
 * replay finds them again. */
#pragma once

#include "storage/base/erasures.h"

typedef struct {
    af_erasures all;
    size_t stored;       /* So many of the first are in state.db. */
    af_erasures storing; /* A copy of the next, for the state's thread. */
} af_ledger;

static inline bool af_ledger_has_news(const af_ledger *ledger)
{
    return ledger->stored < ledger->all.count;
}

/* Before a checkpoint's commit, and after it. */
void af_ledger_begin_store(af_ledger *ledger);
void af_ledger_end_store(af_ledger *ledger, bool committed);
