#include "clients/cli/files/coverage.h"

#include "clients/cli/cli.h"
#include "clients/cli/files/timeline.h"

static void expect(json_t *names, const char *name)
{
    if (!json_object_get(names, name))
        json_object_set_new(names, name, json_false());
}

static void meet(json_t *names, const char *name)
{
    if (json_is_false(json_object_get(names, name)))
        json_object_set_new(names, name, json_true());
}

af_coverage af_coverage_start(void)
{
    af_coverage coverage = {json_object(), json_object(), json_object()};
    for (int emotion = AF_EMOTION_JOY; emotion < AF_EMOTION_COUNT; emotion++)
        if (emotion != AF_EMOTION_SENSATION)
            expect(coverage.emotions, AF_WORD(emotion, emotion));
    for (int mood = AF_MOOD_EXUBERANT; mood <= AF_MOOD_BORED; mood++)
        expect(coverage.moods, AF_WORD(mood, mood));
    return coverage;
}

void af_coverage_free(af_coverage *coverage)
{
    json_decref(coverage->emotions);
    json_decref(coverage->moods);
    json_decref(coverage->acts);
}

void af_coverage_define(af_coverage *coverage, const AfDefinition *world)
{
    for (size_t i = 0; i < world->n_acts; i++)
        expect(coverage->acts, world->acts[i]->key);
}

void af_coverage_apply(af_coverage *coverage, const AfEvent *event)
{
    if (event->kind_case == AF_EVENT__KIND_APPLY)
        af_coverage_define(coverage, event->apply);
    if (event->kind_case == AF_EVENT__KIND_ACT)
        json_object_set_new(coverage->acts, event->act->act, json_true());
}

void af_coverage_observe(af_coverage *coverage, const AfListing *listing)
{
    for (size_t i = 0; i < listing->n_characters; i++) {
        const AfCharacterState *state = listing->characters[i];
        meet(coverage->moods, AF_WORD(mood, state->mood));
        for (size_t k = 0; k < state->n_levels; k++)
            meet(coverage->emotions, AF_WORD(emotion, state->levels[k]->emotion));
    }
}

static json_t *sorted_out(json_t *names)
{
    json_t *seen = json_array(), *never = json_array(), *met;
    const char *name;
    json_object_foreach (names, name, met)
        json_array_append_new(json_is_true(met) ? seen : never, json_string(name));
    return json_pack("{so so}", "seen", seen, "never", never);
}

json_t *af_coverage_json(const af_coverage *coverage)
{
    return json_pack("{so so so}", "emotions", sorted_out(coverage->emotions), "moods",
                     sorted_out(coverage->moods), "acts", sorted_out(coverage->acts));
}

void af_coverage_print(const af_coverage *coverage)
{
    json_t *kinds = af_coverage_json(coverage), *lists;
    const char *kind;
    puts("Coverage:");
    json_object_foreach (kinds, kind, lists) {
        const json_t *never = json_object_get(lists, "never");
        size_t seen = json_array_size(json_object_get(lists, "seen"));
        printf("  %s: %zu of %zu", kind, seen, seen + json_array_size(never));
        for (size_t i = 0; i < json_array_size(never); i++)
            af_cli_print(stdout, "%s%s", i ? ", " : "; never ",
                         json_string_value(json_array_get(never, i)));
        putchar('\n');
    }
    json_decref(kinds);
}
