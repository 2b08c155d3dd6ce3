/* A story file and the world file that it names: the first story is read and played. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    af_fault fault;
    af_story story;
    begin();
    serve_files(bytes, size);
    const af_node *documents = af_source_read(&arena, "0", &fault);
    if (documents && af_source_require_stories(documents, &fault) &&
        af_story_read(&arena, "0", documents->items[0], &story, &fault))
        play(&story);
    inspect();
    check_storable();
    end();
    return 0;
}
