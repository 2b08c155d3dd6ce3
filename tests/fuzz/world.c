/* A world file and its sheets: read, applied, blamed and pruned while it is refused, and written
 * out again. */
#include <assert.h>

#include "clients/cli/files/prune.h"
#include "proto/forms/write.h"
#include "proto/forms/yaml.h"
#include "tests/fuzz/fuzz.h"

enum { TRIES_MAX = 4 };

static void check_writable(const AfDefinition *definition)
{
    af_buffer text = {0};
    af_mistake mistake;
    af_yaml_write(&text, af_write_message(&arena, &definition->base));
    const af_node *again = af_yaml_read(&arena, text.bytes, text.size, &mistake);
    assert(again);
    af_buffer_free(&text);
}

/* False, with the fault, if it is wrong. */
static bool try_world(af_written_world *written, af_fault *fault)
{
    if (!af_world_build(&arena, written, fault))
        return false;
    const AfError *refusal = apply(written->definition);
    if (refusal) {
        af_error error;
        af_error_from_message(&error, refusal);
        af_world_blame(written, &error, fault);
    } else if (af_world_summary(world).defined) {
        check_writable(written->definition);
    }
    return !refusal;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    af_fault fault;
    begin();
    serve_files(bytes, size);
    const af_node *documents = af_source_read(&arena, "0", &fault);
    if (documents && af_source_require_world(documents, &fault)) {
        af_written_world written = af_world_of_node(&arena, "0", documents->items[0]);
        for (int i = 0; i < TRIES_MAX && !try_world(&written, &fault); i++)
            if (!af_world_prune(&written, &fault))
                break;
    }
    inspect();
    check_storable();
    end();
    return 0;
}
