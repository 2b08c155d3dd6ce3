/* A long seeded run always comes to the same states and gives the same answers. If this fails, what
 * a command does has changed: either mend that, or raise AF_RULES_VERSION and pin the new hash. */
#include <string.h>
#include <xxhash.h>

#include "core/base/version.h"
#include "tests/core/fixture.h"
#include "tests/core/generator.h"

enum { PINNED_RULES = 3, HISTORIES = 24, COMMANDS = 400 };
#define PINNED_STATES UINT64_C(0x9fb9d7f3cf94754c)
#define PINNED_ANSWERS UINT64_C(0x17847a9737946f45)

/* Refusals count by their place alone, so that their wording may change. */
static uint64_t fold_outcome(uint64_t hash, const AfReply *reply)
{
    hash = hash * 31 + reply->kind_case;
    for (size_t i = 0;
         reply->kind_case == AF_REPLY__KIND_PUBLISHED && i < reply->published->n_refusals; i++)
        hash = hash * 31 + reply->published->refusals[i]->event;
    return hash;
}

static uint64_t fold_answer(uint64_t hash, const char *expression)
{
    const AfAnswer *answer = run(world, "", asking(expression)).answers->answers[0];
    if (answer->kind_case != AF_ANSWER__KIND_VALUE)
        return hash + 1;
    const AfValue *value = answer->value;
    const char *text = value->kind_case == AF_VALUE__KIND_NUMBER  ? TEXT("%.5f", value->number)
                       : value->kind_case == AF_VALUE__KIND_TRUTH ? TEXT("%d", value->truth)
                                                                  : value->word;
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}

static AfRequest *next_command(size_t index)
{
    AfRequest *transfer = roll(12) ? NULL : transferring(world, 1 + roll(3));
    if (transfer)
        return transfer;
    return index == 0 || !roll(50) ? applying(generate("$world"))
                                   : publishing(generate("[$step, $step, $step]"));
}

static void a_long_run_comes_to_the_pinned_hashes(void **state)
{
    static const char *const questions[] = {"$expression", "opinion(ann, $anyone)",
                                            "anger_level(ann, $anyone)", "pleasure($character)",
                                            "recalls(ann, $anyone)"};
    uint64_t states = 0, answers = 0;
    for (uint64_t seed = 1; seed <= HISTORIES; seed++) {
        set_up(state);
        seed_dice(seed);
        for (size_t i = 0; i < COMMANDS; i++) {
            wall_ms += roll(3000);
            AfReply reply = run(world, "", next_command(i));
            states = fold_outcome(states, &reply);
            const char *digest = digest_of(world);
            states = XXH3_64bits_withSeed(digest, strlen(digest), states);
            answers = fold_answer(answers, generate(questions[i % AF_COUNT(questions)]));
        }
        tear_down(state);
    }
    assert_int_equal(AF_RULES_VERSION, PINNED_RULES);
    assert_int_equal(states, PINNED_STATES);
    assert_int_equal(answers, PINNED_ANSWERS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_long_run_comes_to_the_pinned_hashes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
