/* Same inputs, same state. A random history is played straight, and then again in ways that must
 * make no difference. AFFECT_SEEDS=1000 tries more histories, and AFFECT_FIRST_SEED=990 only the
 * last ten of those. An argument picks tests by name. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/world/travel/guests.h"
#include "core/world/world.h"
#include "tests/core/fixture.h"
#include "tests/core/generator.h"
#include "tests/core/shelf.h"

enum { COMMANDS = 120, STREAMS = 6 };

typedef struct {
    AfRequest *request;
    const char *text, *client;
    int64_t wall_ms;
    const AfReply *answer;
    const char *digest; /* Afterwards. */
} command;

static command history[COMMANDS];
static uint64_t seed;

static void invent(command *next, size_t index, af_world *so_far)
{
    AfRequest *transfer = roll(12) ? NULL : transferring(so_far, 1 + roll(3));
    bool applies = index == 0 || !roll(25);
    next->text = generate(applies   ? "$world"
                          : roll(2) ? "[$step]"
                                    : "[$step, $step, $step, $step]");
    next->text = transfer ? "a transfer" : next->text;
    next->request = transfer ? transfer : applies ? applying(next->text) : publishing(next->text);
    next->request->ticket = AF_NEW(&arena, ticket);
    next->request->ticket->number = index + 1;
    next->request->ticket->answered_below = index / 2;
    next->client = generate("client$digit");
    next->wall_ms = wall_ms += roll(2) ? 0 : roll(3000);
}

static af_job job_of(af_world *target, const command *next)
{
    wall_ms = next->wall_ms;
    return job_for(target, next->client, next->request);
}

static void record_history(void)
{
    af_world *straight = new_world();
    for (command *next = history; next < history + COMMANDS; next++) {
        invent(next, (size_t)(next - history), straight);
        af_job job = job_of(straight, next);
        assert_true(af_job_run(&job, AF_UNLIMITED));
        if (!job.journal)
            fail_msg("seed %" PRIu64 " has no world: %s", seed, job.reply.error->message);
        next->answer = af_arena_unpack_trusted(&arena, &af_reply__descriptor, job.answer.bytes,
                                               job.answer.size);
        next->digest = digest_of(straight);
    }
    af_world_destroy(straight);
}

static void for_each_history(void (*retell)(void))
{
    const char *seeds = getenv("AFFECT_SEEDS"), *first = getenv("AFFECT_FIRST_SEED");
    for (seed = first ? strtoul(first, NULL, 10) : 0;
         seed < (seeds ? strtoul(seeds, NULL, 10) : 12); seed++) {
        tear_down(NULL);
        set_up(NULL);
        seed_dice(seed);
        record_history();
        retell();
    }
}

static void assert_state_after(af_world *target, const command *last)
{
    if (strcmp(digest_of(target), last->digest) != 0)
        fail_msg("seed %" PRIu64 " differs after command %td: %s", seed, last - history,
                 last->text);
}

static void perform(const command *next)
{
    af_job job = job_of(world, next);
    af_job_run(&job, AF_UNLIMITED);
}

static bool was_refused(const command *sent, size_t event)
{
    const AfPublished *result = sent->answer->published;
    for (size_t i = 0; i < result->n_refusals; i++)
        if (result->refusals[i]->event == event)
            return true;
    return false;
}

static size_t events_in(const command *sent)
{
    return sent->request->kind_case == AF_REQUEST__KIND_PUBLISH ? sent->request->publish->n_events
                                                                : 0;
}

static size_t applied[64], refused;

static void count_kinds(void)
{
    for (const command *next = history; next < history + COMMANDS; next++) {
        for (size_t i = 0; i < events_in(next); i++) {
            applied[next->request->publish->events[i]->kind_case] += !was_refused(next, i);
            refused += was_refused(next, i);
        }
    }
}

static void histories_hold_every_kind_of_event_and_some_refusals(void **state)
{
    (void)state;
    for_each_history(count_kinds);
    for (unsigned i = 0; i < af_event__descriptor.n_fields; i++)
        if (!applied[af_event__descriptor.fields[i].id])
            fail_msg("no `%s` was applied; add it to generator.c",
                     af_event__descriptor.fields[i].name);
    assert_true(refused);
}

/* Returns how often it paused. */
static size_t run_in_small_steps(af_job *job)
{
    size_t pauses = 0, cursor = 0;
    for (int64_t budget = 0; !af_job_run(job, budget); pauses++) {
        budget = job->cursor == cursor ? budget + 1 + budget / 2 : 0;
        cursor = job->cursor;
    }
    return pauses;
}

static void retell_with_pauses(void)
{
    size_t pauses = 0;
    for (const command *next = history; next < history + COMMANDS; next++) {
        af_job job = job_of(world, next);
        pauses += run_in_small_steps(&job);
        assert_state_after(world, next);
        if (events_in(next))
            assert_int_equal(job.reply.published->applied, next->answer->published->applied);
    }
    assert_true(pauses > COMMANDS);
}

static void pausing_a_job_changes_nothing(void **state)
{
    (void)state;
    for_each_history(retell_with_pauses);
}

static AfQuestion *why(char *who, char *toward)
{
    AfQuestion *question = AF_NEW(&arena, question);
    question->kind_case = AF_QUESTION__KIND_WHY;
    question->why = who;
    question->toward = toward;
    return question;
}

static AfRequest *random_read(void)
{
    static const AfRequest__KindCase kinds[] = {
        AF_REQUEST__KIND_QUERY,        AF_REQUEST__KIND_APPLY,     AF_REQUEST__KIND_LIST,
        AF_REQUEST__KIND_EXPORT_WORLD, AF_REQUEST__KIND_SUBSCRIBE, AF_REQUEST__KIND_WATCH};
    AfRequest *request = request_of(kinds[roll(AF_COUNT(kinds))]);
    switch (request->kind_case) {
    case AF_REQUEST__KIND_QUERY:
        request = asking(generate("$expression"));
        request->query->explain = true;
        AF_APPEND(&arena, request->query, questions) =
            why((char *)generate("$character"), (char *)generate("$anyone"));
        break;
    case AF_REQUEST__KIND_APPLY:
        request = applying(generate("$world"));
        request->apply->dry_run = true;
        break;
    case AF_REQUEST__KIND_LIST:
        request->list->detail = AF_DETAIL_FULL;
        break;
    case AF_REQUEST__KIND_EXPORT_WORLD:
        request->export_world->cast = true;
        break;
    case AF_REQUEST__KIND_SUBSCRIBE:
        request->subscribe->toward = (char *)generate(roll(2) ? "$anyone" : "");
        if (roll(2))
            AF_APPEND(&arena, request->subscribe, outputs) = "price";
        for (uint32_t names = roll(3); names; names--)
            AF_APPEND(&arena, request->subscribe, who) =
                (char *)generate(roll(2) ? "$group" : "$character");
        break;
    default:
        request->watch->expression = (char *)generate("$watched");
        request->watch->toward = (char *)generate(roll(2) ? "$anyone" : "");
    }
    return request;
}

static af_stream *streams[STREAMS];

static void read_at_random(void)
{
    af_job job = job_for(world, "", random_read());
    run_in_small_steps(&job);
    assert_false(job.journal);
    af_stream **kept = &streams[roll(STREAMS)];
    if (job.stream && *kept)
        af_stream_close(world, *kept);
    *kept = job.stream ? job.stream : *kept;
    af_world_pump(world, wall_ms, roll(1000));
    for (af_stream *stream; roll(4) && (stream = af_stream_next_ready(world));) {
        stream->outbox.size = 0;
        af_stream_resume(world, stream);
    }
}

static void retell_with_reads(void)
{
    memset(streams, 0, sizeof streams);
    perform(history);
    for (const command *next = history + 1; next < history + COMMANDS; next++) {
        for (int reads = 0; reads < 2; reads++) {
            wall_ms += roll(next->wall_ms - wall_ms + 1);
            read_at_random();
        }
        perform(next);
        assert_state_after(world, next);
    }
}

static void reading_changes_nothing(void **state)
{
    (void)state;
    for_each_history(retell_with_reads);
}

static void publish_alone(AfEvent *event)
{
    AfRequest *request = request_of(AF_REQUEST__KIND_PUBLISH);
    AF_APPEND(&arena, request->publish, events) = event;
    assert_int_equal(run(world, "", request).published->applied, 1);
}

static void publish_in_pieces(AfEvent *event)
{
    if (event->kind_case != AF_EVENT__KIND_WAIT_MS) {
        publish_alone(event);
        return;
    }
    AfEvent piece = *event;
    for (uint64_t left_ms = event->wait_ms; left_ms; left_ms -= piece.wait_ms) {
        piece.wait_ms = 1 + roll(left_ms / 2);
        publish_alone(&piece);
    }
}

static void retell_in_pieces(void)
{
    for (const command *next = history; next < history + COMMANDS; next++) {
        wall_ms = next->wall_ms;
        if (!events_in(next))
            perform(next);
        for (size_t i = 0; i < events_in(next); i++)
            if (!was_refused(next, i))
                publish_in_pieces(next->request->publish->events[i]);
        assert_state_after(world, next);
    }
}

static void short_waits_equal_a_long_one_and_refused_events_equal_none(void **state)
{
    (void)state;
    for_each_history(retell_in_pieces);
}

static af_world *recover(const shelf *store, const command *last)
{
    af_world *loaded = shelf_load(store);
    if (!loaded)
        fail_msg("seed %" PRIu64 " does not load after command %td", seed, last - history);
    for (const command *next = history + af_world_summary(loaded).header.position; next <= last;
         next++) {
        af_job job = job_of(loaded, next);
        job.recorded = next->answer;
        assert_true(af_job_run(&job, AF_UNLIMITED) && job.journal && !job.diverged);
    }
    assert_state_after(loaded, last);
    return loaded;
}

static size_t checkpoints;

/* Goes on from some of the recovered worlds, so that their cuts are tried too. */
static void retell_with_cuts(void)
{
    shelf checkpoint = {0}, backup = {0}, *filling = NULL;
    memset(streams, 0, sizeof streams);
    for (const command *next = history; next < history + COMMANDS; next++) {
        perform(next);
        read_at_random();
        if (!filling) {
            backup = (shelf){0};
            filling = roll(4) ? &checkpoint : &backup;
            af_snapshot_begin(world, filling == &backup);
        } else if (!roll(4)) {
            af_snapshot_lend(world, roll(40));
        } else if (shelf_take(filling, world, 1 + roll(6000))) {
            af_world *loaded = recover(filling, next);
            bool restarts = filling == &checkpoint && roll(2);
            af_world_destroy(restarts ? world : loaded);
            world = restarts ? loaded : world;
            memset(streams, 0, sizeof streams);
            filling = NULL;
        }
    }
    checkpoints += checkpoint.received[AF_RECORD_HEADER];
}

static void a_cut_taken_while_jobs_go_on_replays_to_the_same_state(void **state)
{
    (void)state;
    for_each_history(retell_with_cuts);
    assert_true(checkpoints > 2);
}

static const AfListing *everyone(void)
{
    return af_arena_clone(&arena, &run(world, "", request_of(AF_REQUEST__KIND_LIST)).listing->base);
}

/* What the game undid, where people went and came from, and what it has said of its players. */
static bool is_kept_for_good(const af_world *in, af_name owner, const af_note *note,
                             const void *context)
{
    (void)context;
    return (note->kind == AF_NOTE_HOME && af_is_book_page(in, owner)) ||
           note->kind == AF_NOTE_UNDONE || note->kind == AF_NOTE_JOINED ||
           note->kind == AF_NOTE_GONE || note->kind == AF_NOTE_TIE || note->kind == AF_NOTE_AWAY ||
           note->kind == AF_NOTE_LABEL || note->kind == AF_NOTE_ISSUED ||
           note->kind == AF_NOTE_REMOVED;
}

static void retell_and_clear(void)
{
    retell_with_reads();
    for (size_t i = 0; i < STREAMS; i++)
        if (streams[i])
            af_stream_close(world, streams[i]);
    af_world_pump(world, wall_ms, AF_UNLIMITED);
    for (AfRequest *release; (release = transferring(world, AF_TRANSFER__STAGE_RELEASE));)
        run(world, "", release);
    apply("{}");
    const AfListing *left = everyone();
    for (size_t i = 0; i < left->n_characters; i++)
        play(TEXT("{remove: %s}", left->characters[i]->name));
    AF_EACH_ID (name, &world->notes)
        af_notes_remove(world, name, is_kept_for_good, NULL);
    play("{wait: 1000y}"); /* For the ids of deeds, and the groups of those who are gone. */
    shelf store = {0};
    shelf_cut(&store, world, true);
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        if (kind != AF_RECORD_DEFINITION && kind != AF_RECORD_TICKETS)
            assert_int_equal(shelf_items(&store, kind),
                             kind == AF_RECORD_NAMES ? AF_HAPPENINGS : 0);
}

static void names_that_nothing_refers_to_are_freed(void **state)
{
    (void)state;
    for_each_history(retell_and_clear);
}

static void retell_and_erase(void)
{
    static const char *const names[] = {"zorblax", "bob", "theft", "alias1", "wolf1"};
    shelf store = {0};
    retell_with_reads();
    shelf_cut(&store, world, false);
    for (size_t i = 0; i < AF_COUNT(names); i++) {
        play(TEXT("{erase: %s}", names[i]));
        shelf_cut(&store, world, false);
        if (shelf_holds(&store, names[i]))
            fail_msg("seed %" PRIu64 " keeps \"%s\"", seed, names[i]);
    }
    af_world *loaded = shelf_load(&store);
    assert_non_null(loaded);
    assert_string_equal(digest_of(loaded), digest_of(world));
    af_world_destroy(loaded);
}

static void no_record_holds_an_erased_name(void **state)
{
    (void)state;
    for_each_history(retell_and_erase);
}

static void a_watch_keeps_no_erased_name_in_the_records(void **state)
{
    (void)state;
    apply("{facts: {'*.health': {value: 1}}}");
    AfRequest *request = request_of(AF_REQUEST__KIND_WATCH);
    request->watch->expression = "zorblax.health > 0";
    af_job job = job_for(world, "", request);
    assert_true(af_job_run(&job, AF_UNLIMITED) && job.stream);
    play("[{spawn: ann}, {goal: care, to: ann, want: zorblax.health > 0}, {erase: zorblax}]");
    shelf store = {0};
    shelf_cut(&store, world, true);
    assert_false(shelf_holds(&store, "zorblax"));
}

static void a_foreseen_loss_keeps_no_erased_cause(void **state)
{
    (void)state;
    apply("{facts: {grain: 60}, characters: {ann: {goals: {eat: {want: grain >= 50}}}}}");
    play("[{may_set: {grain: 0}, cause: zorblax}, {erase: zorblax}]");
    shelf store = {0};
    shelf_cut(&store, world, true);
    assert_false(shelf_holds(&store, "zorblax"));
}

/* Characters are informed in the order of their names' numbers, which a stream can change. */
static void the_order_in_which_carers_learn_of_a_fact_changes_nothing(void **state)
{
    (void)state;
    const char *digests[2];
    for (int i = 0; i < 2; i++) {
        af_world_destroy(world);
        world = new_world();
        apply("{clock: manual, facts: {grain: {value: 60, range: [0, 100]}},"
              " archetypes: {folk: {goals: {eat: {want: grain >= 50}}}}}");
        play(TEXT("[{spawn: %s, archetype: folk}, {spawn: %s, archetype: folk}]", i ? "ann" : "bob",
                  i ? "bob" : "ann"));
        play("[{tag: GoodEvent, to: bob}, {may_set: {grain: 70}, seen_by: ann}, {wait: 1d}, {set: "
             "{grain: 70}}]");
        digests[i] = digest_of(world);
    }
    assert_string_equal(digests[0], digests[1]);
}

static size_t parts_seen;

static void assert_parts_sum(const char *what, AfReason *const *parts, size_t count, double whole)
{
    for (size_t i = 0; i < count; i++)
        whole -= parts[i]->weight;
    if (!(fabs(whole) < 1e-6))
        fail_msg("seed %" PRIu64 ": the parts of %s miss it by %g", seed, what, whole);
}

#define ASSERT_PARTS_SUM(why, name, of)                                                            \
    assert_parts_sum(#name, (why)->name, (why)->n_##name, (of)->name)

static void retell_and_ask_why(void)
{
    for (const command *next = history; next < history + COMMANDS; next++) {
        perform(next);
        AfRequest *request = request_of(AF_REQUEST__KIND_QUERY);
        request->query->detail = AF_DETAIL_FULL;
        for (int i = 0; i < 8; i++)
            AF_APPEND(&arena, request->query, questions) =
                why((char *)generate("$character"), (char *)generate("$anyone"));
        const AfAnswers *answers = run(world, "", request).answers;
        for (size_t i = 0; i < answers->n_answers; i++) {
            if (answers->answers[i]->kind_case != AF_ANSWER__KIND_WHY)
                continue;
            const AfWhy *reasons = answers->answers[i]->why;
            ASSERT_PARTS_SUM(reasons, opinion, reasons->state);
            ASSERT_PARTS_SUM(reasons, trust, reasons->state->relationship);
            ASSERT_PARTS_SUM(reasons, respect, reasons->state->relationship);
            ASSERT_PARTS_SUM(reasons, attraction, reasons->state->relationship);
            ASSERT_PARTS_SUM(reasons, attachment, reasons->state->relationship);
            ASSERT_PARTS_SUM(reasons, familiarity, reasons->state->relationship);
            parts_seen += reasons->n_opinion > 1;
        }
    }
}

static void the_parts_of_an_opinion_or_a_reading_sum_to_it(void **state)
{
    (void)state;
    for_each_history(retell_and_ask_why);
    assert_true(parts_seen);
}

/* Its own state, and what it makes of some players, with its name left out. */
static const char *portrait(const char *name)
{
    AfRequest *request = request_of(AF_REQUEST__KIND_QUERY);
    request->query->detail = AF_DETAIL_FULL;
    AF_APPEND(&arena, request->query, questions) = why((char *)name, "");
    const AfCharacterState *own = run(world, "", request).answers->answers[0]->why->state;
    const char *text =
        TEXT("%s %.5f %.5f %.5f %d %.5f, %zu groups, %u memories, %zu ties, %s, %d;",
             own->archetype, own->personality->openness, own->pleasure, own->arousal, own->dominant,
             own->intensity, own->n_groups, own->memories, own->n_ties, own->label, own->dead);
    for (int player = 1; player < 10; player++)
        text = TEXT(
            "%s %.3f", text,
            fabs(number(TEXT("opinion(%s, p%d) + threat(%s, p%d)", name, player, name, player)) +
                 number(TEXT("trust(%s, p%d)", name, player))));
    return text;
}

static void retell_then_rename_and_move(void)
{
    for (const command *next = history; next < history + COMMANDS; next++)
        perform(next);
    for (AfRequest *release; (release = transferring(world, AF_TRANSFER__STAGE_RELEASE));)
        run(world, "", release);
    const AfListing *cast = everyone();
    for (size_t i = 0; i < cast->n_characters; i++) {
        const char *name = cast->characters[i]->name, *before = portrait(name);
        /* A wolf1 that was spawned in the authored one's place comes back as the authored one. */
        if (*name == 'p' || strcmp(name, "wolf1") == 0 || (*name == 'e' && roll(8)))
            continue;
        play(TEXT("{move: %s, to_world: crypt}", name));
        run(world, "", transferring(world, AF_TRANSFER__STAGE_RESTORE));
        const char *restored = portrait(name), *alias = TEXT("new%zu", i);
        play(TEXT("{rename: %s, to: %s}", name, alias));
        if (strcmp(restored, before) != 0 || strcmp(portrait(alias), before) != 0)
            fail_msg("seed %" PRIu64 ": %s was, was restored as, and was renamed as\n%s\n%s\n%s",
                     seed, name, before, restored, portrait(alias));
    }
}

static void a_character_that_is_renamed_or_taken_back_answers_as_before(void **state)
{
    (void)state;
    for_each_history(retell_then_rename_and_move);
}

/* Each constant is at an end of its range or at its default, as far as their order allows. */
static AfRequest *applying_extremes(void)
{
#define ROW(name, usual, low, high) {#name, {usual, low, high}},
    static const struct {
        char *name;
        double values[3];
    } constants[] = {AF_CONSTANTS(ROW)};
    for (AfRequest *request = applying(generate("$world"));;) {
        AfModel *model = request->apply->definition->model = AF_NEW(&arena, model);
        for (size_t i = 0; i < AF_COUNT(constants); i++) {
            AfModel__ConstantsEntry *entry = AF_NEW(&arena, model__constants_entry);
            entry->key = constants[i].name;
            entry->value = constants[i].values[roll(3)];
            AF_APPEND(&arena, model, constants) = entry;
        }
        if (af_constants_compile(&(af_constants){0}, model, &(af_error){0}))
            return request;
    }
}

static void assert_numbers_are_finite(const char *who)
{
    static const char *const readings[] = {
        "pleasure(%s)",       "arousal(%s)",         "distress(%s)",
        "fear(%s)",           "anger(%s)",           "opinion(%s, p1)",
        "threat(%s, p1)",     "usefulness(%s, p1)",  "opinion(%s, zorblax)",
        "anger_held(%s, p1)", "trust(%s, p1)",       "respect(%s, p1)",
        "attraction(%s, p1)", "attachment(%s, bob)", "familiarity(%s, p1)",
        "jealousy(%s)"};
    for (size_t i = 0; exists(who) && i < AF_COUNT(readings); i++) {
        const char *probe = readings[i], *at = strstr(probe, "%s");
        const char *reading = TEXT("%.*s%s%s", (int)(at - probe), probe, who, at + 2);
        if (!isfinite(number(reading)))
            fail_msg("seed %" PRIu64 ": %s is no number", seed, reading);
    }
}

static void retell_under_extremes(void)
{
    for (int step = 0; step < COMMANDS; step++) {
        run(world, "",
            step % 40 ? publishing(generate("[$step, {$grave}, $step, {$mending}]"))
                      : applying_extremes());
        assert_numbers_are_finite("ann");
        assert_numbers_are_finite("bob");
        if (step % 10 < 9)
            continue;
        shelf store = {0};
        shelf_cut(&store, world, true);
        af_world *loaded = shelf_load(&store);
        if (!loaded)
            fail_msg("seed %" PRIu64 " does not load after step %d", seed, step);
        assert_string_equal(digest_of(loaded), digest_of(world));
        af_world_destroy(loaded);
    }
}

static void constants_at_the_ends_of_their_ranges_give_numbers_and_sound_records(void **state)
{
    (void)state;
    for_each_history(retell_under_extremes);
}

static void a_cut_holds_only_the_pages_that_changed(void **state)
{
    (void)state;
    shelf first = {0}, idle = {0}, second = {0};
    apply("{characters: {extra: {count: 1000}}}");
    shelf_cut(&first, world, false);
    assert_int_equal(shelf_items(&first, AF_RECORD_CHARACTERS), 1000);

    number("joy(extra7, stranger)");
    assert_false(af_world_summary(world).changed);
    shelf_cut(&idle, world, false);
    play("{tag: GoodEvent, to: [extra7, extra900]}");
    shelf_cut(&first, world, true); /* A whole one leaves the marks alone. */
    shelf_cut(&second, world, false);
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++) {
        assert_int_equal(idle.received[kind], 0);
        assert_int_equal(second.received[kind], kind == AF_RECORD_CHARACTERS ? 2 : 0);
    }
}

static void a_world_with_a_record_missing_does_not_load(void **state)
{
    (void)state;
    apply("{groups: {all: {}}, characters: {extra: {count: 100, groups: [all]}}}");
    play("{spawn: wolf, expires: 1h}");
    shelf whole = {0};
    shelf_cut(&whole, world, true);
    for (int kind = 0; kind < AF_RECORD_KINDS; kind++) {
        for (size_t page = 0; page < whole.received[kind]; page++) {
            shelf damaged = whole;
            damaged.pages[kind][page].size = 0;
            assert_null(shelf_load(&damaged));
        }
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(histories_hold_every_kind_of_event_and_some_refusals),
        TEST(pausing_a_job_changes_nothing),
        TEST(reading_changes_nothing),
        TEST(short_waits_equal_a_long_one_and_refused_events_equal_none),
        TEST(a_cut_taken_while_jobs_go_on_replays_to_the_same_state),
        TEST(names_that_nothing_refers_to_are_freed),
        TEST(no_record_holds_an_erased_name),
        TEST(a_watch_keeps_no_erased_name_in_the_records),
        TEST(a_foreseen_loss_keeps_no_erased_cause),
        TEST(the_order_in_which_carers_learn_of_a_fact_changes_nothing),
        TEST(the_parts_of_an_opinion_or_a_reading_sum_to_it),
        TEST(a_character_that_is_renamed_or_taken_back_answers_as_before),
        TEST(constants_at_the_ends_of_their_ranges_give_numbers_and_sound_records),
        TEST(a_cut_holds_only_the_pages_that_changed),
        TEST(a_world_with_a_record_missing_does_not_load),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
