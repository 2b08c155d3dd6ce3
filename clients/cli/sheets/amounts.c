/* Numbers and words in a sheet's own terms. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clients/cli/sheets/sheet.h"

#define MINUS_SIGN "\u2212"

const char *af_sheet_word(const af_sheet *sheet, const char *text)
{
    const af_node *words = sheet->plan.words;
    for (size_t i = 0; words && i < words->count; i++)
        if (af_same_heading(words->keys[i]->text, text))
            return af_node_is_null(words->items[i]) ? "" : words->items[i]->text;
    return text;
}

/* An amount is too small to have a comma between thousands; a duration such as 1,500s is not. */
const char *af_plain_number(af_arena *arena, af_field *leaf, const char *text)
{
    bool minus = strncmp(text, MINUS_SIGN, strlen(MINUS_SIGN)) == 0;
    char *number =
        af_arena_printf(arena, "%s%s", minus ? "-" : "", text + (minus ? strlen(MINUS_SIGN) : 0));
    char *comma = strchr(number, ',');
    if (comma && !strpbrk(comma + 1, ",.") && !strchr(number, '.') &&
        (leaf->type == PROTOBUF_C_TYPE_FLOAT ||
         (af_field_is_time(leaf) && strspn(comma + 1, "0123456789") != 3)))
        *comma = '.';
    return number;
}

/* NAN for anything else, such as `low`, which in a table of opinions may well mean dislike. */
static double number_in(af_sheet *sheet, const char *text)
{
    text = af_plain_number(sheet->arena, &af_profile__opinions_entry__descriptor.fields[1],
                           af_cell_unescape(sheet->arena, text));
    char *end;
    double number = strtod(text, &end);
    return *text && !*end && !text[strspn(text, "0123456789+-.eE")] ? number : NAN;
}

bool af_sheet_is_amount(af_sheet *sheet, const char *text)
{
    return !isnan(number_in(sheet, text));
}

/* So that a wrong scale or a missing word is one mistake, however many cells have it. */
static bool is_news(af_sheet *sheet, const char *kind)
{
    return !json_object_get(sheet->unread, kind) &&
           json_object_set_new(sheet->unread, kind, json_true()) == 0;
}

static bool may_have_thousands(const char *text)
{
    const char *mark = strpbrk(text, ",.");
    return mark && strspn(mark + 1, "0123456789") == 3;
}

bool af_sheet_opinion(af_sheet *sheet, const af_node *cell, float *opinion)
{
    const af_sheet_plan *plan = &sheet->plan;
    const char *text = cell->text;
    double number = number_in(sheet, text);
    double low = fmin(plan->worst, plan->best), high = fmax(plan->worst, plan->best);
    if (isnan(number))
        return is_news(sheet, text) &&
               af_sheet_wrong(sheet, cell->place,
                              "\"%.100s\" is no number; give it one under `words` in the world "
                              "file, or skip its column under `columns`",
                              text);
    if (fmax(-low, high) >= 1000 && may_have_thousands(text))
        return af_sheet_wrong(sheet, cell->place,
                              "%.100s may have a mark between thousands; write it without", text);
    if (number < low || number > high)
        return is_news(sheet, "") &&
               af_sheet_wrong(
                   sheet, cell->place,
                   "%.100s is outside %g to %g; give the sheet's worst, neutral and best "
                   "numbers in the world file, such as `scale: [-100, 0, 100]`",
                   text, low, high);
    double lead = number - plan->neutral, reach = plan->best - plan->neutral;
    *opinion =
        lead == 0 ? 0 : (float)(lead / (lead * reach > 0 ? reach : plan->neutral - plan->worst));
    return true;
}
