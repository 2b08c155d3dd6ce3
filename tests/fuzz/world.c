/* A world file: read, applied, blamed if it is refused, and written out again. */
#include <assert.h>

#include "proto/forms/write.h"
#include "proto/forms/yaml.h"
#include "tests/fuzz/fuzz.h"

static void check_writable(const AfDefinition *definition)
{
    af_buffer text = {0};
    af_mistake mistake;
    af_yaml_write(&text, af_write_message(&arena, &definition->base));
    const af_node *again = af_yaml_read(&arena, text.bytes, text.size, &mistake);
    assert(again);
    af_buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    af_fault fault;
    af_written_world written;
    begin();
    serve_files(bytes, size);
    const af_node *documents = af_source_read(&arena, "0", &fault);
    if (documents && af_world_from_file(&arena, "0", documents, &written, &fault)) {
        const AfError *refusal = apply(written.definition);
        if (refusal) {
            af_error error;
            af_error_from_message(&error, refusal);
            af_world_blame(&written, &error, &fault);
        } else if (af_world_summary(world).defined) {
            check_writable(written.definition);
        }
    }
    inspect();
    check_storable();
    end();
    return 0;
}
