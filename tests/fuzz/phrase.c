/* Phrases, one to a line as KEY TEXT: checked, and then spoken in a small world with a past. */
#include <assert.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

static const char scene[] =
    "world:\n"
    "  acts: {steal: {effect: -0.5}, give: {effect: 0.4}, slay: {effect: -1, kills: true}}\n"
    "  facts: {grain: {value: 5}}\n"
    "  groups: {watch: {members: [kay, p1]}}\n"
    "  characters:\n"
    "    ann: {pronouns: she, ties: {pip: child, kay: spouse}, goals: {eat: {want: grain > 1}}}\n"
    "    kay: {pronouns: he, label: Sir Kay}\n"
    "    pip: {}\n"
    "steps:\n"
    "  - {act: steal, by: [p1, kay], to: ann, with: 40 gold, at: old_mill}\n"
    "  - {act: give, by: ann, to: kay, with: apple}\n"
    "  - {wait: 2d}\n"
    "  - {act: give, by: ann, to: kay, with: apple}\n"
    "  - {act: slay, by: p1, to: pip, seen_by: kay}\n"
    "  - {talk: kay, to: ann}\n"
    "  - {set: {grain: 0}}\n";

static void add_phrases(AfDefinition *definition, char *lines)
{
    for (char *line; (line = strsep(&lines, "\n"));) {
        char *key = strsep(&line, " ");
        if (!line)
            continue;
        AfDefinition__PhrasesEntry *entry = AF_NEW(&arena, definition__phrases_entry);
        entry->key = key;
        entry->value = line;
        AF_APPEND(&arena, definition, phrases) = entry;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    begin();
    af_story story = read_scene(scene);
    add_phrases(story.worlds->written.definition,
                af_arena_printf(&arena, "%.*s", (int)size, (const char *)bytes));
    play(&story);
    assert(size || is_at_rest()); /* The scene itself is sound. */
    interview("ann", "");
    interview("ann", "p1");
    interview("kay", "ann");
    end();
    return 0;
}
