/* One cell of a spreadsheet. */
#include <csv.h>
#include <string.h>
#include <strings.h>
#include <unictype.h>
#include <unistr.h>

#include "clients/cli/cli.h"
#include "clients/cli/sheets/spreadsheet.h"
#include "proto/forms/json.h"
#include "proto/forms/yaml.h"
#include "proto/wire/lookalikes.h"

void af_spreadsheet_print(const char *cell)
{
    if (strpbrk(cell, ",;\" "))
        csv_fwrite(stdout, cell, strlen(cell));
    else
        fputs(cell, stdout);
}

static bool is_blank(ucs4_t character)
{
    return uc_is_property_white_space(character) || character == 0x200b || character == 0xfeff;
}

char *af_cell_trim(af_arena *arena, const char *text, size_t size)
{
    const uint8_t *start = (const uint8_t *)text, *end = start + size, *next;
    ucs4_t character;
    while (start < end && (next = u8_next(&character, start)) && is_blank(character))
        start = next;
    while ((next = u8_prev(&character, end, start)) && is_blank(character))
        end = next;
    size = (size_t)(end - start);
    return memcpy(af_arena_alloc(arena, size + 1), start, size);
}

/* Text that looks guarded already is guarded too, so that one ' can always be taken off. */
static bool needs_guard(const char *text)
{
    text += strspn(text, "' ");
    return *text && strchr("=+-@", *text);
}

const char *af_cell_guard(af_arena *arena, const char *text)
{
    return needs_guard(text) ? af_arena_printf(arena, "'%s", text) : text;
}

static const af_lookalike *pasted_in(const char *text)
{
    for (const char *at = text; *at; at++)
        if (af_lookalike_at(at) && af_lookalike_at(at)->like == AF_LIKE_BLANK)
            return af_lookalike_at(at);
    return af_lookalike_around(text);
}

bool af_cell_check_name(const char *written, af_place place, af_mistake *mistake)
{
    const af_lookalike *pasted = *written == '"' ? NULL : pasted_in(written);
    return !pasted || af_mistaken(mistake, place,
                                  "\"%.100s\" has %s, or write it as a JSON string if it is meant",
                                  written, pasted->advice);
}

bool af_cell_labels_sums(const char *cell)
{
    static const char *const labels[] = {"total",   "totals",   "subtotal",       "sum",
                                         "average", "avg",      "mean",           "summe",
                                         "gesamt",  "ergebnis", "gesamtergebnis", "totale",
                                         "totaal",  "somme",    "total général",  "Итог",
                                         "Итого",   "合計",     "合计",           "总计"};
    size_t length = strlen(cell);
    while (length && strchr(": ", cell[length - 1]))
        length--;
    for (size_t i = 0; i < AF_COUNT(labels); i++)
        if (length == strlen(labels[i]) && strncasecmp(cell, labels[i], length) == 0)
            return true;
    /* "Grand Total", "guard Total" and "Total (12)". */
    size_t size = strlen("total ");
    return length > size && (strncasecmp(cell + length - size, " total", size) == 0 ||
                             strncasecmp(cell, "total ", size) == 0);
}

const char *af_cell_escape(af_arena *arena, const char *text)
{
    if (*text != '"' && !pasted_in(text) && !af_is_fence(text) && !af_cell_labels_sums(text) &&
        !strcmp(text, af_cli_safe(arena, af_cell_trim(arena, text, strlen(text)))))
        return af_cell_guard(arena, text);
    return af_node_json_text(arena, af_node_text(arena, text));
}

const char *af_cell_unescape(af_arena *arena, const char *cell)
{
    json_t *json = *cell == '"' ? json_loads(cell, JSON_DECODE_ANY, NULL) : NULL;
    const char *text = json ? af_arena_text(arena, json_string_value(json))
                            : cell + (*cell == '\'' && needs_guard(cell));
    json_decref(json);
    return text;
}
