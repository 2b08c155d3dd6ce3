#include "clients/cli/readings.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "proto/wire/unicode.h"

enum { BAR_CELLS = 10 };

/* Any amount above 0 fills at least one cell. */
static const char *bar(af_arena *arena, double amount, bool from_right)
{
    af_buffer cells = {0};
    long filled = AF_GREATER(lround(amount * BAR_CELLS), amount > 0);
    for (long i = 0; i < BAR_CELLS; i++)
        af_buffer_printf(&cells, "%s", (from_right ? BAR_CELLS - 1 - i : i) < filled ? "█" : "░");
    const char *text = af_arena_text(arena, (char *)cells.bytes);
    af_buffer_free(&cells);
    return text;
}

void af_grid_signed(af_grid *grid, double number)
{
    af_colour colour = number < 0 ? AF_RED : number > 0 ? AF_GREEN : AF_DIM;
    AF_GRID_ADDF(grid, colour, "%s│%s %s", bar(&grid->arena, -number, true),
                 bar(&grid->arena, number, false), af_signed_text((float)number).text);
}

void af_grid_output(af_grid *grid, const AfOutput *output)
{
    if (output->value)
        af_grid_cell(grid, AF_PLAIN, af_cli_value(&grid->arena, output->value));
    else
        AF_GRID_ADDF(grid, AF_RED, "error: %s", output->error ? output->error->message : "");
}

af_colour af_emotion_colour(AfEmotion emotion)
{
    switch (emotion) {
    case AF_EMOTION_JOY:
    case AF_EMOTION_HAPPY_FOR:
    case AF_EMOTION_GLOATING:
    case AF_EMOTION_HOPE:
    case AF_EMOTION_SATISFACTION:
    case AF_EMOTION_RELIEF:
    case AF_EMOTION_PRIDE:
    case AF_EMOTION_ADMIRATION:
    case AF_EMOTION_LIKING:
    case AF_EMOTION_GRATITUDE:
    case AF_EMOTION_GRATIFICATION:
    case AF_EMOTION_LOVE:
        return AF_GREEN;
    case AF_EMOTION_SENSATION:
    case AF_EMOTION_SURPRISE:
        return AF_YELLOW;
    default:
        return AF_RED;
    }
}

void af_grid_emotion(af_grid *grid, AfEmotion emotion, float intensity)
{
    if (!emotion) {
        af_grid_cell(grid, AF_DIM, "none");
        af_grid_cell(grid, AF_PLAIN, "");
        return;
    }
    af_grid_cell(grid, AF_PLAIN, AF_WORD(emotion, emotion));
    AF_GRID_ADDF(grid, af_emotion_colour(emotion), "%s %.2f", bar(&grid->arena, intensity, false),
                 intensity);
}

static bool is_neutral(const AfCharacterState *state)
{
    return state->mood == AF_MOOD_NEUTRAL || !state->mood_strength;
}

af_word af_mood_text(const AfCharacterState *state)
{
    af_word word = af_word_of(&af_mood__descriptor, state->mood);
    if (!is_neutral(state))
        snprintf(word.text, sizeof word.text, "%.20s %.20s",
                 AF_WORD(mood_strength, state->mood_strength), AF_WORD(mood, state->mood));
    return word;
}

void af_grid_mood(af_grid *grid, const AfCharacterState *state)
{
    af_colour colour = state->pleasure < 0 ? AF_RED : AF_GREEN;
    af_grid_cell(grid, is_neutral(state) ? AF_PLAIN : colour, af_mood_text(state).text);
}

void af_grid_pad(af_grid *grid, float pleasure, float arousal, float dominance)
{
    AF_GRID_ADDF(grid, AF_DIM, "P %s  A %s  D %s", af_signed_text(pleasure).text,
                 af_signed_text(arousal).text, af_signed_text(dominance).text);
}

void af_grid_affect(af_grid *grid, const AfCharacterState *state)
{
    bool is_plain = state->dead || state->demeanour == AF_DEMEANOUR_CALM;
    af_colour colour = state->demeanour <= AF_DEMEANOUR_ELATED ? AF_GREEN : AF_RED;
    af_grid_cell(grid, is_plain ? AF_PLAIN : colour, af_seems_text(state).text);
    if (state->dead) {
        for (int cell = 1; cell < AF_AFFECT_CELLS; cell++)
            af_grid_cell(grid, AF_PLAIN, "");
        return;
    }
    af_grid_cell(grid, AF_DIM, af_mood_text(state).text);
    af_grid_pad(grid, state->pleasure, state->arousal, state->dominance);
    af_grid_emotion(grid, state->dominant, state->intensity);
}

void af_grid_thought(af_grid *grid, const AfThought *thought)
{
    af_grid_cell(grid, AF_PLAIN, thought->memory ? thought->memory->text : thought->name);
}

static void describe_level(af_buffer *text, const char *label, uint32_t level)
{
    static const char *const names[] = {"nothing",      "sarcasm",  "cold shoulder",
                                        "blame",        "shouting", "threats",
                                        "intimidation", "violence", "rage"};
    af_buffer_printf(text, ", %s %u (%s)", label, level,
                     names[AF_LESSER(level, AF_COUNT(names) - 1)]);
}

void af_anger_words(af_buffer *text, const AfAnger *anger)
{
    af_buffer_printf(text, "%s", AF_WORD(temper, anger->temper));
    if (anger->level)
        describe_level(text, "level", anger->level);
    if (anger->shown != anger->level)
        describe_level(text, "shows", anger->shown);
    if (anger->grudge)
        af_buffer_printf(text, ", holds %s", AF_WORD(grudge, anger->grudge));
}

void af_grid_anger(af_grid *grid, const AfAnger *anger)
{
    af_buffer text = {0};
    af_anger_words(&text, anger);
    af_grid_cell(grid, anger->temper == AF_TEMPER_CALM ? AF_PLAIN : AF_RED, (char *)text.bytes);
    af_buffer_free(&text);
}

static int by_name(const void *a, const void *b)
{
    return strverscmp((*(AfCharacterState *const *)a)->name, (*(AfCharacterState *const *)b)->name);
}

static int by_rank(const void *a, const void *b)
{
    const AfCharacterState *const *first = a, *const *second = b;
    int order = AF_ORDER((*second)->rank, (*first)->rank);
    order = order ? order : af_sort_keys_compare(&(*first)->sort_key, &(*second)->sort_key);
    return order ? order : by_name(a, b);
}

void af_listing_sort(AfListing *listing)
{
    if (listing->n_characters)
        qsort(listing->characters, listing->n_characters, sizeof *listing->characters, by_rank);
}

af_word af_signed_text(float number)
{
    af_word word;
    snprintf(word.text, sizeof word.text, "%+.2f", fabsf(number) < 0.005f ? 0 : number);
    return word;
}

af_word af_span_text(uint64_t ms)
{
    static const struct {
        uint64_t ms;
        char name;
    } units[] = {{AF_DAY_MS, 'd'}, {AF_HOUR_MS, 'h'}, {AF_MINUTE_MS, 'm'}, {AF_SECOND_MS, 's'}};
    ms += AF_SECOND_MS - 1;
    size_t i = 0;
    while (i + 1 < AF_COUNT(units) && ms < units[i].ms)
        i++;
    af_word word;
    int length =
        snprintf(word.text, sizeof word.text, "%" PRIu64 "%c", ms / units[i].ms, units[i].name);
    if (i + 1 < AF_COUNT(units) && ms % units[i].ms >= units[i + 1].ms)
        snprintf(word.text + length, sizeof word.text - (size_t)length, " %" PRIu64 "%c",
                 ms % units[i].ms / units[i + 1].ms, units[i + 1].name);
    return word;
}

af_word af_seems_text(const AfCharacterState *state)
{
    return state->dead ? (af_word){"dead"}
                       : af_word_of(&af_demeanour__descriptor, state->demeanour);
}

void af_grid_ago(af_grid *grid, int64_t age_ms)
{
    if (age_ms < AF_SECOND_MS)
        af_grid_cell(grid, AF_DIM, "just now");
    else
        AF_GRID_ADDF(grid, AF_DIM, "%s ago", af_span_text((uint64_t)age_ms).text);
}
