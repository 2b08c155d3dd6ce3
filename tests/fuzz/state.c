/* A world's records, as one piece, and then a batch of the journal: all as if their checksums held.
 */
#include "core/commands/moves/moves.h"
#include "storage/base/journal.h"
#include "tests/fuzz/fuzz.h"

enum { PAGES_MAX = 4096 };

static void replay(af_reader batch)
{
    for (af_command command; af_command_read(&batch, &command);) {
        const AfReply *answer = af_arena_unpack(&arena, &af_reply__descriptor, command.answer.bytes,
                                                command.answer.size);
        if (!answer || !receive(command.request, answer))
            return;
    }
}

/* A table takes memory for every id below its highest, as it did in the world that was stored. */
static bool is_small(af_reader records)
{
    for (af_record record; af_read_record(&records, &record);)
        if (record.page > PAGES_MAX)
            return false;
    return true;
}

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
