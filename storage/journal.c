#include "storage/journal.h"

#define STORED_BYTES offsetof(af_command, name)

void af_command_append(af_buffer *batch, const af_command *command)
{
    af_buffer_append(batch, command, STORED_BYTES);
    const af_reader pieces[] = {command->name, command->client, command->request, command->answer};
    for (size_t i = 0; i < AF_COUNT(pieces); i++)
        af_piece_append(batch, pieces[i].bytes, pieces[i].size);
}

bool af_command_read(af_reader *batch, af_command *command)
{
    return af_read(batch, command, STORED_BYTES) && af_read_piece(batch, &command->name) &&
           af_read_piece(batch, &command->client) && af_read_piece(batch, &command->request) &&
           af_read_piece(batch, &command->answer);
}
