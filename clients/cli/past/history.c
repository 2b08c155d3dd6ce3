/* affect history: what befell a character, or what anyone else did. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "clients/cli/moment.h"
#include "clients/cli/past/picture.h"
#include "clients/cli/readings.h"

enum { LIMIT_DEFAULT = 200, CHART_SAMPLES = 720 };

/* Pages come from the end of the span, so each goes in front of those before it. */
static AfChronicle *join(const AfChronicle *page, const AfChronicle *later, size_t limit,
                         af_arena *arena)
{
    AfChronicle *all = AF_NEW(arena, chronicle);
    size_t first = page->n_entries - AF_LESSER(page->n_entries, limit - later->n_entries);
    for (size_t i = first; i < page->n_entries + later->n_entries; i++)
        AF_APPEND(arena, all, entries) =
            i < page->n_entries ? page->entries[i] : later->entries[i - page->n_entries];
    for (size_t i = 0; i < page->n_samples + later->n_samples; i++)
        AF_APPEND(arena, all, samples) =
            i < page->n_samples ? page->samples[i] : later->samples[i - page->n_samples];
    all->since_ms = page->since_ms;
    all->until_ms = AF_GREATER(page->until_ms, later->until_ms);
    all->entries_omitted = page->entries_omitted + first + later->entries_omitted;
    all->cursor = page->cursor;
    all->known = page->known || later->known;
    return all;
}

/* A chart needs the samples of the whole span, however soon the limit is reached. */
static bool is_enough(const AfHistory *asked, const AfChronicle *all)
{
    return !asked->samples && all->n_entries == asked->limit && (all->known || !*asked->who);
}

static AfChronicle *fetch(af_client *client, AfHistory asked, af_arena *arena, af_error *error)
{
    AfChronicle *all = AF_NEW(arena, chronicle);
    do {
        const AfReply *reply =
            af_client_call(client, &AF_REQUEST_OF(HISTORY, history, &asked), arena, error);
        if (!reply)
            return NULL;
        all = join(reply->chronicle, all, asked.limit, arena);
    } while ((asked.cursor = all->cursor) && !is_enough(&asked, all));
    if (all->known || !*asked.who)
        return all;
    af_error_set(error, AF_CODE_NOT_FOUND, "the world knew nobody called \"%s\" from %s to %s",
                 asked.who, af_time_text(all->since_ms).text, af_time_text(all->until_ms).text);
    return NULL;
}

/* A Chronicle vouches only for `who`, so without a deed between them this asks for `of` alone. */
static bool check_of(af_client *client, AfHistory asked, const AfChronicle *all, af_arena *arena,
                     af_error *error)
{
    for (size_t i = 0; i < all->n_entries; i++)
        if (*all->entries[i]->act)
            return true;
    asked.who = asked.of;
    asked.of = "";
    asked.limit = 1;
    asked.samples = 0;
    return !*asked.who || fetch(client, asked, arena, error);
}

static float level_of(const AfSample *sample, AfEmotion emotion)
{
    for (size_t i = 0; i < sample->n_feelings; i++)
        if (sample->feelings[i]->emotion == emotion)
            return sample->feelings[i]->intensity;
    return 0;
}

/* Only what shows in two decimals. */
static bool has_moved(float before, float after)
{
    return lrint(before * 100.0) != lrint(after * 100.0);
}

static void add_level(af_buffer *moves, AfEmotion emotion, float before, float after)
{
    if (has_moved(before, after))
        af_buffer_printf(moves, ", %s %.2f → %.2f", AF_WORD(emotion, emotion), before, after);
}

static void add_signed(af_buffer *moves, const char *what, float before, float after)
{
    if (has_moved(before, after))
        af_buffer_printf(moves, ", %s %s → %s", what, af_signed_text(before).text,
                         af_signed_text(after).text);
}

static void add_feelings(af_buffer *moves, const AfSample *before, const AfSample *after)
{
    for (size_t i = 0; i < after->n_feelings; i++) {
        const AfLevel *level = after->feelings[i];
        add_level(moves, level->emotion, level_of(before, level->emotion), level->intensity);
    }
    for (size_t i = 0; i < before->n_feelings; i++)
        if (!level_of(after, before->feelings[i]->emotion))
            add_level(moves, before->feelings[i]->emotion, before->feelings[i]->intensity, 0);
}

static af_word seems(const AfSample *sample)
{
    return sample->dead ? (af_word){"dead"}
                        : af_word_of(&af_demeanour__descriptor, sample->demeanour);
}

static void add_mood(af_buffer *moves, const AfSample *before, const AfSample *after)
{
    if (before->mood && after->mood) {
        add_signed(moves, "pleasure", before->mood->pleasure, after->mood->pleasure);
        add_signed(moves, "arousal", before->mood->arousal, after->mood->arousal);
        add_signed(moves, "dominance", before->mood->dominance, after->mood->dominance);
    }
    if (strcmp(seems(before).text, seems(after).text) != 0)
        af_buffer_printf(moves, ", %s → %s", seems(before).text, seems(after).text);
}

/* A row beneath the entry's sentence, unless there are none. It empties `moves`. */
static void add_row(af_grid *grid, af_buffer *moves)
{
    if (moves->size) {
        af_grid_cell(grid, AF_PLAIN, "");
        af_grid_cell(grid, AF_PLAIN, "");
        AF_GRID_ADDF(grid, AF_DIM, "  %s", (char *)moves->bytes + strlen(", "));
        af_grid_end_row(grid);
    }
    af_buffer_free(moves);
}

static void add_moves(af_grid *grid, const AfEntry *entry)
{
    const AfSample *before = entry->before, *after = entry->after;
    af_buffer moves = {0};
    add_feelings(&moves, before, after);
    if (after->has_opinion_case)
        add_signed(&moves, af_arena_printf(&grid->arena, "opinion of %s", after->toward),
                   before->opinion, after->opinion);
    add_row(grid, &moves);
    add_mood(&moves, before, after);
    add_row(grid, &moves);
}

/* The sentence of an apply does not say whom it took out. */
static void add_removal(af_grid *grid)
{
    af_buffer moves = {0};
    af_buffer_printf(&moves, ", present → removed");
    add_row(grid, &moves);
}

static void print_entries(const AfChronicle *all)
{
    if (!all->n_entries) {
        af_cli_out("nothing happened from %s to %s\n", af_time_text(all->since_ms).text,
                   af_time_text(all->until_ms).text);
        return;
    }
    af_grid grid = {.flush_right = {true, true}};
    af_grid_titles(&grid, (const char *[]){"TIME", "COMMAND", "WHAT", NULL});
    for (size_t i = 0; i < all->n_entries; i++) {
        const AfEntry *entry = all->entries[i];
        af_grid_cell(&grid, AF_DIM, af_time_text(entry->time_ms).text);
        af_grid_cell(&grid, AF_DIM,
                     entry->command ? af_arena_printf(&grid.arena, "%" PRIu64, entry->command)
                                    : "");
        af_grid_cell(&grid, AF_PLAIN, entry->text);
        af_grid_end_row(&grid);
        if (entry->before && entry->after)
            add_moves(&grid, entry);
        else if (entry->before && strcmp(entry->kind, "apply") == 0)
            add_removal(&grid);
    }
    af_grid_finish(&grid);
    if (all->entries_omitted || all->cursor)
        af_cli_out("these are the last %zu; --limit or --until shows earlier ones\n",
                   all->n_entries);
}

static int report(const af_cli *cli, const AfHistory *asked, const AfChronicle *all)
{
    const char *svg = af_cli_option(cli, "svg");
    if (!all->cursor)
        af_note_late_start(all->since_ms, asked->since->time_ms);
    if (svg && !af_picture_write(svg, asked, all))
        return AF_EXIT_FAILED;
    if (cli->json)
        af_cli_json(&all->base);
    else if (!svg)
        print_entries(all);
    else if (strcmp(svg, "-") != 0)
        af_cli_line(stdout, "wrote %s", svg);
    return AF_EXIT_DONE;
}

/* False after reporting wrong usage. */
static bool read_options(const af_cli *cli, AfHistory *asked)
{
    const char *svg = af_cli_option(cli, "svg");
    asked->who = cli->argument_count > 0 ? cli->arguments[0] : "";
    asked->of = cli->argument_count > 1 ? cli->arguments[1] : "";
    asked->limit = LIMIT_DEFAULT;
    asked->samples = svg && *asked->who ? CHART_SAMPLES : 0;
    if (cli->argument_count && (!*asked->who || !*cli->arguments[cli->argument_count - 1]))
        return !af_cli_misuse(cli, "a name is empty; give one, or leave it out");
    if (svg && cli->json && strcmp(svg, "-") == 0)
        return !af_cli_misuse(cli, "--json takes stdout, so give --svg a file");
    return af_cli_since(cli, "since", asked->since) && af_cli_moment(cli, "until", asked->until) &&
           af_cli_count(cli, "limit", 1, AF_BATCH_MAX, &asked->limit);
}

static int tell_history(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfMoment since = AF_MOMENT__INIT, until = AF_MOMENT__INIT;
    AfHistory asked = AF_HISTORY__INIT;
    asked.since = &since;
    asked.until = &until;
    if (!read_options(cli, &asked))
        return AF_EXIT_USAGE;
    /* Every page must be of the same span, though the clock runs. */
    af_error error;
    uint64_t now_ms;
    if (!af_world_time(client, &now_ms, &error))
        return af_cli_fail("%s", error.text);
    if (until.kind_case == AF_MOMENT__KIND_AGO_MS && until.ago_ms > now_ms)
        return af_cli_fail("--until is before the world began; its time is %s",
                           af_time_text(now_ms).text);
    until = af_moment_at(until.kind_case ? af_moment_time(&until, now_ms) : now_ms);
    since = af_moment_at(since.kind_case ? af_moment_time(&since, now_ms)
                                         : until.time_ms - AF_LESSER(until.time_ms, AF_DAY_MS));
    if (since.time_ms > until.time_ms)
        return af_cli_fail("the span would begin at %s, after its end at %s",
                           af_time_text(since.time_ms).text, af_time_text(until.time_ms).text);
    const AfChronicle *all = fetch(client, asked, arena, &error);
    if (!all || !check_of(client, asked, all, arena, &error))
        return af_cli_fail("%s", error.text);
    return report(cli, &asked, all);
}

const af_verb af_verb_history = {
    .name = "history",
    .summary = "print what befell a character, or what a player did",
    .usage = "[WHO [OF]] [--since DURATION] [--until TIME] [--limit N] [--svg FILE]",
    .details =
        "Beneath each entry is how it moved the character's feelings, opinion and mood. With\n"
        "OF: only what concerns both, and the opinion of OF; or, if WHO is a player, OF's\n"
        "feelings and opinion of WHO. Without WHO: the whole world.\n"
        "TIME is for --at and `affect rewind --to`, and COMMAND for `affect rewind --before`.",
    .example = "affect history baker p1 --since 2h\naffect history baker --svg baker.svg",
    .options = {{"since", "DURATION",
                 "from this long ago, or from a time such as 0:10:00 (default: 1d)"},
                {"until", "TIME", "to this world time: 10m, 0:10:00, or -1h for an hour ago"},
                {"limit", "N", "print only the last N entries (default: 200)"},
                {"svg", "FILE", "draw it as a timeline in this file, or with - on stdout"}},
    .arguments_max = 2,
    .run_connected = tell_history,
};
