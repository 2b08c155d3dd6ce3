/* affect associate */
#include "clients/cli/readings.h"
#include "proto/forms/json.h"

static void print_thoughts(const AfThoughts *thoughts, const AfAssociate *asked)
{
    bool by_strength = asked->cue && !asked->link;
    af_grid grid = {.flush_right = {true, true, true, true, by_strength || asked->n_features,
                                    by_strength && asked->n_features}};
    const char *titles[8] = {"ACTIVATION", "VALENCE", "AROUSAL", "USES"}, **more = titles + 4;
    if (by_strength)
        *more++ = "STRENGTH";
    if (asked->n_features)
        *more++ = "FEATURES";
    *more = "WHAT";
    af_grid_titles(&grid, titles);
    for (size_t i = 0; i < thoughts->n_thoughts; i++) {
        const AfThought *thought = thoughts->thoughts[i];
        af_grid_cell(&grid, AF_PLAIN, af_signed_text(thought->activation).text);
        af_grid_cell(&grid, AF_PLAIN, af_signed_text(thought->valence).text);
        AF_GRID_ADDF(&grid, AF_PLAIN, "%.2f", thought->arousal);
        AF_GRID_ADDF(&grid, AF_PLAIN, "%u", thought->uses);
        if (by_strength)
            AF_GRID_ADDF(&grid, AF_PLAIN, "%.2f", thought->strength);
        if (asked->n_features)
            AF_GRID_ADDF(&grid, AF_PLAIN, "%u of %zu", thought->features, asked->n_features);
        af_grid_thought(&grid, thought);
        af_grid_end_row(&grid);
    }
    af_grid_finish(&grid);
}

static void print_json(const AfThoughts *thoughts, const AfAssociate *asked)
{
    json_t *json = af_message_json(&thoughts->base), *thought;
    size_t index;
    json_array_foreach (json_object_get(json, "thoughts"), index, thought) {
        if (!asked->cue)
            json_object_del(thought, "strength");
        if (!asked->n_features)
            json_object_del(thought, "features");
    }
    af_cli_json_take(json);
}

static int associate(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfAssociate asked = AF_ASSOCIATE__INIT;
    asked.who = cli->arguments[0];
    asked.cue = cli->argument_count > 1 ? cli->arguments[1] : NULL;
    asked.n_features = af_cli_names(cli, "feature", arena, &asked.features);
    const char *link = af_cli_option(cli, "link");
    af_error error;
    if (link && !(asked.link = af_word_parse(&af_link__descriptor, link, &error)))
        return af_cli_misuse(cli, "%s", error.text);
    if (link && !asked.cue)
        return af_cli_misuse(cli, "--link needs a CUE to start from");
    if (!af_cli_count(cli, "limit", 1, AF_BATCH_MAX, &asked.limit))
        return AF_EXIT_USAGE;
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_ASSOCIATE;
    question.associate = &asked;
    const AfAnswer *answer =
        af_cli_ask(client, (AfQuery)AF_QUERY__INIT, &question, arena, &(int64_t){0});
    if (!answer)
        return AF_EXIT_FAILED;
    if (cli->json)
        print_json(answer->thoughts, &asked);
    else if (answer->thoughts->n_thoughts)
        print_thoughts(answer->thoughts, &asked);
    else
        af_cli_line(stdout, "nothing comes to %s's mind", asked.who);
    return AF_EXIT_DONE;
}

const af_verb af_verb_associate = {
    .name = "associate",
    .summary = "list the concepts and memories that come to a character's mind",
    .usage = "WHO [CUE] [--link LINK] [--feature WORD]... [--limit N]",
    .details = "CUE is a concept, an act or a name. The most active comes first, after those with\n"
               "more of the features. Asking changes nothing; the step `recall` does.",
    .example = "affect associate baker p1\naffect associate operator low_pressure --link caused_by",
    .options = {{"link", "LINK", "follow causes, caused_by, negates or negated_by from the cue"},
                {"feature", "WORD", "only what has this feature or another given; may be repeated"},
                {"limit", "N", "at most this many; default 10"}},
    .arguments_min = 1,
    .arguments_max = 2,
    .run_connected = associate,
};
