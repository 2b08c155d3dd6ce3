/* All that a client sends on one connection. */
#include "proto/wire/frame.h"
#include "tests/fuzz/fuzz.h"

enum { READ_BYTES = 61 }; /* So that frames and their lengths arrive in pieces. */

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    af_unframer unframer = {0};
    af_frame_status status = AF_FRAME_PARTIAL;
    ProtobufCBinaryData message;
    af_error error;
    begin();
    for (size_t at = 0; at < size && status != AF_FRAME_BROKEN; at += READ_BYTES) {
        af_buffer_append(&unframer.input, bytes + at, AF_LESSER(size - at, READ_BYTES));
        while ((status = af_unframe(&unframer, &message, &error)) == AF_FRAME_READY)
            receive((af_reader){message.data, message.len}, NULL);
    }
    af_unframer_free(&unframer);
    check_storable();
    end();
    return 0;
}
