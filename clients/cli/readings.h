/* How the command shows a character's state: as words, numbers and cells of a grid. */
#pragma once

#include "clients/cli/grid.h"

/* Green for a pleasant one, and red for an unpleasant one. */
af_colour af_emotion_colour(AfEmotion emotion);
/* Two cells: the emotion's name, then a bar and a number for its intensity. */
void af_grid_emotion(af_grid *grid, AfEmotion emotion, float intensity);
/* A bar to the left or right of its middle, and a signed number. */
void af_grid_signed(af_grid *grid, double number);
/* Its value, or why it has none. */
void af_grid_output(af_grid *grid, const AfOutput *output);
/* Its af_mood_text, in colour. */
void af_grid_mood(af_grid *grid, const AfCharacterState *state);
/* Such as "P -0.21  A +0.40  D +0.05". */
void af_grid_pad(af_grid *grid, float pleasure, float arousal, float dominance);
/* Demeanour, mood, its axes, and two cells for the dominant emotion. The dead have only the first.
 */
enum { AF_AFFECT_CELLS = 5 };
void af_grid_affect(af_grid *grid, const AfCharacterState *state);
/* A concept's name, or a memory's sentence. */
void af_grid_thought(af_grid *grid, const AfThought *thought);
/* Such as "angry, level 4 (shouting), shows 2 (cold shoulder), holds hate". */
void af_anger_words(af_buffer *text, const AfAnger *anger);
void af_grid_anger(af_grid *grid, const AfAnger *anger);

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
void af_grid_ago(af_grid *grid, int64_t age_ms);
