#include <string.h>

#include "affect/v1/protocol.pb-c.h"
#include "proto/forms/read.h"
#include "proto/forms/scalar.h"
#include "proto/forms/write.h"
#include "tests/forms/fixture.h"

static AfDefinition *world_of(const char *text)
{
    return af_read_message(&arena, &af_definition__descriptor, parsed(text), &mistake);
}

static void assert_reads_as(const char *text, const char *tidy)
{
    AfDefinition *world = world_of(text);
    assert_non_null(world);
    assert_string_equal(as_json(af_write_message(&arena, &world->base)), as_json(parsed(tidy)));
}

static void assert_wrong(const char *text, const char *start)
{
    assert_null(world_of(text));
    assert_mistake(start);
}

static void a_list_without_brackets_and_a_typographic_minus_are_named(void **state)
{
    (void)state;
    assert_wrong("groups:\n  quay:\n    members: p1, p2", "3:14: write a list in brackets");
    assert_non_null(world_of("groups: {quay: {members: 'Smith, John'}}"));
    assert_wrong("acts: {jeer: {effect: −0.5}}",
                 "1:23: effect is \"−0.5\", which has a typographic");
}

static void a_lone_scalar_is_a_facts_value_or_a_goals_want(void **state)
{
    (void)state;
    assert_reads_as("{characters: {ann: {goals: {live: a.alive}}}, facts: {a.alive: true, n: 3}}",
                    "{characters: {ann: {goals: {live: {want: a.alive}}}},"
                    " facts: {a.alive: {value: true}, n: {value: 3}}}");
    assert_null(world_of("facts: {a.alive: perhaps}"));
}

static void short_forms_fill_the_schemas_fields(void **state)
{
    (void)state;
    AfDefinition *world =
        world_of("Clock: MANUAL\n"
                 "characters:\n"
                 "  Ann: {mood: {halfLife: 1h30m}, tags: {BadEvent: low}, vary: 0}\n"
                 "acts: {jeer: {target: [BadEvent, {bad_act_other: 0.4}]}}");
    assert_int_equal(world->clock, AF_CLOCK_MANUAL);
    assert_string_equal(world->characters[0]->key, "Ann");
    const AfProfile *ann = world->characters[0]->value;
    assert_int_equal(ann->mood->half_life_ms, 5400000);
    assert_string_equal(ann->tags[0]->key, "bad_event");
    assert_true(ann->tags[0]->value == 0.3f);
    assert_true(ann->has_vary_case);
    assert_false(ann->has_count_case);
    const AfTags *target = world->acts[0]->value->target;
    assert_int_equal(target->tags[0], AF_TAG_BAD_EVENT);
    assert_int_equal(target->given[0]->tag, AF_TAG_BAD_ACT_OTHER);
    assert_true(target->given[0]->strength == 0.4f);
}

static void each_thing_can_be_said_in_several_ways(void **state)
{
    (void)state;
    assert_reads_as("characters:\n  ann:\n  Ann: ~", "characters: {ann: {}, Ann: {}}");
    assert_reads_as("seed: 12.0", "seed: 12");
    assert_reads_as("include: standard_acts", "include: [standard_acts]");
    assert_reads_as("model: {pad: {HappyFor: {arousal: high}}}",
                    "model: {pad: {happy_for: [0, 0.9, 0]}}");
    assert_reads_as("model: {default_mood: {arousal: [1, 0, -.5, 1e-1, +0.25]}}",
                    "model: {default_mood: {arousal: {openness: 1, conscientiousness: 0, "
                    "extraversion: -0.5, agreeableness: 0.1, neuroticism: 0.25}}}");
    assert_reads_as("acts: {a: {actor: good_event, target: []}}",
                    "acts: {a: {actor: [GoodEvent], target: []}}");
}

static void mistakes_name_their_place_and_their_fix(void **state)
{
    (void)state;
    assert_wrong("seed: 1\ncharactrs: {}",
                 "2:1: unknown key \"charactrs\"; did you mean \"characters\"?");
    assert_wrong("groups: {g: {people: []}}", "1:14: unknown key \"people\"; use members");
    assert_wrong("clock: manaul", "1:8: unknown clock \"manaul\"; did you mean \"manual\"?");
    assert_wrong("seed: 1\nSeed: 2", "2:1: \"Seed\" is given twice");
    assert_wrong("model: {pad: {joy: [0, 0, 0], JOY: [1, 1, 1]}}", "1:31: \"JOY\" is given twice");
    assert_wrong("model: {pad: {joy: [0, 0]}}", "1:20: expected 3 numbers, [pleasure, arousal, ");
    assert_wrong("seed: -1", "1:7: seed is \"-1\"; use a whole number");
    assert_wrong("seed: 18446744073709551616", "1:7: seed is 18446744073709551616; the limit");
    assert_wrong("saved: no", "1:8: saved is \"no\"; use true or false");
    assert_wrong("world:", "1:7: a value is missing");
    assert_wrong("characters: [ann]", "1:13: expected a map");
    assert_wrong("characters:\n a:\n  vary: NaN", "3:9: vary is \"NaN\"; use a number");
    assert_wrong("characters:\n a:\n  vary: 1e39", "3:9: vary is \"1e39\"; use a smaller");
    assert_wrong("characters:\n a:\n  vary: 0,5", "3:9: vary is \"0,5\"; write numbers with a");
    assert_wrong("characters: {a: {mood: {step: 3}}}", "1:31: step needs a unit; write 3s or 3ms");
}

static void durations_take_units_fractions_and_sums(void **state)
{
    (void)state;
    const struct {
        const char *text;
        uint64_t ms;
    } sound[] = {{"0", 0},         {"500ms", 500},     {"1.5h", 5400000},  {"1m 0.5s", 60500},
                 {"1.001s", 1001}, {"2 D", 172800000}, {"1y", 31536000000}};
    const char *unsound[] = {"",     "5",     "-1s",  "1e3s", "0x1s", "s",
                             "1h30", "0.5ms", "5min", "1,5s", "infs", "100001y"};
    af_error error;
    uint64_t ms;
    for (size_t i = 0; i < AF_COUNT(sound); i++) {
        assert_true(af_duration_parse("wait", sound[i].text, &ms, &error));
        assert_int_equal(ms, sound[i].ms);
    }
    for (size_t i = 0; i < AF_COUNT(unsound); i++)
        assert_false(af_duration_parse("wait", unsound[i], &ms, &error));
}

static void a_refusal_is_shown_at_the_value_that_its_path_names(void **state)
{
    (void)state;
    const af_node *world = parsed("characters:\n"
                                  "  ann: {}\n"
                                  "  bob:\n"
                                  "    Mood: {HalfLife: 0}\n"
                                  "    groups: [a, b]\n"
                                  "    tags: {BadEvent: 7}\n"
                                  "    personality: [0, 0, 9, 0, 0]\n"
                                  "acts: {jeer: {target: [NiceThing, {BadEvent: 2}]}}");
    const char *cases[][2] = {
        {"characters/bob/mood/half_life_ms", "4:22:"},
        {"characters/bob/mood/step_ms", "4:5:"},
        {"characters/bob/groups/1", "5:17:"},
        {"characters/bob/groups/2", "5:5:"},
        {"characters/bob/tags/bad_event", "6:22:"},
        {"characters/bob/personality/extraversion", "7:25:"},
        {"characters/bob", "3:3:"},
        {"characters/carl/vary", "1:1:"},
        {"acts/jeer/target/given/0/strength", "8:46:"},
        {"", "1:1: refused"},
    };
    for (size_t i = 0; i < AF_COUNT(cases); i++) {
        af_error error = refusal_at(cases[i][0]);
        af_blame_message(&af_definition__descriptor, world, &error, &mistake);
        assert_mistake(cases[i][1]);
    }
}

static void json_for_programs_has_words_zeroes_and_short_floats(void **state)
{
    (void)state;
    const AfListing *listing = af_read_message(
        &arena, &af_listing__descriptor,
        parsed("{time: 2s, cursor: 9, characters: {mood: hostile, levels: {HappyFor: 0.1}}}"),
        &mistake);
    assert_string_equal(
        message_as_json(&listing->base),
        "{\"time_ms\":2000,\"characters\":[{\"name\":\"\",\"pleasure\":0.0,\"arousal\":0.0,"
        "\"dominance\":0.0,\"mood\":\"hostile\",\"mood_strength\":\"none\","
        "\"dominant\":\"none\",\"intensity\":0.0,\"levels\":[{\"emotion\":\"happy_for\","
        "\"intensity\":0.1}],\"condition\":\"none\",\"demeanour\":\"none\",\"dead\":false,"
        "\"label\":\"\"}],\"cursor\":\"9\",\"examined\":0,\"matched\":0,\"moods\":[],"
        "\"demeanours\":[],\"dead\":0,\"skipped\":0,\"groups\":[]}");
}

static void a_time_before_the_world_began_keeps_its_sign(void **state)
{
    (void)state;
    const AfMemoryFilter *filter = af_read_message(&arena, &af_memory_filter__descriptor,
                                                   parsed("{since: -2s, until: 1m}"), &mistake);
    assert_non_null(
        strstr(message_as_json(&filter->base), "\"since_ms\":-2000,\"until_ms\":60000"));
    assert_string_equal(as_json(af_write_message(&arena, &filter->base)),
                        "{\"since\":\"-2s\",\"until\":\"1m\"}");
}

static void an_output_is_text_whatever_it_looks_like(void **state)
{
    (void)state;
    assert_reads_as("outputs: {toll: 5, open: true}", "outputs: {toll: '5', open: 'true'}");
}

static void a_refusal_points_into_an_expression_however_it_is_written(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"outputs:\n  a: 1 + jyo(self)", "2:10:"},
        {"outputs: {a: 'joy(\"ö\") + jyo(self)'}", "1:26:"},
        {"\ufeffoutputs: {a: \"joy(\\\"ö\\\") + jyo(self)\"}", "1:28:"},
        {"outputs:\r\n  a: 1 +\r\n    2 * jyo(self)", "3:9:"},
        {"outputs:\n  a: >- # 1 + j\n    1 +\n    jyo(self)", "4:5:"},
    };
    for (size_t i = 0; i < AF_COUNT(cases); i++) {
        const char *expression = world_of(cases[i][0])->outputs[0]->value;
        af_error error = refusal_at("outputs/a");
        error.position = (uint32_t)(strstr(expression, "jyo") - expression) + 1;
        af_blame_message(&af_definition__descriptor, parsed(cases[i][0]), &error, &mistake);
        assert_mistake(cases[i][1]);
    }
}

static void a_large_cast_is_read_whole(void **state)
{
    (void)state;
    af_buffer text = {0};
    af_buffer_printf(&text, "characters:\n");
    for (int i = 1; i <= 200000; i++)
        af_buffer_printf(&text, "  npc%d: {archetype: villager}\n", i);
    const AfDefinition *world = world_of((char *)text.bytes);
    af_buffer_free(&text);
    assert_int_equal(world->n_characters, 200000);
    assert_string_equal(world->characters[199999]->key, "npc200000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_without_brackets_and_a_typographic_minus_are_named),
        cmocka_unit_test(a_lone_scalar_is_a_facts_value_or_a_goals_want),
        cmocka_unit_test(short_forms_fill_the_schemas_fields),
        cmocka_unit_test(each_thing_can_be_said_in_several_ways),
        cmocka_unit_test(mistakes_name_their_place_and_their_fix),
        cmocka_unit_test(durations_take_units_fractions_and_sums),
        cmocka_unit_test(a_refusal_is_shown_at_the_value_that_its_path_names),
        cmocka_unit_test(json_for_programs_has_words_zeroes_and_short_floats),
        cmocka_unit_test(a_time_before_the_world_began_keeps_its_sign),
        cmocka_unit_test(an_output_is_text_whatever_it_looks_like),
        cmocka_unit_test(a_refusal_points_into_an_expression_however_it_is_written),
        cmocka_unit_test(a_large_cast_is_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
