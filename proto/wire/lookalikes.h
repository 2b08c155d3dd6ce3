/* Characters that word processors and web pages put in place of plain ones. */
#pragma once

typedef enum { AF_LIKE_BLANK, AF_LIKE_QUOTE, AF_LIKE_DASH } af_likeness;

typedef struct {
    const char *text;
    af_likeness like;
    const char *advice; /* As in "a curly quote; use a straight one". */
} af_lookalike;

/* The one that a text starts with, and the first that it has; else NULL. */
const af_lookalike *af_lookalike_at(const char *text);
const af_lookalike *af_lookalike_within(const char *text);
/* One that makes a text another than it seems: a blank at either end, or quotes at both. */
const af_lookalike *af_lookalike_around(const char *text);
