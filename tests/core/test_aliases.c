/* A history that has been through the aliaser holds no trace of the name, and still tells the same
 * past as the real one does once the name is erased. */
#include <string.h>

#include "tests/core/fixture.h"
#include "tests/core/generator.h"

enum { COMMANDS_MAX = 64, BASE_EVERY = 12 };

typedef struct {
    af_reader base; /* As of just before it, or empty. */
    af_reader request;
    const AfReply *answer;
    int64_t wall_ms;
} entry;

typedef struct {
    entry entries[COMMANDS_MAX];
    size_t count;
} history;

static af_reader kept(af_buffer *bytes)
{
    af_reader copy = {af_arena_copy(&arena, bytes->bytes, bytes->size), bytes->size};
    af_buffer_free(bytes);
    return copy;
}

static af_reader packed(const ProtobufCMessage *message)
{
    af_buffer bytes = {0};
    af_buffer_pack(&bytes, message);
    return kept(&bytes);
}

static void *unpacked(const ProtobufCMessageDescriptor *type, af_reader bytes)
{
    return af_arena_unpack_trusted(&arena, type, bytes.bytes, bytes.size);
}

static bool holds(af_reader bytes, const char *text)
{
    return bytes.size && memmem(bytes.bytes, bytes.size, text, strlen(text));
}

static af_reader base_of(af_world *source)
{
    af_buffer records;
    af_snapshot_begin(source, true);
    assert_true(af_snapshot_take(source, SIZE_MAX, &records));
    return kept(&records);
}

/* Runs it on `world`, and gives the answer as it is journalled. */
static const AfReply *journalled(const AfRequest *request)
{
    af_job job = job_for(world, "", request);
    assert_true(af_job_run(&job, AF_UNLIMITED));
    assert_int_equal(job.reply.n_erasures, 0);
    return job.journal ? unpacked(&af_reply__descriptor, job.answer) : NULL;
}

static const AfReply *note(history *past, const AfRequest *request)
{
    bool is_due = past->count && past->count % BASE_EVERY == 0;
    entry next = {is_due ? base_of(world) : (af_reader){0}, packed(&request->base),
                  journalled(request), wall_ms};
    assert_in_range(past->count, 0, COMMANDS_MAX - 1);
    past->entries[past->count] = next;
    past->count += next.answer != NULL;
    return next.answer;
}

static AfRequest *erasing(const char *name)
{
    AfRequest *request = publishing("[{erase: x}]");
    request->publish->events[0]->erase = (char *)name;
    return request;
}

static bool alias_base(af_aliaser *aliaser, af_reader *base)
{
    af_buffer read = {0}, rest = {0};
    af_record record;
    for (af_reader in = *base; af_read_record(&in, &record);) {
        af_buffer *out = af_alias_reads(record.kind) ? &read : &rest;
        size_t begun = af_record_begin(out, record.kind, record.page);
        af_buffer_append(out, record.content.bytes, record.content.size);
        af_piece_end(out, begun);
    }
    bool changed = af_alias_records(aliaser, kept(&read), &rest);
    af_reader whole = kept(&rest);
    *base = changed ? whole : *base;
    return changed;
}

/* As the daemon does it. True if anything has changed. */
static bool alias_history(history *past, const af_alias *aliases, size_t count)
{
    af_aliaser *aliaser = af_aliaser_open(aliases, count);
    bool changed = false;
    for (entry *at = past->entries; at < past->entries + past->count; at++) {
        changed |= at->base.size && alias_base(aliaser, &at->base);
        AfRequest *request = unpacked(&af_request__descriptor, at->request);
        if (af_aliaser_may_change(aliaser, at->request) &&
            af_alias_command(aliaser, request, at->answer, SIZE_MAX, &arena)) {
            at->request = packed(&request->base);
            changed = true;
        }
    }
    af_aliaser_close(aliaser);
    return changed;
}

/* The world after the commands before `end`, from the base at `start`. */
static af_world *replay(const history *past, size_t start, size_t end, bool *diverged)
{
    af_world *then = new_world();
    if (start) {
        assert_true(af_world_load_pieces(then, &past->entries[start].base, 1));
        af_world_follow_aliases(then);
    }
    for (const entry *at = past->entries + start; at < past->entries + end; at++) {
        af_job job = job_for(then, "", unpacked(&af_request__descriptor, at->request));
        job.wall_ms = wall_ms = at->wall_ms;
        job.recorded = at->answer;
        assert_true(af_job_run(&job, AF_UNLIMITED));
        *diverged |= job.diverged;
    }
    return then;
}

/* Its digest, and what ann says of herself. Destroys it. */
static const char *summed_up(af_world *then)
{
    AfRequest *request = asking("");
    request->query->questions[0]->kind_case = AF_QUESTION__KIND_DESCRIBE;
    request->query->questions[0]->describe = AF_NEW(&arena, describe);
    request->query->questions[0]->describe->who = "ann";
    const AfAnswer *answer = run(then, "", request).answers->answers[0];
    const char *text =
        TEXT("%s %s", digest_of(then),
             answer->kind_case == AF_ANSWER__KIND_DESCRIPTION ? answer->description->text : "");
    af_world_destroy(then);
    return text;
}

typedef struct {
    history real, aliased;
    af_alias alias;
} pair;

/* Erases the name after `real`. False if it stays. */
static bool erase(pair *p, const char *name)
{
    const AfReply *answer = journalled(erasing(name));
    assert_int_equal(answer->n_erasures, 1);
    if (answer->erasures[0]->stays)
        return false;
    p->alias = (af_alias){name, af_alias_make((uint64_t)roll(UINT32_MAX) << 32, &arena)};
    p->aliased = p->real;
    alias_history(&p->aliased, &p->alias, 1);
    history again = p->aliased;
    assert_false(alias_history(&again, &p->alias, 1));
    return true;
}

static bool agree(const pair *p, size_t start, size_t end)
{
    bool diverged = false;
    af_world *real = replay(&p->real, start, end, &diverged),
             *aliased = replay(&p->aliased, start, end, &diverged);
    if (run(real, "", erasing(p->alias.name)).published->n_refusals) /* It is a group then. */
        af_world_erase_all(real, (char *[]){(char *)p->alias.name}, 1);
    af_world_erase_all(aliased, (char *[]){(char *)p->alias.alias}, 1);
    return strcmp(summed_up(real), summed_up(aliased)) == 0 && !diverged;
}

static bool history_holds(const history *past, const char *text)
{
    for (const entry *at = past->entries; at < past->entries + past->count; at++)
        if (holds(at->base, text) || holds(at->request, text))
            return true;
    return false;
}

/* A label leaves the history with the name that it was given to, even if a rename then took it to
 * another. So each history has either the labels or the renames of that name. */
static AfRequest *next_command(size_t index, const char *name, bool has_labels)
{
    AfRequest *transfer = roll(6) ? NULL : transferring(world, 1 + roll(3));
    if (transfer)
        return transfer;
    if (index == 0 || !roll(30))
        return applying(generate("$world"));
    const char *steps,
        *left_out = has_labels ? TEXT("rename: %s,", name) : TEXT("who: %s, pronouns", name);
    while (strstr(steps = generate("[$step, $step, $step, $step]"), left_out))
        continue;
    return publishing(steps);
}

enum { MOMENTS = 4 };

/* Of MOMENTS in one random history: how many differ. */
static size_t count_differences(void **state, const char *name, uint64_t seed)
{
    set_up(state);
    seed_dice(seed);
    pair p = {0};
    while (p.real.count < (size_t)MOMENTS * BASE_EVERY) {
        wall_ms += roll(3000);
        note(&p.real, next_command(p.real.count, name, seed % 2));
    }
    assert_true(erase(&p, name));
    if (strlen(name) > strlen("ann")) /* A shorter one is part of others, or there by chance. */
        assert_false(history_holds(&p.aliased, name));
    size_t count = 0;
    for (size_t start = 0; start < p.real.count; start += BASE_EVERY)
        count += !agree(&p, start, start + 1 + roll(p.real.count - start));
    tear_down(state);
    return count;
}

static void the_past_of_a_player_or_a_cause_is_exact(void **state)
{
    static const char *const names[] = {"zorblax", "zorblax", "p1", "p1", "p2", "alms", "rumour1"};
    for (uint64_t seed = 1; seed <= 56; seed++)
        if (count_differences(state, names[seed % AF_COUNT(names)], seed))
            fail_msg("seed %d", (int)seed);
}

/* Whom each gossips with is drawn by its name. */
static void an_erased_character_seldom_changes_the_past(void **state)
{
    enum { HISTORIES = 30 };
    size_t count = 0;
    for (uint64_t seed = 1; seed <= HISTORIES; seed++)
        count += count_differences(state, seed % 3 ? "bob" : "ann", seed);
    assert_in_range(count, 0, HISTORIES * MOMENTS / 5);
}

#define TOWN                                                                                       \
    "clock: manual, acts: {steal: {effect: -0.5}}, groups: {watch: {}},"                           \
    " facts: {'*.health': {value: 80}}"

static void note_steps(history *past, const char *steps)
{
    const AfPublished *result = note(past, publishing(steps))->published;
    if (result->n_refusals)
        fail_msg("%s", result->refusals[0]->error->message);
}

static void wait_for_base(history *past)
{
    do
        note_steps(past, "[{wait: 1s}]");
    while (past->count % BASE_EVERY != 1);
}

static void assert_all_agree(const pair *p)
{
    for (size_t start = 0; start < p->real.count; start += BASE_EVERY)
        for (size_t end = start + 1; end <= p->real.count; end++)
            if (!agree(p, start, end))
                fail_msg("%s differs from %zu to %zu", p->alias.name, start, end);
}

static void odd_names_are_followed_into_expressions(void **state)
{
    /* Each as it is, in YAML's single quotes, and in an expression within those. */
    static const char *const names[][3] = {
        {"q", "q", "q"},
        {"5", "5", "\"5\""},
        {"joy", "joy", "joy"},
        {"self", "self", "\"self\""},
        {"Dr. Jörg.K", "Dr. Jörg.K", "\"Dr. Jörg.K\""},
        {"O'Hara \"Red\"", "O''Hara \"Red\"", "\"O''Hara \\\"Red\\\"\""}};
    for (size_t i = 0; i < AF_COUNT(names); i++) {
        set_up(state);
        const char *name = names[i][1], *said = names[i][2];
        pair p = {0};
        note(&p.real,
             applying(TEXT(
                 "{" TOWN ", outputs: {quota: 'opinion(self, %s) + joy(self) * 5.5'},"
                 " characters: {ann: {tags: {bad_event: 0.5}, opinions: {'%s': 0.3}}, bob: {}}}",
                 said, name)));
        note_steps(&p.real,
                   TEXT("[{act: steal, by: '%s', to: ann}, {act: steal, by: '%s2', to: ann}]", name,
                        name));
        if (strcmp(name, "self") != 0) /* Its facts cannot be told from a character's own. */
            note_steps(
                &p.real,
                TEXT("[{goal: guard, to: ann, want: '%s.health > 50'},"
                     " {goal: guard, to: bob, want: '%s.health  > 50'}, {set: {'%s.health': 70}}]",
                     said, said, name));
        note_steps(&p.real, "[{move: bob, to_world: crypt}]");
        wait_for_base(&p.real);
        note(&p.real, transferring(world, AF_TRANSFER__STAGE_RESTORE));
        note_steps(&p.real, TEXT("[{set: {'%s.health': 10}}]", name));
        assert_true(erase(&p, names[i][0]));
        assert_all_agree(&p);
        assert_false(holds(p.aliased.entries[0].request, "Hara") ||
                     holds(p.aliased.entries[0].request, "Jörg"));
        assert_true(history_holds(&p.aliased, TEXT("%s2", names[i][0])));
        tear_down(state);
    }
}

static void labels_go_unless_another_has_them_too(void **state)
{
    (void)state;
    pair p = {0};
    note(&p.real, applying("{" TOWN ", characters: {ann: {}, zorblax: {label: Authored}}}"));
    note_steps(&p.real, "[{act: steal, by: Robin, to: ann}, {label: Robin, who: zorblax}]");
    wait_for_base(&p.real);
    note_steps(&p.real, "[{label: Shared, who: zorblax}, {label: Shared, who: ann}]");
    wait_for_base(&p.real);
    note_steps(&p.real, "[{remove: zorblax}, {spawn: zorblax, label: Spawned}]");
    wait_for_base(&p.real);
    note_steps(&p.real, "[{label: Given, who: zorblax}, {move: zorblax, to_world: crypt}]");
    note(&p.real, transferring(world, AF_TRANSFER__STAGE_ARRIVE));
    note_steps(&p.real, "[{move: zorblax, to_world: crypt}]");
    wait_for_base(&p.real);
    assert_true(erase(&p, "zorblax"));
    static const char *const gone[] = {"zorblax", "Authored", "Spawned", "Given", "\nRobin"};
    for (size_t i = 0; i < AF_COUNT(gone); i++) {
        assert_true(history_holds(&p.real, gone[i]));
        assert_false(history_holds(&p.aliased, gone[i]));
    }
    assert_all_agree(&p);
}

static void a_past_world_finds_the_notes_of_an_erased_traveller(void **state)
{
    (void)state;
    pair p = {0};
    note(&p.real, applying("{" TOWN ", characters: {ann: {}, zorblax: {}}}"));
    note_steps(&p.real, "[{copy: zorblax, to_world: crypt}, {move: zorblax, to_world: port}]");
    wait_for_base(&p.real);
    assert_true(erase(&p, "zorblax"));
    assert_false(history_holds(&p.aliased, "zorblax"));
    bool diverged = false;
    af_world *then = replay(&p.aliased, BASE_EVERY, p.real.count, &diverged);
    af_world_erase_all(then, (char *[]){(char *)p.alias.alias}, 1);
    assert_false(diverged || holds(base_of(then), p.alias.alias));

    af_buffer save = {0};
    af_save_write_world(then, wall_ms, &save);
    af_world_destroy(then);
    assert_true(af_save_load(kept(&save), then = new_world(), &(af_error){0}));
    af_world_destroy(then);
}

static void an_authored_character_keeps_its_varied_traits(void **state)
{
    (void)state;
    pair p = {0};
    note(&p.real, applying("{" TOWN ", seed: 7, characters: {ann: {}, zorblax: {archetype: folk}},"
                           " archetypes: {folk: {vary: 0.5, personality: {neuroticism: 0.3}}}}"));
    double neuroticism = number("neuroticism(zorblax)");
    note_steps(&p.real, "[{move: zorblax, to_world: crypt}]");
    wait_for_base(&p.real);
    note(&p.real, transferring(world, AF_TRANSFER__STAGE_RESTORE));
    assert_true(erase(&p, "zorblax"));
    for (size_t start = 0; start < p.real.count; start += BASE_EVERY) {
        bool diverged = false;
        af_world_destroy(world);
        world = replay(&p.aliased, start, p.real.count, &diverged);
        assert_true(!diverged && number(TEXT("neuroticism(%s)", p.alias.alias)) == neuroticism);
    }
}

static void a_text_that_had_other_uses_before_still_replays(void **state)
{
    (void)state;
    pair p = {0};
    note(&p.real,
         applying("{clock: manual, acts: {zorblax: {effect: -0.5}},"
                  " phrases: {act.zorblax: a theft}, facts: {zorblax: {value: 1}, zorblax.mood: "
                  "{value: 1}},"
                  " archetypes: {zorblax: {goals: {zorblax: {want: zorblax + zorblax.mood > 1}}}},"
                  " characters: {ann: {archetype: zorblax}}}"));
    note_steps(&p.real, "[{act: zorblax, by: p1, to: ann}, {set: {zorblax: 0}}]");
    wait_for_base(&p.real);
    note_steps(&p.real, "[{act: zorblax, by: p1, to: ann}, {set: {zorblax.mood: 5}}]");
    size_t end = p.real.count;
    double opinion = number("opinion(ann, p1)"), joy = number("joy(ann)");
    note(&p.real, applying("{clock: manual, characters: {bob: {}}}"));
    assert_true(erase(&p, "zorblax"));
    for (size_t start = 0; start < end; start += BASE_EVERY) {
        bool diverged = false;
        af_world_destroy(world);
        world = replay(&p.aliased, start, end, &diverged);
        assert_false(diverged);
        assert_true(opinion < 0 && number("opinion(ann, p1)") == opinion);
        assert_true(joy > 0 && number("joy(ann)") == joy);
    }
}

#define CROWD "{" TOWN ", characters: {ann: {}, extra: {count: %d, groups: [watch]}}}"

static void one_of_a_cast_that_is_no_longer_generated_still_replays(void **state)
{
    (void)state;
    pair p = {0};
    note(&p.real, applying(TEXT(CROWD, 12)));
    note_steps(&p.real, "[{tag: [BadEvent], to: extra12}]");
    wait_for_base(&p.real);
    note(&p.real, applying(TEXT(CROWD, 13)));
    note_steps(&p.real, "[{tag: [BadEvent], to: extra12}]");
    note(&p.real, applying(TEXT(CROWD, 3)));
    assert_true(erase(&p, "extra12"));
    assert_false(history_holds(&p.aliased, "extra12"));
    for (size_t start = 0; start < p.real.count; start += BASE_EVERY) {
        bool diverged = false;
        af_world_destroy(replay(&p.aliased, start, p.real.count, &diverged));
        assert_false(diverged);
    }
}

static void what_was_refused_or_inherited_loses_the_name_too(void **state)
{
    (void)state;
    pair p = {0};
    AfRequest *instance = applying("{}"), *batch = publishing("[{act: steal, by: p1, to: ann}]");
    af_reader home = packed(&applying("{" TOWN ", characters: {ann: {opinions: {zorblax: 1}}}}")
                                 ->apply->definition->base);
    instance->apply->from = "town";
    instance->inherited = (ProtobufCBinaryData){home.size, (uint8_t *)home.bytes};
    note(&p.real, instance);
    batch->publish->then = asking("opinion(ann, zorblax)")->query;
    note(&p.real, batch);
    note(&p.real,
         publishing("[{act: steal, by: zorblax, to: ann}, {goal: x, to: ann, want: '((zorblax'}]"));
    assert_int_equal(note(&p.real, applying("{outputs: {x: 'zorblax +'}}"))->kind_case,
                     AF_REPLY__KIND_ERROR);
    assert_true(erase(&p, "zorblax"));
    assert_false(history_holds(&p.aliased, "zorblax"));
    assert_all_agree(&p);
}

static void a_want_with_no_room_for_the_alias_still_loads(void **state)
{
    (void)state;
    pair p = {0};
    note(&p.real, applying("{" TOWN ", characters: {ann: {}}}"));
    note_steps(&p.real, TEXT("[{goal: a, to: ann, want: 'zorblax.health %237s> 5'},"
                             " {goal: b, to: ann, want: '\"zorblax\".health %236s>5'},"
                             " {goal: c, to: ann, want: 'zorblax.health > 5'},"
                             " {goal: d, to: ann, want: '\"zorblax\".health > 5'}]",
                             "", ""));
    wait_for_base(&p.real);
    assert_true(erase(&p, "zorblax"));
    assert_false(history_holds(&p.aliased, "zorblax"));
    bool diverged = false;
    for (size_t start = 0; start < p.real.count; start += BASE_EVERY)
        af_world_destroy(replay(&p.aliased, start, p.real.count, &diverged));
    assert_false(diverged);
}

static void events_after_the_erase_mean_someone_new(void **state)
{
    (void)state;
    apply("{" TOWN ", characters: {ann: {}}}");
    AfRequest *request =
        publishing("[{away: zorblax}, {erase: watch}, {erase: zorblax}, {away: zorblax}]");
    const AfReply *answer = journalled(request);
    assert_int_equal(answer->n_erasures, 1);
    assert_int_equal(answer->erasures[0]->event, 2);
    af_aliaser *aliaser = af_aliaser_open(&(af_alias){"zorblax", "_1"}, 1);
    assert_true(af_alias_command(aliaser, request, answer, 3, &arena));
    af_aliaser_close(aliaser);
    assert_string_equal(request->publish->events[0]->away, "_1");
    assert_string_equal(request->publish->events[2]->erase, "_1");
    assert_string_equal(request->publish->events[3]->away, "zorblax");
}

static void a_text_stays_while_the_world_has_another_use_for_it(void **state)
{
    (void)state;
    apply("{acts: {jeer: {breaks: manners}}, facts: {gate.shut: {value: true}}, archetypes: {folk: "
          "{}},"
          " characters: {ann: {}, extra: {count: 3}}}");
    play("[{label: Robin, who: ann}]");
    static const char *const staying[] = {"jeer",   "manners", "gate",   "folk",    "extra",
                                          "extra3", "pilfer",  "spouse", "property"},
                             *const going[] = {"Robin", "extra4", "joy", "ann"};
    for (size_t i = 0; i < AF_COUNT(staying); i++)
        assert_true(journalled(erasing(staying[i]))->erasures[0]->stays);
    for (size_t i = 0; i < AF_COUNT(going); i++)
        assert_false(journalled(erasing(going[i]))->erasures[0]->stays);
}

static void erasures_are_replayed_and_never_resent(void **state)
{
    (void)state;
    apply("{characters: {ann: {}}}");
    AfRequest *request = erasing("zorblax");
    request->ticket = AF_NEW(&arena, ticket);
    request->ticket->number = 1;
    af_job first = job_for(world, "game", request), again = first;
    assert_true(af_job_run(&first, AF_UNLIMITED));
    AfReply resent = run(world, "game", request);
    assert_true(resent.published->repeated);
    assert_int_equal(first.reply.n_erasures + resent.n_erasures, 0);
    again.recorded = unpacked(&af_reply__descriptor, first.answer);
    assert_true(af_job_run(&again, AF_UNLIMITED));
    assert_int_equal(((AfReply *)unpacked(&af_reply__descriptor, again.answer))->n_erasures, 1);
}

/* How many erasures another world's erase of that name comes to here. */
static size_t sweep(const char *origin, const char *name, bool is_whole)
{
    AfRequest *request = request_of(AF_REQUEST__KIND_TRANSFER);
    request->transfer->from_world = (char *)origin;
    request->transfer->stage_case = AF_TRANSFER__STAGE_AMENDS;
    AfAmends *amends = request->transfer->amends = AF_NEW(&arena, amends);
    amends->permitted = amends->whole = is_whole;
    AF_APPEND(&arena, amends, events) = erasing(name)->publish->events[0];
    return af_remote_amends_matter(world, request->transfer, AF_NEW(&arena, reply), &arena)
               ? journalled(request)->n_erasures
               : 0;
}

static void a_world_that_had_guests_forgets_what_they_knew(void **state)
{
    (void)state;
    apply("{" TOWN ", characters: {bob: {}}}");
    play("[{act: steal, by: zorblax, to: bob}, {move: bob, to_world: crypt}]");
    AfRequest *arrival = transferring(world, AF_TRANSFER__STAGE_ARRIVE);
    arrival->transfer->from_world = "town";
    af_world_destroy(world);
    world = new_world();
    history past = {0};
    note(&past, applying("{" TOWN ", characters: {ann: {goals: {guard: {want: p2.health > 1}}}}}"));
    note(&past, arrival);
    play("[{remove: bob}, {act: steal, by: p1, to: ann}]");
    assert_int_equal(sweep("elsewhere", "zorblax", false), 0);
    assert_int_equal(sweep("town", "zorblax", false), 1);
    assert_int_equal(sweep("town", "p1", false) + sweep("town", "p2", false), 0);
    assert_int_equal(sweep("elsewhere", "p1", true), 1);
    assert_true(alias_history(&past, &(af_alias){"zorblax", "_1"}, 1));
    assert_false(history_holds(&past, "zorblax"));
}

static void a_batch_of_names_is_found_anywhere(void **state)
{
    (void)state;
    af_alias *aliases = af_arena_alloc(&arena, AF_BATCH_MAX * sizeof *aliases);
    for (unsigned i = 0; i < AF_BATCH_MAX; i++)
        aliases[i] = (af_alias){TEXT("%x-player", i * 977), af_alias_make(i + 1, &arena)};
    af_aliaser *aliaser = af_aliaser_open(aliases, AF_BATCH_MAX);
    for (unsigned i = 0; i < AF_BATCH_MAX; i += 97) {
        AfRequest *request = publishing(TEXT("[{away: %s}]", aliases[i].name));
        assert_true(af_aliaser_may_change(aliaser, packed(&request->base)));
        assert_true(af_alias_command(aliaser, request, AF_NEW(&arena, reply), 1, &arena));
        assert_string_equal(request->publish->events[0]->away, aliases[i].alias);
        assert_false(af_aliaser_may_change(aliaser, packed(&request->base)));
    }
    af_aliaser_close(aliaser);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_past_of_a_player_or_a_cause_is_exact),
        cmocka_unit_test(an_erased_character_seldom_changes_the_past),
        cmocka_unit_test(odd_names_are_followed_into_expressions),
        TEST(labels_go_unless_another_has_them_too),
        TEST(a_past_world_finds_the_notes_of_an_erased_traveller),
        TEST(an_authored_character_keeps_its_varied_traits),
        TEST(a_text_that_had_other_uses_before_still_replays),
        TEST(one_of_a_cast_that_is_no_longer_generated_still_replays),
        TEST(what_was_refused_or_inherited_loses_the_name_too),
        TEST(a_want_with_no_room_for_the_alias_still_loads),
        TEST(events_after_the_erase_mean_someone_new),
        TEST(a_text_stays_while_the_world_has_another_use_for_it),
        TEST(erasures_are_replayed_and_never_resent),
        TEST(a_world_that_had_guests_forgets_what_they_knew),
        TEST(a_batch_of_names_is_found_anywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
