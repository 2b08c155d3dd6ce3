/* One row of the phrasebook, or a replacement for one. */
#pragma once

typedef struct {
    const char *key, *text;
    const char *also; /* Placeholders, separated by spaces, that only a replacement uses. */
} af_phrase;
