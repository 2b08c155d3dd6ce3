#include <string.h>

#include "tests/core/fixture.h"

static void set_scene(void)
{
    apply("{clock: manual, groups: {pair: {members: [ann, Zoë Brandt, p1]}},"
          " characters: {ann: {}, Zoë Brandt: {}}}");
    play(
        "[{feel: {anger: 0.6}, to: ann, by: p1, cause: theft}, {mood: [-0.5, 0.5, 0.5], to: ann}]");
}

static void operators_bind_as_in_arithmetic(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"8 - 3 - 2", 3},
        {"8 / 4 / 2", 1},
        {"-2 * -3 - -1", 7},
        {"min(3, 1, 2) + max(.5, 1e1) + abs(-2) + clamp(5, 0, 1)", 14},
        {"true or true and false", true},
        {"not false and false", false},
        {"NOT 1 + 1 < 2", true},
        {"(1 < 2) == (2 >= 2)", true},
        {"false and 1 / joy(ann) > 0", false},
        {"anger(ann) == mid and anger(ann) is mid and joy(ann) is none", true},
        {"anger(ann, p1) - anger(ann, stranger)", 0.6},
        {"mood(ann) is hostile and dominant('Zoë Brandt') is not anger", true},
        {"pleasure(pair)", -0.25},
    };
    set_scene();
    for (size_t i = 0; i < AF_COUNT(cases); i++)
        if (number(cases[i].text) != cases[i].value)
            fail_msg("%s is %g", cases[i].text, number(cases[i].text));
}

static const AfError *error_of(const char *expression)
{
    const AfAnswer *answer = run(world, "", asking(expression)).answers->answers[0];
    if (answer->kind_case != AF_ANSWER__KIND_ERROR)
        fail_msg("`%s` was answered", expression);
    return answer->error;
}

static void a_mistake_comes_with_its_position_and_its_cure(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        uint32_t position;
        const char *says;
    } cases[] = {
        {"", 1, "ends early"},
        {"1 +", 4, "ends early"},
        {"(1 + 2", 7, "expected \")\""},
        {"opinion(ann, “p1”)", 14, "curly quote"},
        {"opinion(ann,\u00a0p1)", 13, "no-break space"},
        {"opinion(ann, O’Hara) + opinion(ann, '“a”') – 1", 50, "typographic dash"},
        {"1 = 1", 3, "compare with =="},
        {"1 < 2 < 3", 7, "unexpected \"<\""},
        {"2 * 3x", 5, "\"3x\" is not a number"},
        {"1 + true", 5, "true is true or false, where a number is needed"},
        {"1 + angre(ann)", 5, "did you mean \"anger\"?"},
        {"anger(anne)", 7, "did you mean \"ann\"?"},
        {"anger(pair)", 7, "is a group"},
        {"anger(\"ann)", 7, "never closed"},
        {"mood(ann, p1)", 11, "write mood(who)"},
        {"clamp(1, 2)", 1, "write clamp(x, low, high)"},
        {"mood(ann) is hostle", 14, "did you mean \"hostile\"?"},
        {"mood(ann) == hostile", 14, "use `is`"},
        {"2 + 1 / joy(ann)", 5, "1 / joy(ann) divides by zero"},
        {"1e308 * 10", 1, "too large"},
    };
    set_scene();
    for (size_t i = 0; i < AF_COUNT(cases); i++) {
        const AfError *error = error_of(cases[i].text);
        if (error->position != cases[i].position || !strstr(error->message, cases[i].says))
            fail_msg("`%s` gives %u: %s", cases[i].text, error->position, error->message);
    }
}

static const char *repeated(const char *text, size_t times)
{
    char *all = af_arena_alloc(&arena, times * strlen(text) + 1);
    for (char *end = all; times--;)
        end = stpcpy(end, text);
    return all;
}

static void depth_and_length_are_limited(void **state)
{
    (void)state;
    enum { DEPTH = AF_EXPRESSION_DEPTH_MAX, TERMS = AF_EXPRESSION_BYTES_MAX / 2 };
    set_scene();
    assert_true(number(TEXT("%s1%s", repeated("(", DEPTH), repeated(")", DEPTH))));
    const char *const openers[] = {"(", "-", "not ", "abs("};
    for (size_t i = 0; i < AF_COUNT(openers); i++)
        assert_int_equal(error_of(repeated(openers[i], DEPTH + 1))->code, AF_CODE_LIMIT);
    assert_int_equal(number(TEXT("%s1 ", repeated("1+", TERMS - 1))), TERMS);
    assert_int_equal(error_of(TEXT("%s1", repeated("1+", TERMS)))->code, AF_CODE_LIMIT);
}

static void an_explanation_lists_each_probe_once_with_its_causes(void **state)
{
    (void)state;
    set_scene();
    AfRequest *request = asking("anger(ann) > 1 and anger(ann) < pleasure(ann)");
    request->query->explain = true;
    const AfAnswer *answer = run(world, "", request).answers->answers[0];
    assert_int_equal(answer->n_terms, 2);
    assert_string_equal(answer->terms[0]->causes[0],
                        "ann feels anger (0.60) toward p1 over theft. It began just now.");
    assert_string_equal(answer->terms[1]->text, "pleasure(ann)");
}

static void random_tokens_get_a_value_or_an_error_within_the_text(void **state)
{
    (void)state;
    static const char *const tokens[] = {
        "(",    ")",    ",",     "-",    "/",   "<", "==",  "'",    "\\",   " ",        "1",
        "true", " is ", " not ", " or ", "ann", "ë", "low", "min(", "joy(", "mood(ann)"};
    set_scene();
    for (int attempt = 0; attempt < 10000; attempt++) {
        const char *text = "";
        for (uint32_t left = 1 + roll(6); left; left--)
            text = TEXT("%s%s", text, tokens[roll(AF_COUNT(tokens))]);
        const AfAnswer *answer = run(world, "", asking(text)).answers->answers[0];
        if (answer->kind_case != AF_ANSWER__KIND_VALUE)
            assert_in_range(answer->error->position, 1, strlen(text) + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(operators_bind_as_in_arithmetic),
        TEST(a_mistake_comes_with_its_position_and_its_cure),
        TEST(depth_and_length_are_limited),
        TEST(an_explanation_lists_each_probe_once_with_its_causes),
        TEST(random_tokens_get_a_value_or_an_error_within_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
