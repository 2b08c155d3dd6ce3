/* A world's records, as one piece, and then a batch of the journal: all as if their checksums held.
 */
#include "storage/journal.h"
#include "tests/fuzz/fuzz.h"

static void replay(af_reader batch)
{
    for (af_command command; af_command_read(&batch, &command);) {
        const AfReply *answer = af_arena_unpack(&arena, &af_reply__descriptor, command.answer.bytes,
                                                command.answer.size);
        if (!answer || !receive(command.request, answer))
            return;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    af_reader in = {bytes, size}, records;
    begin();
    if (af_read_piece(&in, &records) && (!records.size || load(world, records))) {
        replay(in);
        inspect();
    }
    end();
    return 0;
}
