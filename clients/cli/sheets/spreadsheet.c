/* Bytes to rows of cells, through libcsv. */
#include "clients/cli/sheets/spreadsheet.h"

#include <csv.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistr.h>

#include "proto/forms/yaml.h"

#define DIGITS "0123456789"

enum { TITLE_LINES_MAX = 100, CELLS_MAX = 10000000 };

typedef struct {
    af_arena *arena;
    af_mistake *mistake;
    af_header_sign sign;
    char separator;
    bool header_only, failed;
    af_node *rows, *row;
    af_place place; /* The line where this row began, and its cells so far. */
    bool row_open, row_is_header;
    uint32_t header_width;
    size_t cells;
} reader;

bool af_same_heading(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " _\r\n");
        b += strspn(b, " _\r\n");
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b) || !*a)
            return *a == *b;
    }
}

static void on_cell(void *bytes, size_t size, void *context)
{
    reader *in = context;
    in->place.column++;
    const char *text = size && !in->failed ? af_cell_trim(in->arena, bytes, size) : "";
    if (!*text)
        return;
    if (++in->cells > CELLS_MAX || in->place.column > AF_SHEET_COLUMNS_MAX)
        in->failed = !af_mistaken(in->mistake, in->place,
                                  "too many cells; the limits are %u columns and %d filled cells",
                                  AF_SHEET_COLUMNS_MAX, CELLS_MAX);
    af_node cell = {AF_NODE_SCALAR, .quoted = true, .place = in->place, .text = text};
    in->row = in->row ? in->row : af_node_list(in->arena);
    af_node_add(in->arena, in->row, af_arena_copy(in->arena, &cell, sizeof cell));
    in->row_is_header |= !in->rows->count && (af_same_heading(text, in->sign.name) ||
                                              (in->sign.is_matrix && in->row->count > 1));
}

static bool is_digits(const char *text)
{
    return *text && !text[strspn(text, DIGITS)];
}

/* Between commas, 0,1 is two cells, which would shift the rest of a row without a word. */
static bool check_no_cut_number(const af_node *row, af_mistake *mistake)
{
    for (size_t i = 1; i < row->count; i++) {
        const af_node *whole = row->items[i - 1], *fraction = row->items[i];
        if (is_digits(whole->text + (*whole->text == '-')) && is_digits(fraction->text) &&
            fraction->place.column == whole->place.column + 1)
            return af_mistaken(mistake, whole->place,
                               "this row has more cells than the header; if %.20s,%.20s is one "
                               "number, write it with a decimal point",
                               whole->text, fraction->text);
    }
    return true;
}

static void on_row(int ending, void *context)
{
    (void)ending;
    reader *in = context;
    if (in->row_is_header)
        in->header_width = in->place.column;
    if (in->row && in->header_width && !in->failed) {
        in->row->place = (af_place){in->place.line, 1};
        af_node_add(in->arena, in->rows, in->row);
        in->failed = in->separator == ',' && in->place.column > in->header_width &&
                     !check_no_cut_number(in->row, in->mistake);
    }
    in->row = NULL;
    in->place.column = 0;
    in->row_open = in->row_is_header = false;
}

/* With its end. */
static size_t line_length(const char *text)
{
    size_t length = strcspn(text, "\r\n");
    length += text[length] == '\r';
    return length + (text[length] == '\n');
}

/* A line at a time, since libcsv counts none. */
static bool parse(reader *in, const char *text)
{
    struct csv_parser csv;
    csv_init(&csv, CSV_REPALL_NL);
    csv_set_delim(&csv, (unsigned char)in->separator);
    csv_set_blk_size(&csv, strlen(text) + 1); /* It would grow a long cell by 128 bytes a time. */
    in->rows = af_node_list(in->arena);
    for (uint32_t line = 1; *text && !in->failed; line++) {
        if (in->header_only && (in->rows->count || line > TITLE_LINES_MAX))
            break;
        in->place.line = in->row_open ? in->place.line : line;
        /* Else a quote that was left open would end at the next, and swallow the rows between. */
        csv_set_opts(&csv, CSV_REPALL_NL | (in->row_open && in->header_width ? CSV_STRICT : 0));
        in->row_open = true;
        size_t length = line_length(text);
        if (csv_parse(&csv, text, length, on_cell, on_row, in) != length)
            in->failed =
                !af_mistaken(in->mistake, ((af_place){in->place.line, in->place.column + 1}),
                             "this cell runs on to a stray quote on line %u; close its "
                             "quote, and double each quote within it",
                             line);
        text += length;
    }
    csv_set_opts(&csv, CSV_STRICT | CSV_STRICT_FINI);
    if (!in->failed && csv_fini(&csv, on_cell, on_row, in))
        in->failed = !af_mistaken(in->mistake, ((af_place){in->place.line, in->place.column + 1}),
                                  "the quote that opens this cell is never closed");
    csv_free(&csv);
    return !in->failed;
}

/* The one that a first line `sep=X` gives, else the one that finds a header soonest, or the
 * widest on that line; else 0. */
static char find_separator(const char *text, af_header_sign sign)
{
    const char *first = text + (*text == '"');
    if (strncasecmp(first, "sep=", strlen("sep=")) == 0)
        return first[strlen("sep=")];
    char best = 0;
    uint32_t best_line = UINT32_MAX, best_width = 0;
    for (const char *separator = ",;\t"; *separator; separator++) {
        af_arena scratch = {0};
        af_mistake ignored;
        reader in = {&scratch, &ignored, sign, *separator, .header_only = true};
        parse(&in, text);
        uint32_t line = in.rows->count ? in.rows->items[0]->place.line : 0;
        if (line && (line < best_line || (line == best_line && in.header_width > best_width))) {
            best = *separator;
            best_line = line;
            best_width = in.header_width;
        }
        af_arena_free(&scratch);
    }
    return best;
}

static bool not_text(const char *text, const char *bad, const char *cause, af_mistake *mistake)
{
    af_place place = {1, 1};
    for (; text + line_length(text) <= bad && text[strcspn(text, "\r\n")]; place.line++)
        text += line_length(text);
    return af_mistaken(mistake, place, "%s; save the sheet as \"CSV UTF-8\"", cause);
}

/* From bytes that start with a byte order mark. NULL if they are damaged; the caller frees it. */
static uint8_t *from_utf16(const uint8_t *bytes, size_t *size)
{
    size_t count = *size / 2, high = *bytes == 0xff;
    uint16_t *units = af_alloc(*size);
    for (size_t i = 0; i < count; i++)
        units[i] = (uint16_t)(bytes[2 * i + high] << 8 | bytes[2 * i + !high]);
    uint8_t *narrow = u16_to_u8(units, count, NULL, size);
    free(units);
    return narrow;
}

/* Appends the bytes as UTF-8 with a NUL after it. */
static bool decode(const char *bytes, size_t size, af_buffer *text, af_mistake *mistake)
{
    bool wide = size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2));
    uint8_t *narrow = NULL;
    if (wide && size % 2 == 0)
        narrow = from_utf16((const uint8_t *)bytes, &size);
    if (wide && !narrow)
        return not_text("", "", "this starts as UTF-16, but is damaged", mistake);
    af_buffer_append(text, wide ? (char *)narrow : bytes, size);
    *af_buffer_reserve(text, 1) = '\0';
    free(narrow);
    const char *start = (char *)text->bytes, *bad = (const char *)u8_check(text->bytes, size);
    if (strlen(start) < size)
        return not_text(start, start + strlen(start),
                        "this holds a NUL, as a workbook or UTF-16 without a byte order mark does",
                        mistake);
    return !bad ||
           not_text(start, bad,
                    "this line is not UTF-8, but an older encoding such as Windows-1252", mistake);
}

static af_node *read_rows(af_arena *arena, const char *text, af_header_sign sign,
                          af_mistake *mistake)
{
    text += strncmp(text, "\ufeff", strlen("\ufeff")) == 0 ? strlen("\ufeff") : 0;
    reader in = {arena, mistake, sign, .separator = find_separator(text, sign)};
    if (in.separator && !parse(&in, text))
        return NULL;
    if (in.separator && in.rows->count)
        return in.rows;
    af_mistake_set(
        mistake, (af_place){1, 1},
        "found no header; one of the first %d lines must have a cell \"%.100s\", with "
        "commas, semicolons or tabs between the cells%s",
        TITLE_LINES_MAX, sign.name,
        sign.is_matrix || strcmp(sign.name, AF_NAME_HEADING) != 0
            ? ""
            : ". A world file can name the sheet under `cast`, with `columns: {HEADING: name}` "
              "or `layout: matrix`. If this is a world, end its name in .yaml");
    return NULL;
}

af_node *af_spreadsheet_read(af_arena *arena, const void *bytes, size_t size, af_header_sign sign,
                             af_mistake *mistake)
{
    af_buffer text = {0};
    af_node *rows = NULL;
    if (size > AF_YAML_BYTES_MAX)
        af_mistake_set(mistake, (af_place){1, 1}, "this is too large; the limit is %u MiB",
                       AF_YAML_BYTES_MAX >> 20);
    else if (decode(bytes, size, &text, mistake))
        rows = read_rows(arena, (char *)text.bytes, sign, mistake);
    af_buffer_free(&text);
    return rows;
}
