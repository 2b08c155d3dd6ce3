#include "storage/base/journal.h"

#define STORED_BYTES offsetof(af_command, name)

_Static_assert(STORED_BYTES == 24, "a change of these fields is a new format");

size_t af_command_append(af_buffer *batch, const af_command *command)
{
    af_buffer_append(batch, command, STORED_BYTES);
    af_piece_append(batch, command->name.bytes, command->name.size);
    af_piece_append(batch, command->client.bytes, command->client.size);
    size_t request = af_piece_begin(batch);
    if (command->request.bytes) {
        af_buffer_append(batch, command->request.bytes, command->request.size);
    } else {
        af_buffer_reserve(batch, 2 * command->request.size); /* So that it need not move soon. */
        batch->size += command->request.size;
    }
    af_piece_end(batch, request);
    af_piece_append(batch, command->answer.bytes, command->answer.size);
    return request;
}

bool af_command_read(af_reader *batch, af_command *command)
{
    return af_read(batch, command, STORED_BYTES) && af_read_piece(batch, &command->name) &&
           af_read_piece(batch, &command->client) && af_read_piece(batch, &command->request) &&
           af_read_piece(batch, &command->answer);
}

AfRequest *af_command_request(const af_command *command, af_arena *arena)
{
    return af_arena_unpack_trusted(arena, &af_request__descriptor, command->request.bytes,
                                   command->request.size);
}

AfReply *af_command_answer(const af_command *command, af_arena *arena)
{
    return af_arena_unpack_trusted(arena, &af_reply__descriptor, command->answer.bytes,
                                   command->answer.size);
}
