#include <string.h>

#include "proto/forms/yaml.h"
#include "tests/forms/fixture.h"

static void assert_unreadable(const char *text, const char *start)
{
    assert_null(af_yaml_read(&arena, text, strlen(text), &mistake));
    assert_mistake(start);
}

static void scalars_stay_text_and_know_their_place(void **state)
{
    (void)state;
    const af_node *map = parsed("# cast\nä: no\nb: '007'\n");
    assert_string_equal(map->items[0]->text, "no");
    assert_false(map->items[0]->quoted);
    assert_int_equal(map->items[0]->place.line, 2);
    assert_int_equal(map->items[0]->place.column, 4);
    assert_true(map->items[1]->quoted);
    assert_int_equal(af_node_place_at(map->items[1], 2).column, 7);
}

static void empty_documents_are_left_out(void **state)
{
    (void)state;
    const char *text = "---\na: 1\n---\n# nothing\n---\nb: 2\n---\n";
    assert_string_equal(as_json(af_yaml_read(&arena, text, strlen(text), &mistake)),
                        "[{\"a\":1},{\"b\":2}]");
}

static void a_bom_crlf_and_utf16_read_like_clean_text(void **state)
{
    (void)state;
    assert_string_equal(as_json(parsed("\xef\xbb\xbfx: [ö]\r\ny: 2\r\n")),
                        "{\"x\":[\"\\u00F6\"],\"y\":2}");
    const char utf16[] = "\xff\xfex\0:\0 \0\xf6\0";
    assert_string_equal(as_json(af_yaml_read(&arena, utf16, sizeof utf16 - 1, &mistake)),
                        "[{\"x\":\"\\u00F6\"}]");
}

static void json_reads_with_tabs_and_surrogate_pairs(void **state)
{
    (void)state;
    const af_node *map =
        parsed("{\n\t\"\\ud83d\\uDE00\\\"\\ud83d\\ude00\":\t1,\"\\\\ud83d\\\\ude00\":\"a\\/b\"\n}");
    assert_string_equal(map->keys[0]->text, "😀\"😀");
    assert_int_equal(map->items[0]->place.column, 32);
    assert_string_equal(map->keys[1]->text, "\\ud83d\\ude00");
    assert_string_equal(map->items[1]->text, "a/b");
    assert_string_equal(parsed("a: \\ud83d\\ude00")->items[0]->text, "\\ud83d\\ude00");
}

static void own_keys_win_over_merged_ones_and_earlier_merges_over_later(void **state)
{
    (void)state;
    const af_node *map = parsed("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}");
    assert_string_equal(as_json(map->items[2]), "{\"x\":3,\"y\":1,\"z\":2}");
}

static void unsound_text_is_refused_at_its_place(void **state)
{
    (void)state;
    assert_unreadable("a: 1\nb: 2\n'a': 3", "3:1: \"a\" is given twice, first on line 1");
    assert_unreadable("a: \"x\\0y\"", "1:4: this text holds a NUL");
    assert_unreadable("a: 1\nb: J\xf6rg",
                      "2:5: incomplete UTF-8 octet sequence; save this as UTF-8");
    assert_unreadable("a:\n\tb: 1",
                      "2:1: found character that cannot start any token; indent with");
    assert_unreadable("a: 1\n```\n", "2:1: this is a Markdown fence");
    assert_unreadable("a: {joy: 0,5}", "1:10: \"0,5\" has a comma");
    assert_unreadable("[hate(a, b) > 0]", "1:2: a comma ends this at \"hate(a\"");
    assert_unreadable("a:\u00a0x\nb: 1", "1:3: this is a no-break space");
    assert_unreadable("a: &loop [*loop]", "1:11: no anchor &loop ends before");
    assert_unreadable("a: {<<: 1}", "1:9: << takes a map");
    assert_unreadable("[a]: 1", "1:1: a key must be plain text");
    assert_unreadable("a: !calm x", "1:4: YAML takes !calm for a type");
    assert_unreadable("a: [1,\nb: 2", "3:1: did not find expected ',' or ']'");
}

static void what_a_word_processor_put_in_is_named_and_never_part_of_a_name(void **state)
{
    (void)state;
    assert_unreadable("a: [“p1”]", "1:5: \"“p1”\" has a curly quote");
    assert_unreadable("„a“: 1", "1:1: \"„a“\" has a curly quote");
    assert_unreadable("a: [p1,\u00a0p2]", "1:8: \"\u00a0p2\" has a no-break space");
    assert_unreadable("a: p1\u200b", "1:4: \"p1\u200b\" has an invisible character");
    assert_unreadable("a: {b:\u00a01}", "1:7: this is a no-break space");
    assert_unreadable("a:\n  - b\n  – c\n  - d", "3:3: this is a typographic dash");
    assert_unreadable("{wait:1s}", "1:7: put a space after the colon");
    assert_unreadable("{\\rtf1\\ansi\n{\\fonttbl}}", "1:1: this is rich text");
    assert_string_equal(parsed("['“a”', “So” said O’Hara, {p:1: {}}]")->items[0]->text, "“a”");
}

static void assert_past_limit(af_buffer *text, const char *words)
{
    assert_null(af_yaml_read(&arena, text->bytes, text->size, &mistake));
    assert_non_null(strstr(mistake.text, words));
    af_buffer_free(text);
}

static void depth_size_and_aliases_are_bounded(void **state)
{
    (void)state;
    af_buffer text = {0};
    for (int i = 0; i < 100000; i++)
        af_buffer_printf(&text, "[");
    assert_past_limit(&text, "nested too deeply");

    af_buffer_printf(&text, "- &a0 x\n");
    for (int i = 1; i < 100; i++)
        af_buffer_printf(&text, "- &a%d [*a%d]\n", i, i - 1);
    assert_past_limit(&text, "nested too deeply");

    af_buffer_printf(&text, "- &a0 x\n");
    for (int i = 1; i < 50; i++)
        af_buffer_printf(&text, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    assert_past_limit(&text, "too many values");

    text.size = AF_YAML_BYTES_MAX + 1;
    text.bytes = af_alloc(text.size);
    assert_past_limit(&text, "too large");
}

static void a_cast_is_written_one_character_a_line(void **state)
{
    (void)state;
    const char *text = "include: [standard_acts]\n"
                       "characters:\n"
                       "  ann: {personality: {openness: 0.5}}\n"
                       "  \"no\": {}\n";
    assert_string_equal(as_yaml(parsed(text)), text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_stay_text_and_know_their_place),
        cmocka_unit_test(empty_documents_are_left_out),
        cmocka_unit_test(a_bom_crlf_and_utf16_read_like_clean_text),
        cmocka_unit_test(json_reads_with_tabs_and_surrogate_pairs),
        cmocka_unit_test(own_keys_win_over_merged_ones_and_earlier_merges_over_later),
        cmocka_unit_test(unsound_text_is_refused_at_its_place),
        cmocka_unit_test(what_a_word_processor_put_in_is_named_and_never_part_of_a_name),
        cmocka_unit_test(depth_size_and_aliases_are_bounded),
        cmocka_unit_test(a_cast_is_written_one_character_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
