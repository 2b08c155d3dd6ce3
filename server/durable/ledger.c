#include "server/durable/ledger.h"

void af_ledger_begin_store(af_ledger *ledger)
{
    for (size_t i = ledger->stored; i < ledger->all.count; i++)
        af_erasures_add(&ledger->storing, ledger->all.items[i]);
}

void af_ledger_end_store(af_ledger *ledger, bool committed)
{
    ledger->stored += committed ? ledger->storing.count : 0;
    af_erasures_free(&ledger->storing);
}
