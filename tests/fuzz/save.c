/* A save as it is. If it is none: a byte that chooses how to restore, the records of a save as one
 * piece, and a batch of the journal. Those records get their checksums and compression here. */
#include <assert.h>
#include <sanitizer/lsan_interface.h>
#include <string.h>

#include "core/world/types/state.h"
#include "proto/forms/steps.h"
#include "proto/forms/yaml.h"
#include "proto/wire/reflect.h"
#include "tests/fuzz/fuzz.h"

enum { HAD_NAME = 1, REPLACES = 2, IS_VISITED = 4, RUNS_TIMERS = 8 };
enum { RECORD_BYTES_MAX = 1 << 20, INSTANTS = 32 };

#define WALL_MS (50 * AF_YEAR_MS)

static const uint8_t key[AF_HASH_KEY_BYTES];

static const char scene[] = "story: a world to replace\n"
                            "world: {include: standard_acts, groups: {watch: {}},\n"
                            "        characters: {ann: {groups: [watch]}, bob: {}, smith: {}}}\n"
                            "steps:\n"
                            "- {act: steal, by: p1, to: ann, seen_by: bob, id: theft}\n"
                            "- {rename: smith, to: guard}\n"
                            "- {copy: guard, to_world: elsewhere}\n"
                            "- {move: ann, to_world: elsewhere}\n"
                            "- {move: bob, to_world: elsewhere}\n";

static void transfer(af_world *target, AfTransfer *stage)
{
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_TRANSFER;
    request.transfer = stage;
    af_job job = {target,          af_arena_clone(&arena, &request.base), "", WALL_MS, &arena,
                  .recorded = NULL};
    af_job_run(&job, AF_UNLIMITED);
}

/* Its absences arrive in the other world, as the courier would take them. */
static void carry(af_world *from, af_world *to)
{
    for (af_departure departure = {0}; af_world_next_departure(from, &departure);) {
        AfTransfer stage = AF_TRANSFER__INIT;
        stage.stage_case = AF_TRANSFER__STAGE_ARRIVE;
        stage.arrive =
            (ProtobufCBinaryData){departure.parcel.size, (uint8_t *)departure.parcel.bytes};
        stage.passage = departure.number;
        af_departure_describe(from, &departure, &stage, &arena);
        transfer(to, &stage);
    }
}

/* The world to replace, and an unsaved one to which its travellers have gone. No restore changes
 * either. In the second pair they have come home. */
static struct {
    af_world *present, *elsewhere;
} pairs[2];

static void make_pair(bool is_visited)
{
    __lsan_disable(); /* They last for good, and it cannot follow a pointer to a long name. */
    begin();
    af_story story = read_scene(scene);
    play(&story);
    af_world *present = pairs[is_visited].present = world;
    af_world *elsewhere = pairs[is_visited].elsewhere = world = af_world_create("elsewhere", key);
    AfDefinition *definition = AF_NEW(&arena, definition);
    definition->has_saved_case = AF_DEFINITION__HAS_SAVED_SAVED;
    apply(definition);
    carry(present, elsewhere);
    if (is_visited) {
        AfTransfer stage = AF_TRANSFER__INIT;
        stage.stage_case = AF_TRANSFER__STAGE_EVACUATE;
        transfer(elsewhere, &stage);
        carry(elsewhere, present);
    }
    __lsan_enable();
}

/* Even if it ends, it sends nobody to a world that does not have them. A home judges a report. */
static void check_departures(size_t found)
{
    AfTransfer evacuation = AF_TRANSFER__INIT;
    evacuation.stage_case = AF_TRANSFER__STAGE_EVACUATE;
    transfer(world, &evacuation);
    for (af_departure departure = {0}; af_world_next_departure(world, &departure);) {
        AfTransfer stage = AF_TRANSFER__INIT;
        af_departure_describe(world, &departure, &stage, &arena);
        assert(stage.homeward && stage.copy ? !stage.n_homes
                                            : found && !strcmp(departure.to_world, "elsewhere"));
    }
}

static void revive(bool had_name, const af_world *elsewhere, AfRestored *report)
{
    AfTransfer question = AF_TRANSFER__INIT;
    question.from_world = "fuzz";
    question.seek = af_world_seek(world, &arena);
    const AfFound *found = af_world_find(elsewhere, &question, &arena);
    af_world_revive(world, had_name, found, WALL_MS, report, &arena);
    af_world_find(world, &question, &arena);
    check_departures(had_name ? found->n_all : 0);
}

static void restore(unsigned way)
{
    AfRestored *report = AF_NEW(&arena, restored);
    bool is_visited = way & IS_VISITED;
    if (way & REPLACES)
        af_world_succeed(world, pairs[is_visited].present, way & HAD_NAME, WALL_MS, report, &arena);
    else
        revive(way & HAD_NAME, pairs[is_visited].elsewhere, report);
}

/* The world's own names stand in for "a" and "b". */
static char *recast(void *names, char *text)
{
    return strcmp(text, "a") == 0 || strcmp(text, "b") == 0 ? ((char **)names)[*text - 'a'] : text;
}

static bool play_as(void *names, const af_step *step, af_mistake *mistake)
{
    (void)mistake;
    af_replace_texts(&step->event->base, recast, names);
    publish(step->event);
    return true;
}

/* Events for whomever it has, since the journal's may name nobody. */
static void stir(void)
{
    static const char steps[] = "[{act: insult, by: p1, to: a, seen_by: b}, {talk: a, to: b},"
                                " {copy: a, to_world: elsewhere},"
                                " {wait: 2d}, {rename: a, to: c}, {move: b, to_world: elsewhere},"
                                " {apply: {seed: 7}}, {remove: c}, {erase: p1}, {wait: 40d}]";
    char *names[] = {"a", "b"};
    af_name who = 0;
    for (size_t i = 0; i < 2 && (who = af_table_next(&world->characters, who)); i++)
        names[i] = af_arena_text(&arena, af_text(world, who));
    af_mistake mistake;
    const af_node *documents = af_yaml_read(&arena, steps, strlen(steps), &mistake);
    bool is_read = af_walk_steps(&(af_walk){.arena = &arena, .visit = play_as, .context = names},
                                 documents->items[0], &mistake);
    assert(is_read);
}

/* With no budget, so that a timer that keeps coming due at one instant is a timeout. */
static void run_timers(void)
{
    for (int i = 0; i < INSTANTS; i++) {
        int64_t due_ms = af_heap_first(&world->timers.heap).due;
        if (due_ms <= AF_TIME_MS_MAX)
            af_world_stop_at(world, due_ms, NULL, NULL);
    }
}

/* What has been served must be saved, and opened again. */
static void check_savable(void)
{
    if (!is_at_rest())
        return;
    af_buffer save = {0};
    af_save_write_world(world, WALL_MS, &save);
    af_world *copy = af_world_create("fuzz", key);
    bool loads = af_save_load((af_reader){save.bytes, save.size}, copy, &(af_error){0});
    assert(loads);
    af_world_destroy(copy);
    af_buffer_free(&save);
}

static void no_randomness(void *bytes, size_t size)
{
    memset(bytes, 0, size);
}

/* An engine in a game's process seeks no travellers, and must still see them all off. */
static void load_and_drop(af_reader save, const char *name)
{
    af_error error;
    af_local *local = af_local_create(no_randomness);
    AfRequest drop = AF_REQUEST__INIT;
    drop.world = (char *)name;
    drop.kind_case = AF_REQUEST__KIND_DROP_WORLD;
    drop.drop_world = AF_NEW(&arena, drop_world);
    if (af_local_load(local, WALL_MS, save, &error))
        af_local_call(local, WALL_MS, &drop, &arena, &error);
    af_local_destroy(local);
}

static void open_and_use(af_reader save, unsigned way, af_reader commands)
{
    af_error error;
    af_save_label label;
    if (!af_save_read_label(save, &label, &arena, &error) ||
        label.record_bytes > RECORD_BYTES_MAX || !af_save_load(save, world, &error))
        return;
    load_and_drop(save, label.world);
    restore(way);
    if (way & RUNS_TIMERS)
        run_timers();
    check_storable();
    inspect();
    replay(commands);
    stir();
    check_storable();
    check_savable();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    af_reader in = {bytes, size}, records;
    uint8_t way;
    for (size_t i = 0; i < AF_COUNT(pairs); i++)
        if (!pairs[i].present)
            make_pair(i);
    begin();
    if (af_read(&in, &way, 1) && af_read_piece(&in, &records) && is_small(records)) {
        af_buffer save = {0};
        af_save_write((af_save_label){.world = "fuzz"}, &records, 1, &save);
        open_and_use((af_reader){save.bytes, save.size}, way, in);
        af_buffer_free(&save);
    } else {
        open_and_use((af_reader){bytes, size}, HAD_NAME, (af_reader){0});
    }
    end();
    return 0;
}
