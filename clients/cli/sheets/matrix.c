/* Reads a table of opinions: a matrix, either way round, or a row for each pair. */
#include <stdlib.h>
#include <string.h>

#include "clients/cli/sheets/sheet.h"
#include "proto/forms/scalar.h"
#include "proto/wire/limits.h"

typedef struct {
    const char *name;
    af_place place;
    bool holds, is_judged;
    af_node *opinions; /* NULL until it has an entry. */
} party;

typedef struct {
    uint32_t holder, subject; /* Of the parties, from 1. */
    float amount;
    af_place place;
} opinion;

typedef struct {
    af_sheet *sheet;
    json_t *numbers; /* Of the parties, by name. */
    AF_ARRAY(party) parties;
    AF_ARRAY(opinion) opinions;
} reader;

static party *party_of(reader *in, uint32_t number)
{
    return &in->parties.items[number - 1];
}

/* The number of the party that a cell names; 0 after reporting a mistake. */
static uint32_t read_party(reader *in, const af_node *cell, bool holds)
{
    af_sheet *sheet = in->sheet;
    if (!af_sheet_name(sheet, cell))
        return 0;
    const char *name = af_sheet_spell(sheet, "opinions", cell->text);
    if (!*name || strlen(name) > AF_NAME_BYTES_MAX)
        return af_sheet_wrong(sheet, cell->place, "a name takes 1 to %u bytes", AF_NAME_BYTES_MAX);
    uint32_t number = (uint32_t)json_integer_value(json_object_get(in->numbers, name));
    if (!number) {
        AF_PUSH(&in->parties) = (party){name, .place = cell->place};
        number = (uint32_t)in->parties.count;
        json_object_set_new(in->numbers, name, json_integer(number));
        af_letter_case_add(sheet->spellings, "opinions", name);
    }
    party *found = party_of(in, number);
    found->place = holds && !found->holds ? cell->place : found->place;
    *(holds ? &found->holds : &found->is_judged) = true;
    return number;
}

/* A dash is an empty cell, and so is any mark where a name meets itself. */
static void read_opinion(reader *in, uint32_t holder, uint32_t subject, const af_node *cell)
{
    const char *text = af_sheet_word(in->sheet, cell->text);
    bool is_dash = !strcmp(text, "-") || !strcmp(text, "\u2013") || !strcmp(text, "\u2014");
    if (!holder || !subject || !*text || is_dash ||
        (holder == subject && !af_sheet_is_amount(in->sheet, text)))
        return;
    opinion read = {holder, subject, .place = cell->place};
    if (af_sheet_opinion(in->sheet, &(af_node){.place = cell->place, .text = text}, &read.amount))
        AF_PUSH(&in->opinions) = read;
}

/* The column with that heading, or else the first that has anything. 0 after reporting that this
 * one has numbers, which would otherwise pass for names. */
static uint32_t column_of_names(af_sheet *sheet)
{
    uint32_t named = af_sheet_column(sheet, af_sheet_plan_heading(&sheet->plan, AF_NAME_HEADING));
    if (named)
        return named;
    uint32_t first = UINT32_MAX;
    for (size_t i = 0; i < sheet->rows->count; i++)
        first = AF_LESSER(first, sheet->rows->items[i]->items[0]->place.column);
    for (size_t i = 1; i < sheet->rows->count; i++) {
        const af_node *name = af_row_cell(sheet->rows->items[i], first);
        if (name && af_sheet_is_amount(sheet, name->text) && !af_sheet_column(sheet, name->text))
            return af_sheet_wrong(sheet, name->place,
                                  "the first column should have names, but this is a number; head "
                                  "the column of names `name`, or map it to that under `columns`");
    }
    return first;
}

/* Whether the row or the column that this cell labels holds no opinions. */
static bool skip_label(af_sheet *sheet, const af_node *label)
{
    if (af_cell_labels_sums(label->text) && !af_letter_case_know(sheet->spellings, label->text)) {
        af_sheet_skip_sums(sheet, label);
        return true;
    }
    const char *role = af_sheet_plan_key(&sheet->plan, label->text);
    return *label->text == '#' || (role && af_same_keyword(role, AF_SKIP));
}

/* Gives each column's party, 0 for one that is skipped, or NO_HEADING. */
#define NO_HEADING UINT32_MAX
static uint32_t *read_header(reader *in, uint32_t names, bool holds)
{
    const af_node *header = in->sheet->rows->items[0];
    uint32_t *parties;
    AF_NEW_ARRAY(in->sheet->arena, parties, (AF_SHEET_COLUMNS_MAX + 1));
    for (uint32_t column = 0; column <= AF_SHEET_COLUMNS_MAX; column++)
        parties[column] = column == names ? 0 : NO_HEADING;
    for (size_t i = 0; i < header->count; i++) {
        const af_node *heading = header->items[i];
        if (heading->place.column != names)
            parties[heading->place.column] =
                skip_label(in->sheet, heading) ? 0 : read_party(in, heading, holds);
    }
    return parties;
}

static void read_grid(reader *in, bool rows_hold)
{
    af_sheet *sheet = in->sheet;
    uint32_t names = column_of_names(sheet);
    if (!names)
        return;
    const af_node *corner = af_row_cell(sheet->rows->items[0], names);
    const uint32_t *parties = read_header(in, names, !rows_hold);
    for (size_t i = 1; i < sheet->rows->count; i++) {
        const af_node *row = sheet->rows->items[i], *name = af_row_cell(row, names);
        if (af_sheet_is_fence(sheet, row) || (name && skip_label(sheet, name)))
            continue;
        if (name && corner && af_same_heading(name->text, corner->text))
            af_sheet_wrong(sheet, name->place,
                           "\"%.100s\" also heads the column of names; if the header lacks its "
                           "first cell, add an empty one",
                           name->text);
        uint32_t own = name ? read_party(in, name, rows_hold) : af_sheet_lacks_name(sheet, row);
        for (size_t k = 0; own && k < row->count; k++) {
            uint32_t other = parties[row->items[k]->place.column];
            if (other == NO_HEADING)
                own = af_sheet_lacks_heading(sheet, row->items[k]);
            else
                read_opinion(in, rows_hold ? own : other, rows_hold ? other : own, row->items[k]);
        }
    }
}

static uint32_t require_column(af_sheet *sheet, const char *role)
{
    uint32_t column = af_sheet_column(sheet, af_sheet_plan_heading(&sheet->plan, role));
    return column ? column
                  : af_sheet_wrong(sheet, sheet->rows->items[0]->place,
                                   "no column is `%s`; map a heading to it under `columns`", role);
}

static void read_pairs(reader *in)
{
    af_sheet *sheet = in->sheet;
    uint32_t names = require_column(sheet, AF_NAME_HEADING),
             subjects = require_column(sheet, "about"), amounts = require_column(sheet, "opinion");
    for (size_t i = 1; names && subjects && amounts && i < sheet->rows->count; i++) {
        const af_node *row = sheet->rows->items[i], *name = af_row_cell(row, names),
                      *about = af_row_cell(row, subjects), *amount = af_row_cell(row, amounts);
        if (af_sheet_is_fence(sheet, row))
            continue;
        if (!about && af_cell_labels_sums(row->items[0]->text)) {
            af_sheet_skip_sums(sheet, row->items[0]);
        } else if (!name || !about) {
            af_sheet_wrong(sheet, row->place, "this row needs two names; give them, or empty it");
        } else {
            uint32_t holder = read_party(in, name, true), subject = read_party(in, about, false);
            if (amount)
                read_opinion(in, holder, subject, amount);
        }
    }
}

static uint64_t pair_of(const opinion *one)
{
    return (uint64_t)AF_LESSER(one->holder, one->subject) << 32 |
           AF_GREATER(one->holder, one->subject);
}

/* Brings the two sides of a pair together. */
static int by_pair(const void *left, const void *right)
{
    const opinion *a = left, *b = right;
    return pair_of(a) != pair_of(b) ? AF_ORDER(pair_of(a), pair_of(b))
           : a->holder != b->holder ? AF_ORDER(a->holder, b->holder)
                                    : af_place_order(a->place, b->place);
}

static af_node *opinions_of(reader *in, party *holder)
{
    af_sheet *sheet = in->sheet;
    if (!holder->opinions) {
        af_node *entry = af_sheet_put(sheet, sheet->entries, holder->name,
                                      af_node_map(sheet->arena), holder->place);
        holder->opinions =
            af_sheet_put(sheet, entry, "opinions", af_node_map(sheet->arena), holder->place);
    }
    return holder->opinions;
}

static void give(reader *in, uint32_t holder, uint32_t subject, const opinion *given)
{
    af_sheet_put(in->sheet, opinions_of(in, party_of(in, holder)), party_of(in, subject)->name,
                 af_node_plain(in->sheet->arena, af_float_text(given->amount).text), given->place);
}

/* False if an earlier cell has said it already. */
static bool check_second(reader *in, const opinion *first, const opinion *second)
{
    bool is_repeat = first->holder == second->holder;
    if (is_repeat || (in->sheet->plan.is_mutual && first->amount != second->amount))
        af_sheet_wrong(in->sheet, second->place,
                       "the opinion that \"%.100s\" has of \"%.100s\" %s line %u, column %u%s",
                       party_of(in, second->holder)->name, party_of(in, second->subject)->name,
                       is_repeat ? "is given twice, first on" : "differs from the reverse on",
                       first->place.line, first->place.column,
                       is_repeat ? "; keep one" : ", so it is not `mutual`");
    return !is_repeat && !in->sheet->plan.is_mutual;
}

static void give_all(reader *in)
{
    const af_sheet_plan *plan = &in->sheet->plan;
    bool may_be_returned = false, is_returned = false;
    AF_SORT(&in->opinions, by_pair);
    AF_EACH (one, &in->opinions) {
        bool is_second = one > in->opinions.items && pair_of(one - 1) == pair_of(one);
        is_returned |= is_second && one[-1].holder != one->holder;
        may_be_returned |= one->holder != one->subject && (party_of(in, one->subject)->holds ||
                                                           party_of(in, one->holder)->is_judged);
        if (is_second && !check_second(in, one - 1, one))
            continue;
        give(in, one->holder, one->subject, one);
        if (plan->is_mutual && one->holder != one->subject)
            give(in, one->subject, one->holder, one);
    }
    bool lacks_cells = json_object_size(in->sheet->unread);
    if (may_be_returned && !is_returned && !plan->mutual && !lacks_cells)
        af_sheet_wrong(in->sheet, in->sheet->rows->items[0]->place,
                       "each pair is given one way only, as in half a matrix; in the world file, "
                       "add `mutual: true` if both sides feel the same, or else `mutual: false`");
}

void af_matrix_read(af_sheet *sheet)
{
    reader in = {sheet, .numbers = json_object()};
    if (sheet->plan.layout == AF_LAYOUT_PAIRS)
        read_pairs(&in);
    else
        read_grid(&in, sheet->plan.layout == AF_LAYOUT_MATRIX);
    AF_EACH (one, &in.parties)
        if (one->holds)
            opinions_of(&in, one);
    give_all(&in);
    json_decref(in.numbers);
    free(in.parties.items);
    free(in.opinions.items);
}
