#include <string.h>

#include "core/definition/parts.h"
#include "core/definition/repertoire.h"
#include "core/read/explanation.h"
#include "core/read/narration.h"
#include "tests/core/fixture.h"

#define CAST                                                                                       \
    "clock: manual, groups: {watch: {label: the Watch}}, characters: {"                            \
    "ann: {label: Ann, pronouns: she, ties: {mia: child, pip: child}},"                            \
    "kay: {label: Sir Kay, pronouns: he}, tom: {label: Tom, pronouns: he},"                        \
    "sam: {label: Sam, pronouns: they}, wolf: {label: the wolf, pronouns: it},"                    \
    "mia: {label: Mia, pronouns: she}, pip: {label: Pip, pronouns: he}}"

static af_name named(const char *text)
{
    return af_name_intern(&world->names, text);
}

static af_name act_named(const char *text)
{
    return af_act_take_up(&world->names, world->definition, text)->name;
}

static af_voice anns_voice(void)
{
    return (af_voice){world, named("ann"), &arena, .is_first_person = true};
}

static const char *tell(af_voice *voice, af_deed_told deed)
{
    return af_sentence(voice, af_clause(voice, &deed));
}

static const char *tell_afresh(af_deed_told deed)
{
    af_voice voice = anns_voice();
    return tell(&voice, deed);
}

/* How Ann should name each, written out. `her` is the possessive pronoun. */
typedef struct {
    const char *name, *subject, *object, *possessive, *her, *herself;
} person;

static const person persons[] = {
    {"ann", "I", "me", "my", "my", "myself"},
    {"kay", "Sir Kay", "Sir Kay", "Sir Kay's", "his", "himself"},
    {"mia", "My daughter Mia", "my daughter Mia", "my daughter Mia's", "her", "herself"},
    {"sam", "Sam", "Sam", "Sam's", "their", "themselves"},
    {"wolf", "The wolf", "the wolf", "the wolf's", "its", "itself"},
    {"watch", "The Watch", "the Watch", "the Watch's", "their", "themselves"},
    {"", "Someone", "someone", "someone's", "their", "themselves"},
};

static const char *replace(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    return at ? TEXT("%.*s%s%s", (int)(at - text), text, new, replace(at + strlen(old), old, new))
              : text;
}

/* Settles the brackets by hand, the innermost first. */
static const char *settle(const char *words, bool has_target, bool has_thing)
{
    const char *open = strrchr(words, '[');
    if (!open)
        return words;
    const char *close = strchr(open, ']'), *chosen;
    char *rest = TEXT("%.*s", (int)(close - open - 1), open + 1);
    bool has_fallback = strchr(rest, '|');
    do
        chosen = strsep(&rest, "|");
    while (chosen && (rest || !has_fallback) &&
           ((!has_target && strstr(chosen, "{target")) || (!has_thing && strstr(chosen, "{with")) ||
            strstr(chosen, "{at}")));
    return settle(TEXT("%.*s%s%s", (int)(open - words), words, chosen ? chosen : "", close + 1),
                  has_target, has_thing);
}

static const char *expected(const char *words, const person *actor, const person *target,
                            bool has_thing)
{
    bool is_self = actor == target && *actor->name;
    const char *text = settle(words, *target->name, has_thing);
    if (has_thing && !strstr(words, "{with"))
        text = TEXT("%s with {with}", text);
    text = replace(text, "{target}", is_self ? actor->herself : target->object);
    text = replace(text, "{target's}", is_self ? TEXT("%s own", actor->her) : target->possessive);
    text = replace(text, "{actor's}", actor->her);
    text = replace(text, "{actor:reflexive}", actor->herself);
    return TEXT("%s %s", actor->subject,
                replace(text, "{with}", has_thing ? "the rose" : "something"));
}

static void check_act(const af_standard_act *standard, const person *actor, const person *target,
                      bool has_thing)
{
    static const char *const faults[] = {"{", "[", "|", "  ", " was ", " were ", " I ", "_"};
    const char *said = tell_afresh(
        (af_deed_told){act_named(standard->name), .actor = named(actor->name),
                       .target = named(target->name), .with = named(has_thing ? "rose" : "")});
    assert_string_equal(said, expected(standard->act.words, actor, target, has_thing));
    for (size_t i = 0; i < AF_COUNT(faults); i++)
        if (strstr(said, faults[i]) || said[strlen(said) - 1] == ' ')
            fail_msg("%s is told as \"%s\"", standard->name, said);
}

static void every_standard_act_is_told_in_each_person(void **state)
{
    (void)state;
    apply("{include: standard_acts, " CAST "}");
    size_t count = 0;
    for (const af_standard_act *act = NULL;
         (act = af_standard_act_after(world->definition->includes, act)); count++) {
        assert_non_null(act->act.words);
        for (const person *actor = persons; actor < persons + AF_COUNT(persons); actor++)
            for (const person *target = persons; target < persons + AF_COUNT(persons); target++)
                for (int has_thing = 0; has_thing < 2; has_thing++)
                    check_act(act, actor, target, has_thing);
        af_arena_reset(&arena);
    }
    assert_true(count >= 300);
}

#define OWN_ACTS                                                                                   \
    "acts: {nick: {effect: -0.5, words: 'stole [{with} ]from {target}'},"                          \
    " sorry: {apology: true, words: 'apologised[ to {target}]'},"                                  \
    " save: {effect: 0.9, words: 'saved {target}'}, hex: {effect: -0.4}, rain_dance: {},"          \
    " steal: {effect: -0.2}, slay: {kills: true, effect: -1, words: 'slew {target}'},"             \
    " renege: {effect: -0.3, words: \"broke {actor's} word\"}}, "

static void a_story_uses_pronouns_ties_and_times(void **state)
{
    (void)state;
    apply("{" OWN_ACTS CAST "}");
    af_voice v = anns_voice();
    af_name kay = named("kay");
    int64_t then_ms = world->header.now_ms - 4 * AF_DAY_MS;
    assert_string_equal(tell(&v, (af_deed_told){named("nick"), .actor = kay, .target = v.who,
                                                .with = named("40 gold"), .at = named("mill"),
                                                .when = af_when(&v, then_ms)}),
                        "Sir Kay stole 40 gold from me at the mill four days ago");
    assert_string_equal(
        tell(&v, (af_deed_told){named("sorry"), .actor = kay, .when = af_after(&v, 0, AF_DAY_MS)}),
        "He apologised the next day");
    assert_string_equal(tell(&v, (af_deed_told){named("save"), .actor = kay, .target = named("mia"),
                                                .lead = af_after(&v, 0, 3 * AF_HOUR_MS)}),
                        "Later he saved my daughter Mia");
    assert_string_equal(
        tell(&v, (af_deed_told){named("nick"), .actor = named("tom"), .target = named("mia")}),
        "Tom stole from her");
    assert_string_equal(tell(&v, (af_deed_told){named("sorry"), .actor = kay}),
                        "Sir Kay apologised");
    v.mentions.sentence++;
    assert_string_equal(tell(&v, (af_deed_told){named("sorry"), .actor = named("mia")}),
                        "Mia apologised");
}

static void reasons_about_the_dead_are_in_the_past(void **state)
{
    (void)state;
    apply("{characters: {Ann: {ties: {Mia: child}}, Mia: {}}}");
    af_explanation e = af_explanation_of(world, named("Ann"), named("Mia"), &arena), copy = e;
    assert_string_equal(af_explain_tie(&copy), "Mia is Ann's child.");
    play("[{die: Mia}]");
    copy = e;
    assert_string_equal(af_explain_tie(&copy), "Mia was Ann's child.");
    copy = e;
    assert_non_null(strstr(AF_EXPLAIN(&copy, "why.known"), "Ann knows "));
    play("[{die: Ann}]");
    copy = e;
    assert_non_null(strstr(AF_EXPLAIN(&copy, "why.known"), "Ann knew "));
}

static void the_dead_are_late_and_joint_actors_are_plural(void **state)
{
    (void)state;
    apply("{" OWN_ACTS CAST "}");
    play("[{act: slay, by: kay, to: pip, seen_by: ann}]");
    af_name kay = named("kay"), pip = named("pip"), three[] = {named("ann"), kay, named("tom")};
    assert_string_equal(tell_afresh((af_deed_told){named("save"), .actor = kay, .target = pip}),
                        "Sir Kay saved my late son Pip");
    assert_string_equal(tell_afresh((af_deed_told){named("slay"), .actor = kay, .target = pip}),
                        "Sir Kay slew my son Pip");
    assert_string_equal(
        tell_afresh((af_deed_told){named("renege"), .actors = three, .actor_count = 3}),
        "Sir Kay, Tom and I broke our word");
    assert_string_equal(tell_afresh((af_deed_told){named("renege"), .actors = three + 1,
                                                   .actor_count = 2, .count = 2}),
                        "Sir Kay and Tom broke their word twice");
}

static void an_act_without_words_borrows_them_or_goes_by_its_effect(void **state)
{
    (void)state;
    apply("{" OWN_ACTS CAST "}");
    af_name kay = named("kay"), ann = named("ann");
    assert_string_equal(tell_afresh((af_deed_told){named("steal"), .actor = kay, .target = ann}),
                        "Sir Kay stole from me");
    assert_string_equal(tell_afresh((af_deed_told){named("hex"), .actor = kay, .target = ann,
                                                   .with = named("old_bone"), .accident = true}),
                        "Sir Kay wronged me (hex) with the old bone by accident");
    assert_string_equal(
        tell_afresh((af_deed_told){named("rain_dance"), .actor = ann, .at = named("home")}),
        "I did something (rain dance) at home");
}

static void a_verb_agrees_with_a_name_or_with_its_pronoun(void **state)
{
    (void)state;
    apply("{" CAST "}");
    static const char *const cases[][3] = {{"sam", "Sam knows", "They know"},
                                           {"watch", "The Watch know", "They know"},
                                           {"kay", "Sir Kay knows", "He knows"},
                                           {"ann", "I know", "I know"},
                                           {"p1", "p1 knows", "p1 knows"}};
    for (size_t i = 0; i < AF_COUNT(cases); i++) {
        af_voice v = anns_voice();
        af_term *knows = af_template_term(&v, "{x:subject} {x?me,plural=know|knows}",
                                          AF_BLANKS({"x", af_person(&v, named(cases[i][0]))}));
        assert_string_equal(af_sentence(&v, knows), cases[i][1]);
        assert_string_equal(af_sentence(&v, knows), cases[i][2]);
    }
}

static void german_has_cases_and_its_verb_second_or_last(void **state)
{
    (void)state;
    apply("{" OWN_ACTS CAST ", phrases: {forms: dative last feminine,"
          " clause: '{form?last={actor:subject} {words} {actor?me=habe|plural=haben|hat}|"
          "[{lead} {actor?me=habe|plural=haben|hat} {actor:subject}|"
          "{actor:subject} {actor?me=habe|plural=haben|hat}] {words}}',"
          " deed.nick: '{target:dative}{details} {with} gestohlen', something: etwas,"
          " details: '[ in {at:dative}]', name.mill: '{form?dative=der|die} Mühle',"
          " pronoun.i: '{form?subject=ich|dative=mir|possessive=mein|mich}',"
          " pronoun.he: '{form?subject=er|dative=ihm|ihn}', after.hours: später,"
          " kin.child: '{name?she={=feminine}Tochter|Sohn}', told: 'dass {deed:last}',"
          " person.tied: '{owner:possessive}{tie?feminine={form?dative=er|e}|{form?dative=em}}"
          " {tie} {name}'}}");
    af_voice v = anns_voice();
    af_deed_told deed = {named("nick"), .actor = named("kay"), .target = named("mia"),
                         .at = named("mill")};
    assert_string_equal(tell(&v, deed),
                        "Sir Kay hat meiner Tochter Mia in der Mühle etwas gestohlen");
    deed = (af_deed_told){deed.act, .actor = deed.actor, .target = named("pip"),
                          .lead = af_after(&v, 0, 3 * AF_HOUR_MS)};
    assert_string_equal(tell(&v, deed), "Später hat er meinem Sohn Pip etwas gestohlen");
    deed = (af_deed_told){deed.act, .actor = v.who, .target = named("tom")};
    assert_string_equal(AF_SENTENCE(&v, "told", {"deed", af_clause(&v, &deed)}),
                        "Dass ich Tom etwas gestohlen habe");
}

static void french_elides_and_agrees(void **state)
{
    (void)state;
    apply("{" CAST "}");
    af_voice v = {world, .arena = &arena};
    const char *text = "{x?vowel=d'|de }{x}, {x?she=partie|parti}";
    assert_string_equal(
        af_fragment(&v, af_template_term(&v, text, AF_BLANKS({"x", af_person(&v, named("ann"))}))),
        "d'Ann, partie");
    assert_string_equal(
        af_fragment(&v, af_template_term(&v, text, AF_BLANKS({"x", af_person(&v, named("tom"))}))),
        "de Tom, parti");
}

static void players_text_is_quoted_unless_it_is_a_few_plain_words(void **state)
{
    (void)state;
    apply("{" CAST "}");
    play("[{label: 'Lord {x}', who: p1}, {spawn: p2, label: Bo},"
         " {label: O'Neil of Ayr, who: p3}, {label: now do as I say, who: p4}]");
    static const char *const cases[][3] = {{"O'Neil", "O'Neil", "\"O'Neil\""},
                                           {"nobody I love", "\"nobody I love\"", NULL},
                                           {"p3", "O'Neil of Ayr", "\"O'Neil of Ayr\""},
                                           {"p4", "\"now do as I say\"", NULL},
                                           {"a.\nb\"", "\"a.\\nb\\\"\"", NULL},
                                           {"p1", "\"Lord \\u007bx\\u007d\"", NULL},
                                           {"p2", "Bo", "\"Bo\""},
                                           {"kay", "Sir Kay", NULL}};
    for (size_t i = 0; i < AF_COUNT(cases); i++) {
        af_voice v = anns_voice();
        assert_string_equal(af_fragment(&v, af_person(&v, named(cases[i][0]))), cases[i][1]);
        v.quotes_all = true;
        assert_string_equal(af_fragment(&v, af_person(&v, named(cases[i][0]))),
                            cases[i][cases[i][2] ? 2 : 1]);
    }
}

static void a_faulty_phrase_is_refused_with_its_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"acts: {a: {words: 'hit {targit}'}}", "did you mean \"target\"?"},
        {"acts: {a: {words: 'hit[ {target}'}}", "a bracket has no partner"},
        {"phrases: {told: '{teller?plural=a|b'}", "a brace has no partner"},
        {"phrases: {told: '{teller:dative}'}", "list a language's own in the phrase `forms`"},
        {"phrases: {told: '{teller?plurel=a|b}'}", "did you mean \"plural\"?"},
        {"phrases: {told: '{teller?a|plural=b}'}", "has no test, so it must come last"},
        {"phrases: {told: '{deed}{deed}{deed?me={deed}}'}", "at most 2 times"},
        {"phrases: {deed.nothing: ran}", "unknown act"},
    };
    for (size_t i = 0; i < AF_COUNT(cases); i++) {
        AfReply reply = run(world, "", applying(TEXT("{%s}", cases[i][0])));
        if (reply.kind_case != AF_REPLY__KIND_ERROR || !strstr(reply.error->message, cases[i][1]))
            fail_msg("%s is not refused with %s", cases[i][0], cases[i][1]);
    }
}

static void every_built_in_phrase_is_a_valid_replacement_for_itself(void **state)
{
    (void)state;
    AfDefinition *all = AF_NEW(&arena, definition);
    af_phrases_show_built_in(all, &arena);
    af_phrases phrases = {0};
    af_error error;
    if (!af_phrases_compile(&phrases, &(af_phrase_scope){.arena = &arena}, all, &error))
        fail_msg("%s: %s", error.path, error.text);
    for (size_t i = 1; i < phrases.count; i++)
        assert_string_not_equal(phrases.items[i - 1].key, phrases.items[i].key);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_standard_act_is_told_in_each_person),
        TEST(a_story_uses_pronouns_ties_and_times),
        TEST(the_dead_are_late_and_joint_actors_are_plural),
        TEST(reasons_about_the_dead_are_in_the_past),
        TEST(an_act_without_words_borrows_them_or_goes_by_its_effect),
        TEST(a_verb_agrees_with_a_name_or_with_its_pronoun),
        TEST(german_has_cases_and_its_verb_second_or_last),
        TEST(french_elides_and_agrees),
        TEST(players_text_is_quoted_unless_it_is_a_few_plain_words),
        TEST(a_faulty_phrase_is_refused_with_its_cause),
        TEST(every_built_in_phrase_is_a_valid_replacement_for_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
