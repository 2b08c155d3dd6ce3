/* fuzz_seeds FOLDER STORY_FILE...: turns stories and phrases into inputs in FOLDER/TARGET/. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "core/commands/moves/moves.h"
#include "core/definition/phrasebook.h"
#include "core/world/job/touched.h"
#include "proto/forms/steps.h"
#include "proto/forms/yaml.h"
#include "tests/fuzz/fuzz.h"

enum { STORIES_PER_SAVE = 11 }; /* Each input of that fuzzer is slow. */

static const char *folder;

/* Keys and syntax that no built-in phrase has. */
static const af_phrase own_phrases[] = {
    {"deed.steal",
     "stole [{with} ]from {target's} {actor?me=x|he,it=y|many+plural=z|{[}}{details}"},
    {"routine.give", "a friend[ of {target}|{{}}]"},
    {"act.slay", "a murder"},
    {"goal.eat", "to eat"},
    {"forms", "dative feminine\nkin.child {name?she={=feminine}Tochter|{form?dative=Sohne|Sohn}}"},
    {"name.old_mill", "{form?object=the|a} mill"},
    {0},
};

static _Noreturn void give_up(const char *path, const char *reason)
{
    fprintf(stderr, "fuzz_seeds: %s: %s\n", path, reason);
    exit(1);
}

/* Empties the buffer. */
static void save(const char *target, af_buffer *seed)
{
    static unsigned number;
    const char *path = af_arena_printf(&arena, "%s/%s/%u", folder, target, number++);
    FILE *file = fopen(path, "w");
    if (!file || fwrite(seed->bytes, 1, seed->size, file) != seed->size || fclose(file))
        give_up(path, strerror(errno));
    af_buffer_free(seed);
}

static void append_file(af_buffer *bytes, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        give_up(path, strerror(errno));
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, file));)
        af_buffer_append(bytes, block, size);
    fclose(file);
}

static bool save_expressions(void *context, const af_step *step, af_mistake *mistake)
{
    (void)context, (void)mistake;
    if (step->own != &af_story_steps[AF_STEP_EXPECT])
        return true;
    af_buffer seed = {0};
    const char *text = af_node_item(af_story_step_value(step), 0)->text;
    af_buffer_append(&seed, text, strlen(text));
    save("expression", &seed);
    return true;
}

static void save_phrases(const af_phrase *phrases)
{
    for (; phrases->key; phrases++) {
        af_buffer seed = {0};
        af_buffer_printf(&seed, "%s %s", phrases->key, phrases->text);
        save("phrase", &seed);
    }
}

static void save_state(bool with_records, bool with_journal)
{
    af_buffer seed = {0};
    size_t piece = af_piece_begin(&seed);
    if (with_records)
        store(&seed);
    af_piece_end(&seed, piece);
    af_buffer_append(&seed, journal.bytes, with_journal ? journal.size : 0);
    save("state", &seed);
}

/* The ways of restoring take turns. */
static void save_saves(void)
{
    static uint8_t way;
    af_buffer seed = {0};
    af_buffer_append(&seed, &(uint8_t){way++}, 1);
    size_t piece = af_piece_begin(&seed);
    store(&seed);
    af_piece_end(&seed, piece);
    af_buffer_append(&seed, journal.bytes, journal.size);
    save("save", &seed);
}

/* A guest or a copy from the world that the fuzzer of saves has, and a whole save. */
static void save_visited(bool is_copy)
{
    af_departure departure = {0};
    if (!af_world_next_departure(world, &departure))
        return;
    AfTransfer arrival = AF_TRANSFER__INIT;
    af_departure_describe(world, &departure, &arrival, &arena);
    arrival.arrive =
        (ProtobufCBinaryData){departure.parcel.size,
                              af_arena_copy(&arena, departure.parcel.bytes, departure.parcel.size)};
    arrival.from_world = arrival.homes[0] = "elsewhere";
    arrival.passage = 1;
    arrival.copy = is_copy;
    if (is_copy) {
        af_absence_end(world, departure.cursor);
        world->header.expires_ms = AF_TIME_MS_MAX;
    }
    world->job.budget = AF_UNLIMITED;
    af_arrive(world, &arrival, &arena, &(af_error){0});
    af_touched_clear(world);
    save_saves();
    af_buffer seed = {0};
    af_save_write_world(world, 1, &seed);
    save("save", &seed);
}

/* The story's commands alone, then again on the world that they left, then with someone away. */
static void save_states(void)
{
    save_state(false, true);
    save_state(true, true);
    AfMove move = AF_MOVE__INIT;
    move.who = af_text(world, af_table_next(&world->characters, 0));
    move.to_world = "elsewhere";
    af_move(world, &move, &(af_error){0});
    af_touched_clear(world); /* As the end of a job would. */
    save_state(true, false);
    static unsigned stories;
    if (stories++ % STORIES_PER_SAVE == 0) {
        save_saves();
        save_visited(stories % 2);
    }
}

static void save_story(const char *path, const af_node *document)
{
    af_buffer seed = {0}, world_file = {0};
    af_fault fault;
    af_story story;
    const af_node *named = af_node_get(document, "world");
    af_yaml_write(&seed, document);
    if (named && named->kind == AF_NODE_SCALAR) {
        af_buffer_append(&seed, NEXT_FILE, strlen(NEXT_FILE));
        append_file(&seed, af_arena_printf(&arena, "%.*s%s", (int)(basename(path) - path), path,
                                           named->text));
    }
    serve_files(seed.bytes, seed.size);
    if (af_story_read(&arena, "0", document, 0, &story, &fault)) {
        play(&story);
        inspect();
        af_yaml_write(&world_file, story.worlds->written.node);
        save("world", &world_file);
        save("request", &transcript);
        af_walk_steps(&(af_walk){&arena, save_expressions, NULL, af_story_steps, .once = true},
                      story.steps, &fault.mistake);
        if (is_at_rest())
            save_states();
    }
    save("story", &seed);
}

int main(int count, char **arguments)
{
    folder = arguments[1];
    save_phrases(af_grammar_phrases);
    save_phrases(af_why_phrases);
    save_phrases(af_phrasebook);
    save_phrases(own_phrases);
    for (int i = 2; i < count; i++) {
        af_arena trees = {0};
        af_buffer bytes = {0};
        af_mistake mistake;
        append_file(&bytes, arguments[i]);
        const af_node *documents = af_yaml_read(&trees, bytes.bytes, bytes.size, &mistake);
        if (!documents)
            give_up(arguments[i], mistake.text);
        for (size_t at = 0; af_source_has_stories(documents) && at < documents->count; at++) {
            begin();
            save_story(arguments[i], documents->items[at]);
            end();
        }
        af_buffer_free(&bytes);
        af_arena_free(&trees);
    }
    return 0;
}
