/* A world's records, as one piece, and then a batch of the journal: all as if their checksums held.
 */
#include "core/commands/moves/moves.h"
#include "tests/fuzz/fuzz.h"

/* As when their moves are refused. */
static void bring_back_the_absent(void)
{
    for (af_departure departure = {0}; af_world_next_departure(world, &departure);) {
        AfTransfer transfer = AF_TRANSFER__INIT;
        transfer.stage_case = AF_TRANSFER__STAGE_RESTORE;
        transfer.restore = departure.number;
        world->job.budget = AF_UNLIMITED;
        af_transfer(world, &transfer, &(af_error){0});
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    af_reader in = {bytes, size}, records;
    begin();
    if (af_read_piece(&in, &records) && is_small(records) &&
        (!records.size || load(world, records))) {
        bring_back_the_absent();
        replay(in);
        inspect();
    }
    end();
    return 0;
}
