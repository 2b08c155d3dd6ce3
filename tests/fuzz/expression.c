/* One expression: asked, watched, and searched for a name, in a small world with a past. */
#include <assert.h>

#include "core/language/substitute.h"
#include "tests/fuzz/fuzz.h"

static const char scene[] =
    "world:\n"
    "  acts: {steal: {effect: -0.5}}\n"
    "  facts: {grain: {value: 5}, '*.health': {value: 100, range: [0, 100]}}\n"
    "  concepts: {storm: {valence: -0.5, links: {home: 0.5}}, home: {}}\n"
    "  groups: {watch: {members: [guard, p1]}}\n"
    "  characters: {ann: {goals: {eat: {want: grain > 1}}}, smith: {}, guard: {}}\n"
    "  outputs: {price: '1 - opinion(self, other)'}\n"
    "steps: [{act: steal, by: p1, to: smith, seen_by: [ann, guard], id: theft}]\n";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    begin();
    af_story story = read_scene(scene);
    play(&story);
    assert(af_world_summary(world).defined);
    const char *text = af_arena_printf(&arena, "%.*s", (int)size, (const char *)bytes);
    ask(text);
    af_expression_substitute(world, text, "p1", "Sir \"Jo\"", &arena);
    end();
    return 0;
}
