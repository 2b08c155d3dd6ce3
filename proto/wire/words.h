/* The schema's enums as words, durations as text, and the nearest right spelling. */
#pragma once

#include "proto/wire/error.h"

typedef struct {
    char text[48];
} af_word;

/* EMOTION_HAPPY_FOR is "happy_for" and CLOCK_REALTIME_ is "realtime"; 0 and unknown numbers are
 * "none". */
af_word af_word_of(const ProtobufCEnumDescriptor *type, int number);
#define AF_WORD(name, number) (af_word_of(&af_##name##__descriptor, number).text)

/* The number for a word, or 0. */
int af_word_number(const ProtobufCEnumDescriptor *type, const char *word);
/* The same, but 0 comes with an error that gives the nearest spelling or the choices. */
int af_word_parse(const ProtobufCEnumDescriptor *type, const char *word, af_error *error);

/* Keywords match in any letter case, with or without underscores. */
bool af_same_keyword(const char *a, const char *b);

/* "low", "mid" and "high" are 0.3, 0.6 and 0.9, and "none" is 0. */
bool af_amount_parse(const char *word, double *amount);
const char *af_amount_word(double amount);

/* In the largest unit that divides it: "90s", "2h". */
af_word af_duration_text(uint64_t ms);
/* Such as "0:01:05.250", or "3d 4:00:00.000". */
af_word af_time_text(uint64_t ms);

/* Finds the candidate nearest to a misspelt word. Start with {.word = word}. */
typedef struct {
    const char *word;
    size_t distance;
    const char *nearest; /* The candidate itself, for as long as that lasts; or NULL. */
    char hint[300];      /* `; did you mean "x"?`, or empty while nothing is near. */
} af_speller;

void af_speller_offer(af_speller *speller, const char *candidate);

/* A pattern is a name, or the beginning of names and a `*`. */
bool af_pattern_matches(const char *pattern, const char *name);
