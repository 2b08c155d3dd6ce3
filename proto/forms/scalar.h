/* Numbers and durations as people write them. An error's text starts with `what`. */
#pragma once

#include "proto/wire/words.h"

/* "500ms", "1.5h", "1h30m", or a bare 0. */
bool af_duration_parse(const char *what, const char *text, uint64_t *ms, af_error *error);
/* A finite decimal number, or low, mid or high. */
bool af_number_parse(const char *what, const char *text, double *number, af_error *error);
/* A whole number from 0 to `max`. */
bool af_whole_parse(const char *what, const char *text, uint64_t max, uint64_t *whole,
                    af_error *error);

/* The fewest digits that read back as the same value. */
af_word af_float_text(float number);
af_word af_double_text(double number);
/* "1.0" for "1", and "1.0e-07" for "1e-07". */
af_word af_with_point(af_word number);

/* "BadEvent" for "bad_event". */
af_word af_camel_case(af_word word);
