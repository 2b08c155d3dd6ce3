/* One sheet while it is read. Each node that is made from it has the place of its cell, so that
 * mistakes and refusals point there. jansson's objects serve as hash tables in this folder. */
#pragma once

#include <jansson.h>

#include "clients/cli/files/source.h"
#include "clients/cli/sheets/spreadsheet.h"
#include "proto/forms/shape.h"

#define AF_SKIP "skip" /* In place of a key, under `columns`. */

typedef enum { AF_LAYOUT_LIST, AF_LAYOUT_MATRIX, AF_LAYOUT_TRANSPOSED, AF_LAYOUT_PAIRS } af_layout;

/* What an entry of `cast` says about its sheet. A node is NULL if it was not given. */
typedef struct {
    const af_node *file, *holds, *columns, *words, *scale, *mutual;
    af_layout layout;
    bool of_groups, is_mutual;
    double worst, neutral, best; /* The sheet's numbers for opinions of -1, 0 and 1. */
} af_sheet_plan;

bool af_sheet_plan_read(const af_node *entry, af_sheet_plan *plan, af_mistake *mistake);
/* The key that `columns` gives to a heading, or NULL. */
const char *af_sheet_plan_key(const af_sheet_plan *plan, const char *heading);
/* The heading that `columns` gives to a key, or else the key. */
const char *af_sheet_plan_heading(const af_sheet_plan *plan, const char *key);

typedef struct {
    af_arena *arena;
    const char *path;
    af_sheet_plan plan;
    const af_node *rows; /* The header is the first. */
    af_findings *findings;
    json_t *spellings; /* Shared by a world's sheets. */
    json_t *unread;    /* The cells that were no amount, each reported once. */
    af_node *entries;  /* What it gives: characters or groups by name. */
    af_node *declared; /* The groups that it makes by naming them, if no file has them. */
} af_sheet;

/* Adds a mistake to the findings, and returns false. */
bool af_sheet_wrong(af_sheet *sheet, af_place place, const char *format, ...) AF_PRINTF(3, 4);
void af_sheet_note(af_sheet *sheet, af_place place, const char *format, ...) AF_PRINTF(3, 4);
/* Moves a node, and all within it, to that place. Returns it. */
af_node *af_node_placed(af_node *node, af_place place);
/* Appends an entry to a map, all at that place. Returns the value. */
af_node *af_sheet_put(af_sheet *sheet, af_node *map, const char *key, af_node *value,
                      af_place place);
/* The cell of a row in that column, or NULL if it is empty. */
const af_node *af_row_cell(const af_node *row, uint32_t column);
/* The column of the header's first cell with that heading, or 0. */
uint32_t af_sheet_column(const af_sheet *sheet, const char *heading);
/* A name, or other text on one line. NULL after reporting a mistake. */
const char *af_sheet_name(af_sheet *sheet, const af_node *cell);
/* Each reports the mistake that it names, and returns false. */
bool af_sheet_lacks_heading(af_sheet *sheet, const af_node *cell);
bool af_sheet_lacks_name(af_sheet *sheet, const af_node *row);
/* Whether the row is the end of a block of Markdown, which is then reported. */
bool af_sheet_is_fence(af_sheet *sheet, const af_node *row);
/* Notes that the row or the column which this cell labels is left out. */
void af_sheet_skip_sums(af_sheet *sheet, const af_node *label);

/* The names of a list, such as `"a", "b" and 3 more`. */
const char *af_some_names(af_arena *arena, const af_node *names);

/* What the plan's `words` put in place of a cell's text, or else that text. */
const char *af_sheet_word(const af_sheet *sheet, const char *text);
/* A number as spreadsheets write it, as a world file would have it. */
const char *af_plain_number(af_arena *arena, af_field *leaf, const char *text);
/* Whether a cell is a number. */
bool af_sheet_is_amount(af_sheet *sheet, const char *text);
/* What it comes to on the sheet's scale, from -1 to 1. False after reporting a mistake. */
bool af_sheet_opinion(af_sheet *sheet, const af_node *cell, float *opinion);

/* Names whose letter case is known. `key` is "opinions" for characters, groups and things. */
void af_letter_case_add(json_t *spellings, const char *key, const char *name);
void af_letter_case_add_world(json_t *spellings, const AfDefinition *world);
/* Whether a character, a group or a thing has that name, in any letter case. */
bool af_letter_case_know(const json_t *spellings, const char *name);
/* Adds those in a column of the sheet's rows. */
void af_letter_case_add_column(af_sheet *sheet, uint32_t column);
/* The one known spelling of what a cell names, or else its own. A JSON string is meant exactly. */
const char *af_sheet_spell(af_sheet *sheet, const char *key, const char *written);

/* A key of a profile or a group, or one within that. The column of the names has no field. */
typedef struct {
    const af_node *heading; /* NULL where the header is empty. */
    af_field *field;
    const char *inner; /* NULL for a key that has none. */
    af_field *leaf;    /* What a cell fills. */
    bool skipped;
    bool mapped; /* By `columns`. */
} af_column;

/* Reads the header of a list. The columns are indexed by a cell's place.column. */
af_column *af_columns_read(af_sheet *sheet);
/* Whether a key is spread over several columns. */
bool af_field_has_columns(af_field *field);

/* Each fills `entries`: from a list, and from any other layout. */
void af_roster_read(af_sheet *sheet);
void af_matrix_read(af_sheet *sheet);
