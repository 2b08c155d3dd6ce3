/* affect why */
#include "clients/cli/moment.h"
#include "clients/cli/readings.h"
#include "proto/forms/json.h"

/* What is to be explained. With neither an emotion nor the mood, it is everything. */
typedef struct {
    const char *of; /* NULL for nobody in particular. */
    AfEmotion emotion;
    bool mood;
} topic;

/* Whether the word is a character, or someone who has left any mark on this one. */
static bool is_someone(af_client *client, const char *who, const char *word, af_arena *arena)
{
    af_error error;
    const AfWhy *why = af_client_why(client, who, word, arena, &error);
    const AfMemories *memories = af_client_memories(client, who, word, NULL, arena, &error);
    return (why && (why->n_feelings || why->state->opinion != 0)) ||
           (memories && memories->n_memories) ||
           af_client_state(client, word, NULL, AF_DETAIL_BRIEF, arena, &error);
}

/* `why ann anger` asks about her anger, unless someone is called that. */
static void take_word_for_topic(af_client *client, const char *who, topic *asked, af_arena *arena)
{
    AfEmotion emotion = af_word_number(&af_emotion__descriptor, asked->of);
    if (!emotion && !af_same_keyword(asked->of, "mood"))
        return;
    if (is_someone(client, who, asked->of, arena))
        af_cli_line(stderr, "affect: \"%s\" is a name here; for the word, use --%s%s", asked->of,
                    emotion ? "emotion " : "mood", emotion ? asked->of : "");
    else
        *asked = (topic){.emotion = emotion, .mood = !emotion};
}

static bool wants_feelings(const topic *asked)
{
    return asked->emotion || !asked->mood;
}

static bool wants_mood(const topic *asked)
{
    return asked->mood || (!asked->emotion && !asked->of);
}

static bool wants_opinion(const topic *asked)
{
    return asked->of && !asked->emotion && !asked->mood;
}

static bool wants_threat(const topic *asked)
{
    return wants_opinion(asked) || (asked->of && asked->emotion == AF_EMOTION_FEAR);
}

static bool wants_anger(const topic *asked)
{
    return asked->emotion ? asked->emotion == AF_EMOTION_ANGER : !asked->mood;
}

/* The lists of a Why that explain a relationship. */
static const char *const readings[] = {"trust", "respect", "attraction", "attachment",
                                       "familiarity"};

static void narrow(AfWhy *why, const topic *asked)
{
    size_t kept = 0;
    for (size_t i = 0; wants_feelings(asked) && i < why->n_feelings; i++)
        if (!asked->emotion || why->feelings[i]->feeling->emotion == asked->emotion)
            why->feelings[kept++] = why->feelings[i];
    why->n_feelings = kept;
    why->n_mood = wants_mood(asked) ? why->n_mood : 0;
    why->n_opinion = wants_opinion(asked) ? why->n_opinion : 0;
    why->n_threat = wants_threat(asked) ? why->n_threat : 0;
    why->n_anger = wants_anger(asked) ? why->n_anger : 0;
}

static void end_reason(af_grid *grid, const AfReason *reason)
{
    af_grid_cell(grid, AF_PLAIN, reason->text);
    af_grid_end_row(grid);
}

static void print_opinion(const AfWhy *why, const char *of, af_arena *arena)
{
    af_grid grid = {0};
    for (size_t i = 0; i < why->n_opinion; i++) {
        af_grid_signed(&grid, why->opinion[i]->weight);
        end_reason(&grid, why->opinion[i]);
    }
    if (!why->n_opinion)
        af_grid_cell(&grid, AF_DIM, "nothing for or against");
    af_grid_section(&grid, af_arena_printf(arena, "Opinion of %s: %s", of,
                                           af_signed_text(why->state->opinion).text));
}

static void print_threat(const AfWhy *why, const char *of, af_arena *arena)
{
    af_grid grid = {0};
    double threat = 0;
    for (size_t i = 0; i < why->n_threat; i++) {
        threat += why->threat[i]->weight;
        AF_GRID_ADDF(&grid, AF_RED, "%.2f", why->threat[i]->weight);
        end_reason(&grid, why->threat[i]);
    }
    af_grid_section(&grid, af_arena_printf(arena, "Threat from %s: %.2f", of, threat));
}

static void print_reading(const char *title, AfReason *const *parts, size_t count, af_arena *arena)
{
    af_grid grid = {0};
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += parts[i]->weight;
        af_grid_signed(&grid, parts[i]->weight);
        end_reason(&grid, parts[i]);
    }
    if (count)
        af_grid_section(&grid,
                        af_arena_printf(arena, "%s: %s", title, af_signed_text((float)sum).text));
}

static void print_relationship(const AfWhy *why, af_arena *arena)
{
    print_reading("Trust", why->trust, why->n_trust, arena);
    print_reading("Respect", why->respect, why->n_respect, arena);
    print_reading("Attraction", why->attraction, why->n_attraction, arena);
    print_reading("Attachment", why->attachment, why->n_attachment, arena);
    print_reading("Familiarity", why->familiarity, why->n_familiarity, arena);
}

static void print_feelings(const AfWhy *why, const topic *asked, af_arena *arena)
{
    af_grid grid = {0};
    for (size_t i = 0; i < why->n_feelings; i++) {
        af_grid_emotion(&grid, why->feelings[i]->feeling->emotion, (float)why->feelings[i]->weight);
        end_reason(&grid, why->feelings[i]);
    }
    if (!why->n_feelings)
        AF_GRID_ADDF(&grid, AF_DIM, "no %s now",
                     asked->emotion ? AF_WORD(emotion, asked->emotion) : "feelings");
    af_grid_section(&grid, asked->of ? af_arena_printf(arena, "Feelings toward %s", asked->of)
                                     : "Feelings");
}

static void print_anger(const AfWhy *why, const char *of, af_arena *arena)
{
    af_grid grid = {0};
    for (size_t i = 0; i < why->n_anger; i++)
        end_reason(&grid, why->anger[i]);
    const char *more = why->state->condition == AF_CONDITION_WELL ? "" : ", and condition";
    af_grid_section(&grid,
                    of ? af_arena_printf(arena, "Temper toward %s%s", of, more) : "Condition");
}

static void print_mood(const AfWhy *why, af_arena *arena)
{
    af_grid grid = {.flush_right = {true}};
    for (size_t i = 0; i < why->n_mood; i++) {
        AF_GRID_ADDF(&grid, AF_PLAIN, "%.0f%%", why->mood[i]->weight * 100);
        end_reason(&grid, why->mood[i]);
    }
    if (!why->n_mood)
        af_grid_cell(&grid, AF_DIM, "nothing has moved it lately");
    af_grid_section(&grid, af_arena_printf(arena, "Mood: %s", af_mood_text(why->state).text));
}

static void print_json(const AfWhy *why, const topic *asked)
{
    json_t *json = af_message_json(&why->base);
    if (!wants_feelings(asked))
        json_object_del(json, "feelings");
    if (!wants_mood(asked))
        json_object_del(json, "mood");
    if (!wants_opinion(asked))
        json_object_del(json, "opinion");
    for (size_t i = 0; !wants_opinion(asked) && i < AF_COUNT(readings); i++)
        json_object_del(json, readings[i]);
    if (!wants_threat(asked))
        json_object_del(json, "threat");
    if (!wants_anger(asked))
        json_object_del(json, "anger");
    af_cli_json_take(json);
}

static int explain(const af_cli *cli, af_client *client, af_arena *arena)
{
    const char *who = cli->arguments[0], *emotion = af_cli_option(cli, "emotion");
    topic asked = {.of = cli->argument_count > 1 ? cli->arguments[1] : NULL,
                   .mood = af_cli_option(cli, "mood") != NULL};
    af_error error;
    if (emotion && !(asked.emotion = af_word_parse(&af_emotion__descriptor, emotion, &error)))
        return af_cli_misuse(cli, "%s", error.text);
    if (asked.of && !*asked.of)
        return af_cli_misuse(cli, "the name after \"%s\" is empty", who);
    if (wants_opinion(&asked))
        take_word_for_topic(client, who, &asked, arena);
    AfWhy *why = af_client_why(client, who, asked.of, arena, &error);
    if (!why)
        return af_cli_fail("%s", error.text);
    narrow(why, &asked);
    if (cli->json) {
        print_json(why, &asked);
        return AF_EXIT_DONE;
    }
    af_cli_out("%s%s%s\n", af_cli_colour(AF_BOLD), af_cli_safe(arena, who),
               af_cli_colour(AF_PLAIN));
    if (wants_opinion(&asked))
        print_opinion(why, asked.of, arena);
    if (why->n_threat)
        print_threat(why, asked.of, arena);
    if (wants_feelings(&asked))
        print_feelings(why, &asked, arena);
    if (why->n_anger)
        print_anger(why, asked.of, arena);
    if (wants_opinion(&asked))
        print_relationship(why, arena);
    if (wants_mood(&asked))
        print_mood(why, arena);
    return AF_EXIT_DONE;
}

const af_verb af_verb_why = {
    .name = "why",
    .summary = "explain a character's feelings, mood or opinion",
    .usage = "WHO [OF] [--emotion NAME] [--mood] [--at TIME]",
    .details =
        "With OF: its opinion, threat, trust, respect, attraction, attachment and familiarity,\n"
        "in parts that sum to them, and its feelings and temper.\n"
        "Without: its feelings, condition and mood. Weightiest first.\n"
        "OF may also be an emotion or `mood`, unless it knows someone who is called that.",
    .example = "affect why baker p1\naffect why baker --emotion anger",
    .options = {{"emotion", "NAME", "explain only this emotion"},
                {"mood", NULL, "explain only the mood"},
                AF_OPTION_AT},
    .arguments_min = 1,
    .arguments_max = 2,
    .run_connected = explain,
};
