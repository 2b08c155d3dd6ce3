/* Rows of text in aligned columns, and the cells that show a character's state. */
#pragma once

#include "clients/cli/cli.h"

enum { AF_COLUMNS_MAX = 36 };

typedef struct {
    const char *text;
    af_colour colour;
    int column, width;
} af_cell;

/* All zeroes is an empty table. */
typedef struct {
    af_arena arena;
    AF_ARRAY(af_cell) cells;
    int column;
    int widths[AF_COLUMNS_MAX];
    int indent;
    bool flush_right[AF_COLUMNS_MAX];
} af_table;

/* Adds a cell to the present row. The text is made safe. */
void af_table_cell(af_table *table, af_colour colour, const char *text);
#define AF_TABLE_ADDF(table, colour, ...)                                                          \
    af_table_cell(table, colour, af_arena_printf(&(table)->arena, __VA_ARGS__))
/* A whole row of dim titles, which end with NULL. */
void af_table_titles(af_table *table, const char *const *titles);
void af_table_end_row(af_table *table);

/* Prints the rows and forgets them, but not the widths, so that later rows line up with them. */
void af_table_print(af_table *table);
void af_table_discard(af_table *table);
/* Prints the rows indented, under a blank line and a title, and frees the table. */
void af_table_section(af_table *table, const char *title);

/* Green for a pleasant one, and red for an unpleasant one. */
af_colour af_emotion_colour(AfEmotion emotion);
/* Two cells: the emotion's name, then a bar and a number for its intensity. */
void af_table_emotion(af_table *table, AfEmotion emotion, float intensity);
/* A bar to the left or right of its middle, and a signed number. */
void af_table_signed(af_table *table, double number);
/* Its value, or why it has none. */
void af_table_output(af_table *table, const AfOutput *output);
/* Its af_mood_text, in colour. */
void af_table_mood(af_table *table, const AfCharacterState *state);
/* Such as "P -0.21  A +0.40  D +0.05". */
void af_table_pad(af_table *table, float pleasure, float arousal, float dominance);
/* Demeanour, mood, its axes, and two cells for the dominant emotion. The dead have only the first.
 */
enum { AF_AFFECT_CELLS = 5 };
void af_table_affect(af_table *table, const AfCharacterState *state);
/* A concept's name, or a memory's sentence. */
void af_table_thought(af_table *table, const AfThought *thought);
/* Such as "angry, level 4 (shouting), shows 2 (cold shoulder), holds hate". */
void af_anger_words(af_buffer *text, const AfAnger *anger);
void af_table_anger(af_table *table, const AfAnger *anger);

/* The highest rank first, then by any sort keys, and then guard2 before guard10. */
void af_listing_sort(AfListing *listing);

/* Such as "slightly hostile". */
af_word af_mood_text(const AfCharacterState *state);
/* Its demeanour, or "dead". */
af_word af_seems_text(const AfCharacterState *state);
/* Two decimals after a sign. */
af_word af_signed_text(float number);
/* A length of time, in its two largest units: "45s", "1m 30s", "2d 5h". */
af_word af_span_text(uint64_t ms);
/* One cell: "just now", or such as "2d 5h ago". */
void af_table_ago(af_table *table, int64_t age_ms);
