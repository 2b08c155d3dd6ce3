/* Tables as spreadsheets save them, and text that stays text inside one. */
#pragma once

#include "proto/forms/tree.h"

#define AF_NAME_HEADING "name"
#define AF_SHEET_COLUMNS_MAX 16384u /* As many as a spreadsheet has. */

/* How to tell the header from the rows above it. */
typedef struct {
    const char *name; /* The header has a cell with this heading. */
    bool is_matrix;   /* Or else, it is the first row with two filled cells. */
} af_header_sign;

/* A list of rows, from the header on. Each is a list of its trimmed cells, whose place.column
 * counts cells. Empty rows and cells are left out. NULL on a mistake. */
af_node *af_spreadsheet_read(af_arena *arena, const void *bytes, size_t size, af_header_sign sign,
                             af_mistake *mistake);
/* Headings and words match in any letter case, and with or without spaces and underscores. */
bool af_same_heading(const char *a, const char *b);
/* Prints one cell on stdout, quoted if need be. */
void af_spreadsheet_print(const char *cell);

/* Puts a ' before what a spreadsheet would run as a formula. */
const char *af_cell_guard(af_arena *arena, const char *text);
/* The same, and text that would be trimmed, seem pasted, label sums or steer a terminal becomes
 * JSON. */
const char *af_cell_escape(af_arena *arena, const char *text);
/* Undoes af_cell_guard or af_cell_escape. */
const char *af_cell_unescape(af_arena *arena, const char *cell);
/* Fails if a name has curly quotes around it or a no-break or invisible space in it, unless it is
 * a JSON string. */
bool af_cell_check_name(const char *written, af_place place, af_mistake *mistake);
/* Whether it is a label such as "Total" or "Average:", which starts a row of sums. */
bool af_cell_labels_sums(const char *cell);
/* A copy without the white space around it, no-break spaces included. */
char *af_cell_trim(af_arena *arena, const char *text, size_t size);
