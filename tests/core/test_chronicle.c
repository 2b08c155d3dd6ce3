/* What a chronicler notes: first in one village, then over random histories. */
#include <inttypes.h>
#include <string.h>

#include "tests/core/fixture.h"
#include "tests/core/generator.h"

#define VILLAGE                                                                                    \
    "{clock: manual, include: standard_acts, gossip: {}, facts: {grain: {value: 60}},"             \
    " groups: {traders: {label: the traders}, watch: {label: the watch}},"                         \
    " characters: {tom: {label: Tom, pronouns: he, groups: [traders], ties: {mia: child},"         \
    "   goals: {thrive: {want: grain >= 50}}},"                                                    \
    "  mia: {label: Mia, pronouns: she, groups: [traders]},"                                       \
    "  edda: {label: Edda, pronouns: she}, wat: {label: Wat, pronouns: he, groups: [watch]}}}"

#define THEFT                                                                                      \
    "{label: Sir Kay, who: p1, pronouns: he},"                                                     \
    "{act: steal, by: p1, to: tom, with: 40 gold, at: the mill, seen_by: edda, id: theft}"

static af_chronicler *follow(af_chronicle_plan plan)
{
    plan.limit = plan.limit ? plan.limit : 100;
    return af_chronicler_open(world, &plan);
}

static AfChronicle *chronicle_of(af_chronicle_plan plan, const char *steps)
{
    af_world_destroy(world);
    world = new_world();
    apply(VILLAGE);
    af_chronicler *chronicler = follow(plan);
    play(TEXT("[%s]", steps));
    return af_chronicler_close(chronicler, true, &arena);
}

static const char *story_in(const AfChronicle *chronicle)
{
    const char *story = "";
    for (size_t i = 0; i < chronicle->n_entries; i++)
        story = TEXT("%s%s\n", story, chronicle->entries[i]->text);
    return story;
}

static const char *story_of(const char *who, const char *of, const char *steps)
{
    return story_in(chronicle_of((af_chronicle_plan){.who = who, .of = of}, steps));
}

static void a_deed_is_told_by_the_part_that_one_had_in_it(void **state)
{
    (void)state;
    assert_string_equal(story_of("tom", "", THEFT),
                        "Sir Kay stole 40 gold from Tom at the mill. Edda was there.\n");
    assert_string_equal(story_of("edda", "", THEFT),
                        "Edda was there when Sir Kay stole 40 gold from Tom at the mill.\n");
    assert_string_equal(story_of("wat", "", THEFT), "");

    const AfEntry *entry = chronicle_of((af_chronicle_plan){.who = "tom"}, THEFT)->entries[0];
    assert_string_equal(TEXT("%" PRIu64 " %s %s %s %s %s %s", entry->command, entry->kind,
                             entry->act, *entry->by, *entry->to, entry->deed_id,
                             entry->after->toward),
                        "2 act steal p1 tom theft p1");
    assert_true(!entry->before->n_feelings && entry->after->n_feelings);
    assert_true(entry->after->opinion < entry->before->opinion);
}

#define AFTERMATH                                                                                  \
    THEFT ", {tell: theft, by: edda, to: wat}, {act: insult, by: p2, to: traders},"                \
          "{pardon: p1, among: edda}, {retract: theft}"

static void a_player_has_his_deeds_and_their_amends(void **state)
{
    (void)state;
    assert_string_equal(story_of("p1", "", AFTERMATH),
                        "p1 was labelled Sir Kay.\n"
                        "Sir Kay stole 40 gold from Tom at the mill. Edda was there.\n"
                        "Edda pardoned Sir Kay.\n"
                        "The game retracted a deed: Sir Kay stole 40 gold from Tom at the mill.\n");

    AfChronicle *with_wat = chronicle_of((af_chronicle_plan){.who = "p1", .of = "wat"}, AFTERMATH);
    assert_string_equal(story_in(with_wat),
                        "Edda told Wat that Sir Kay stole 40 gold from Tom at the mill.\n"
                        "The game retracted a deed: Sir Kay stole 40 gold from Tom at the mill.\n");
    assert_true(with_wat->known && with_wat->entries[0]->after->opinion < 0);
    assert_true(with_wat->entries[1]->after->opinion == 0);
    assert_false(chronicle_of((af_chronicle_plan){.who = "p3"}, AFTERMATH)->known);
}

static void a_group_stands_for_its_members(void **state)
{
    (void)state;
    assert_string_equal(story_of("mia", "", AFTERMATH), "p2 insulted the traders.\n");
    assert_string_equal(story_of("watch", "", AFTERMATH), story_of("wat", "", AFTERMATH));
    assert_string_equal(story_of("p2", "traders", AFTERMATH), "p2 insulted the traders.\n");
    assert_string_equal(story_of("p2", "watch", AFTERMATH), "");
    assert_string_equal(
        story_of("tom", "watch", "{act: insult, by: p1, to: tom}, {act: insult, by: wat, to: tom}"),
        "Wat insulted Tom.\n");
}

static void other_events_have_plain_sentences(void **state)
{
    (void)state;
    static const char *const told[][2] = {
        {"{tag: [GoodEvent, BadActOther], to: tom, by: p1, cause: raid}",
         "Tom took in good news and a bad deed (raid), because of p1.\n"},
        {"{tag: BadLikelyFutureEvent, to: traders, cause: storm}, {confirm: storm}",
         "The traders took in a likely danger (storm).\n"
         "What was hoped or feared came about (storm).\n"},
        {"{set: {grain: 20.5}}", "The game set grain to 20.5.\n"},
        {"{act: insult, by: [p1, p2], to: [tom, mia, edda, wat, p3]}",
         "p1 and p2 insulted Tom, Mia, Edda and two others.\n"},
        {"{act: steal, by: p1, to: tom, hidden: true, id: theft}, {reveal: theft}",
         "p1 stole from Tom. Nobody saw who did it.\nIt came out that p1 stole from Tom.\n"},
        {"{tie: spouse, who: tom, to: edda}", "Edda became Tom's wife.\n"},
        {"{die: mia, seen_by: tom}", "Tom was there when Mia died.\n"},
        {"{apply: {acts: {jeer: {effect: -0.1}}}}", "The world's definition was changed.\n"},
        {"{act: insult, by: 'a\"b', to: tom}, {move: tom, to_world: crypt}",
         "\"a\\\"b\" insulted Tom.\nTom left for the world crypt.\n"},
    };
    for (size_t i = 0; i < AF_COUNT(told); i++)
        assert_string_equal(story_of("tom", "", told[i][0]), told[i][1]);
}

static void a_life_is_followed_from_the_making_of_the_world(void **state)
{
    (void)state;
    af_chronicler *chronicler = follow((af_chronicle_plan){.who = "tom"});
    apply(VILLAGE);
    apply(VILLAGE);
    assert_int_equal(
        run(world, "", publishing("[{act: sulk, by: p1, to: tom}]")).published->applied, 0);
    play("[{move: tom, to_world: crypt}]");
    run(world, "", transferring(world, AF_TRANSFER__STAGE_ARRIVE));
    AfChronicle *life = af_chronicler_close(chronicler, true, &arena);
    assert_string_equal(story_in(life), "The world was made.\nTom left for the world crypt.\n"
                                        "Tom arrived from the world crypt.\n");
    assert_true(!life->entries[0]->before && life->entries[0]->after && !life->entries[1]->after);

    life = chronicle_of((af_chronicle_plan){.who = "wolf"},
                        "{spawn: wolf, label: the wolf, expires: 1m}, {wait: 1h}");
    assert_string_equal(story_in(life),
                        "The wolf came into the world.\nThe wolf's time in the world ran out.\n");
    assert_true(life->known && life->entries[1]->time_ms == 60000 && !life->entries[1]->command);
}

static void gossip_that_time_brings_has_no_command(void **state)
{
    (void)state;
    AfChronicle *heard = chronicle_of((af_chronicle_plan){.who = "mia", .since_ms = 1},
                                      "{apply: {gossip: {every: 1m}}}," THEFT ", {wait: 1d}");
    assert_int_equal(heard->n_entries, 1);
    assert_string_equal(heard->entries[0]->kind, "gossip");
    assert_true(!heard->entries[0]->command && heard->entries[0]->after->opinion < 0);
}

static void only_the_latest_entries_are_kept(void **state)
{
    (void)state;
    AfChronicle *latest = chronicle_of((af_chronicle_plan){.limit = 2},
                                       "{act: insult, by: 'p{n}', to: tom, times: 7}");
    assert_string_equal(story_in(latest), "p6 insulted Tom.\np7 insulted Tom.\n");
    assert_int_equal(latest->entries_omitted, 5);
}

static void two_stretches_share_no_sample(void **state)
{
    (void)state;
    apply(VILLAGE);
    for (uint64_t hour = 0; hour < 2; hour++) {
        af_chronicler *chronicler = follow((af_chronicle_plan){"tom", .every_ms = AF_HOUR_MS / 4});
        play("[{wait: 1h}]");
        AfChronicle *stretch = af_chronicler_close(chronicler, hour == 1, &arena);
        assert_int_equal(stretch->n_samples, 4 + hour);
        assert_int_equal(stretch->samples[0]->time_ms, hour * AF_HOUR_MS);
    }
}

static void an_erased_name_is_someone(void **state)
{
    (void)state;
    af_chronicle_plan plan = {"tom", .erased = (char *[]){"theft", "p1"}, .n_erased = 2};
    const AfEntry *entry = chronicle_of(plan, THEFT)->entries[0];
    assert_string_equal(entry->text, "Someone stole 40 gold from Tom at the mill. Edda was there.");
    assert_true(!entry->n_by && !*entry->deed_id && !entry->after->has_opinion_case);
    plan.who = "p1";
    AfChronicle *own = chronicle_of(plan, THEFT);
    assert_true(!own->known && !own->n_entries);
}

enum { COMMANDS = 200, SAMPLES = 60 };

static void for_each_seed(void (*check)(void))
{
    const char *seeds = getenv("AFFECT_SEEDS");
    for (uint64_t seed = 0; seed < (seeds ? strtoul(seeds, NULL, 10) : 12); seed++) {
        tear_down(NULL);
        set_up(NULL);
        seed_dice(seed);
        check();
    }
}

static AfRequest *random_command(af_world *so_far, size_t index)
{
    AfRequest *transfer = roll(12) ? NULL : transferring(so_far, 1 + roll(3));
    return transfer            ? transfer
           : index && roll(40) ? publishing(generate("[$step]"))
                               : applying(generate("$world"));
}

static void replay_beside_a_live_world(void)
{
    af_world *live = new_world();
    af_chronicler *chronicler =
        follow((af_chronicle_plan){generate(roll(3)   ? "$anyone"
                                            : roll(2) ? "$group"
                                                      : ""),
                                   generate(roll(2)   ? ""
                                            : roll(3) ? "$anyone"
                                                      : "$group"),
                                   .limit = 1 + roll(1000), .every_ms = 5 * AF_HOUR_MS,
                                   .erased = (char *[]){"zorblax", "gift"}, .n_erased = 2});
    for (size_t i = 0; i < COMMANDS; i++) {
        wall_ms += roll(3000);
        AfRequest *request = random_command(live, i);
        AfReply answer = run(live, "", request);
        af_job job = job_for(world, "", request);
        job.recorded = &answer;
        assert_true(af_job_run(&job, AF_UNLIMITED) && !job.diverged);
    }
    af_buffer bytes = {0};
    af_buffer_pack(&bytes, &af_chronicler_close(chronicler, true, &arena)->base);
    assert_string_equal(digest_of(world), digest_of(live));
    assert_false(bytes.size && memmem(bytes.bytes, bytes.size, "zorblax", strlen("zorblax")));
    af_buffer_free(&bytes);
    af_world_destroy(live);
}

static void it_changes_no_outcome_and_shows_no_erased_name(void **state)
{
    (void)state;
    for_each_seed(replay_beside_a_live_world);
}

static int64_t now_ms(void)
{
    return af_world_summary(world).header.now_ms;
}

/* Ann as a query shows her, in the form of a Sample. NULL if she is no character. */
static AfSample *asked(char *toward)
{
    AfRequest *request = request_of(AF_REQUEST__KIND_QUERY);
    for (int i = 0; i < 2; i++) {
        AfQuestion *question = AF_APPEND(&arena, request->query, questions) =
            AF_NEW(&arena, question);
        question->kind_case = AF_QUESTION__KIND_WHO;
        question->who = "ann";
        question->toward = i ? toward : "";
    }
    AfAnswer **answers = run(world, "", request).answers->answers;
    if (answers[0]->kind_case != AF_ANSWER__KIND_STATE)
        return NULL;
    const AfCharacterState *state = answers[0]->state;
    AfSample *sample = AF_NEW(&arena, sample);
    sample->time_ms = now_ms();
    sample->mood = AF_NEW(&arena, pad);
    sample->mood->pleasure = state->pleasure;
    sample->mood->arousal = state->arousal;
    sample->mood->dominance = state->dominance;
    sample->feelings = state->levels;
    sample->n_feelings = state->n_levels;
    sample->demeanour = state->demeanour;
    sample->dead = state->dead;
    sample->toward = toward;
    sample->has_opinion_case = *toward ? AF_SAMPLE__HAS_OPINION_OPINION : 0;
    sample->opinion = answers[1]->state->opinion;
    return sample;
}

static bool are_same(const AfSample *a, const AfSample *b)
{
    if (!a || !b)
        return a == b;
    af_buffer both = {0};
    af_buffer_pack(&both, &a->base);
    size_t size = both.size;
    af_buffer_pack(&both, &b->base);
    bool same = both.size == 2 * size && memcmp(both.bytes, both.bytes + size, size) == 0;
    af_buffer_free(&both);
    return same;
}

static AfRequest *alone(AfEvent *event)
{
    AfRequest *request = request_of(AF_REQUEST__KIND_PUBLISH);
    AF_APPEND(&arena, request->publish, events) = event;
    return request;
}

static AfEvent *wait_in(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_PUBLISH &&
                   request->publish->events[0]->kind_case == AF_EVENT__KIND_WAIT_MS
               ? request->publish->events[0]
               : NULL;
}

static size_t compared;

/* Stops for each of the chart's samples. */
static void wait_and_compare(AfEvent wait, const AfChronicle *chronicle)
{
    uint64_t end_ms = now_ms() + wait.wait_ms;
    for (size_t i = 0; i < chronicle->n_samples; i++) {
        const AfSample *sample = chronicle->samples[i];
        if (sample->time_ms < (uint64_t)now_ms() || sample->time_ms >= end_ms)
            continue;
        wait.wait_ms = sample->time_ms - now_ms();
        run(world, "", alone(&wait));
        assert_true(are_same(sample, asked(sample->toward)));
        compared++;
    }
    wait.wait_ms = end_ms - now_ms();
    run(world, "", alone(&wait));
}

static void run_and_compare(const AfRequest *request, uint64_t number, const AfChronicle *chronicle,
                            char *of)
{
    const AfEntry *first = NULL, *last = NULL;
    for (size_t i = 0; i < chronicle->n_entries; i++) {
        last = chronicle->entries[i]->command == number ? chronicle->entries[i] : last;
        first = first ? first : last;
    }
    AfSample *before =
        number > 1 ? asked(first && first->before ? first->before->toward : of) : NULL;
    run(world, "", request);
    AfSample *after = asked(last && last->after ? last->after->toward : of);
    if (first && !*of && !(are_same(first->before, before) && are_same(last->after, after)))
        fail_msg("a query differs at: %s", first->text);
    if (first && *of && last->after)
        assert_true(last->after->opinion == after->opinion);
    bool has_moved =
        *of ? before && after && before->opinion != after->opinion : !are_same(before, after);
    if (has_moved && !first)
        fail_msg("no entry for request %d, event %d, of \"%s\"", request->kind_case,
                 request->kind_case == AF_REQUEST__KIND_PUBLISH
                     ? request->publish->events[0]->kind_case
                     : 0,
                 of);
    compared += first != NULL;
}

/* Each command has one event, so that a query can come between any two. */
static void compare_with_queries(void)
{
    AF_ARRAY(AfRequest *) history = {0};
    for (size_t i = 0; i < COMMANDS; i++) {
        AfRequest *request = random_command(world, i);
        size_t count =
            request->kind_case == AF_REQUEST__KIND_PUBLISH ? request->publish->n_events : 0;
        for (size_t event = 0; event < AF_LESSER(AF_GREATER(count, 1), 4); event++)
            run(world, "",
                AF_PUSH(&history) = count ? alone(request->publish->events[event]) : request);
    }
    char *of = (char *)generate(roll(2) ? "" : roll(3) ? "p1" : "$group");
    int64_t every_ms = 1 + now_ms() / SAMPLES;
    af_world_destroy(world);
    world = new_world();
    af_chronicler *chronicler =
        follow((af_chronicle_plan){"ann", of, .limit = 1 << 20, .every_ms = every_ms});
    AF_EACH (request, &history)
        run(world, "", *request);
    AfChronicle *chronicle = af_chronicler_close(chronicler, true, &arena);
    af_world_destroy(world);
    world = new_world();
    for (size_t i = 0; i < history.count; i++) {
        if (wait_in(history.items[i]))
            wait_and_compare(*wait_in(history.items[i]), chronicle);
        else
            run_and_compare(history.items[i], i + 1, chronicle, of);
    }
    free((void *)history.items);
}

static void samples_equal_queries_and_each_change_has_an_entry(void **state)
{
    (void)state;
    for_each_seed(compare_with_queries);
    assert_true(compared > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_deed_is_told_by_the_part_that_one_had_in_it),
        TEST(a_player_has_his_deeds_and_their_amends),
        TEST(a_group_stands_for_its_members),
        TEST(other_events_have_plain_sentences),
        TEST(a_life_is_followed_from_the_making_of_the_world),
        TEST(gossip_that_time_brings_has_no_command),
        TEST(only_the_latest_entries_are_kept),
        TEST(two_stretches_share_no_sample),
        TEST(an_erased_name_is_someone),
        TEST(it_changes_no_outcome_and_shows_no_erased_name),
        TEST(samples_equal_queries_and_each_change_has_an_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
