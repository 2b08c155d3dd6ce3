#include "clients/cli/files/ranges.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "clients/cli/files/source.h"
#include "clients/cli/sheets/spreadsheet.h"
#include "proto/forms/scalar.h"
#include "proto/wire/limits.h"

#define OPEN_END_INSET 1e-6 /* Of the range's width: about the least that a float can tell. */

/* Once read, both ends are values to try. */
typedef struct {
    double low, high;
    bool is_duration;
} range;

typedef struct {
    af_arena *arena;
    const af_node *ranges;
    af_word values[AF_RANGES_MAX];
    bool used[AF_RANGES_MAX], failed;
    af_mistake *mistake;
} filler;

/* Nine digits are easier to read than seventeen, where they stay within the range. */
static double tidy(double value, const range *within)
{
    char text[32];
    snprintf(text, sizeof text, "%.9g", value);
    double rounded = strtod(text, NULL);
    return rounded > within->low && rounded < within->high ? rounded : value;
}

static void step_inside(range *span, bool low_open, bool high_open)
{
    range whole = *span;
    double inset = span->is_duration ? 1 : (span->high - span->low) * OPEN_END_INSET;
    span->low = low_open ? tidy(whole.low + inset, &whole) : whole.low;
    span->high = high_open ? tidy(whole.high - inset, &whole) : whole.high;
}

static bool read_end(const char *text, bool is_duration, double *end, af_error *error)
{
    uint64_t ms;
    if (!is_duration)
        return af_number_parse("an end", text, end, error);
    if (!af_duration_parse("an end", text, &ms, error))
        return false;
    *end = (double)ms;
    return true;
}

/* "(0, 25]" */
static bool read_interval(af_arena *arena, const char *text, range *span, af_error *error)
{
    const char *comma = strchr(text, ','), *last = text + strlen(text) - 1;
    if (!comma || !strchr("[(", *text) || !strchr("])", *last) || strchr(comma + 1, ','))
        return af_fail(error, AF_CODE_INVALID,
                       "expected a range: [0, 25], \"(0, 25]\" in quotes, or low, mid or high");
    const char *low = af_cell_trim(arena, text + 1, (size_t)(comma - text - 1));
    const char *high = af_cell_trim(arena, comma + 1, (size_t)(last - comma - 1));
    span->is_duration = isdigit((uint8_t)*high) && isalpha((uint8_t)high[strlen(high) - 1]);
    if (!read_end(low, span->is_duration, &span->low, error) ||
        !read_end(high, span->is_duration, &span->high, error))
        return false;
    bool ordered = span->low < span->high;
    step_inside(span, *text == '(', *last == ')');
    return (ordered && span->low <= span->high) ||
           af_fail(error, AF_CODE_INVALID, "%.100s is no range; put the lower end first", text);
}

/* The band that reads back as that word. A feeling on the very edge could be rounded across it. */
static bool read_band(const char *word, range *span)
{
    static const double edges[] = {0, 0.05, 1.0 / 3, 2.0 / 3, 1};
    for (size_t i = 0; i + 1 < AF_COUNT(edges); i++) {
        if (af_same_keyword(word, af_amount_word(edges[i]))) {
            *span = (range){.low = edges[i], .high = edges[i + 1]};
            step_inside(span, i > 0, i + 2 < AF_COUNT(edges));
            return true;
        }
    }
    return false;
}

static bool read_range(af_arena *arena, const af_node *node, range *span, af_mistake *mistake)
{
    const char *text = node->text;
    if (node->kind == AF_NODE_LIST && node->count == 2)
        text = af_arena_printf(arena, "[%s, %s]", node->items[0]->text, node->items[1]->text);
    af_error error;
    return read_band(text, span) || read_interval(arena, text, span, &error) ||
           af_mistaken(mistake, node->place, "%s", error.text);
}

/* `share` runs from 0 at the low end to 1 at the high end. */
static af_word value_at(const range *span, double share)
{
    double value = share == 1 ? span->high : span->low + share * (span->high - span->low);
    if (span->is_duration)
        return af_duration_text((uint64_t)round(value));
    return af_double_text(share == 0 || share == 1 ? value : tidy(value, span));
}

/* The value of the name that follows a `$`. NULL on a mistake. */
static const char *value_named(filler *fill, const char *name, af_place place)
{
    const char *names[AF_RANGES_MAX + 1] = {0};
    for (size_t i = 0; i < fill->ranges->count; i++) {
        names[i] = fill->ranges->keys[i]->text;
        if (strcmp(names[i], name) == 0) {
            fill->used[i] = true;
            return fill->values[i].text;
        }
    }
    af_mistake_set(fill->mistake, place, "$%.100s is not under for_any", name);
    af_mistake_suggest(fill->mistake, name, names);
    fill->failed = true;
    return NULL;
}

/* Fills in one scalar. Each byte keeps its place, so that a mistake in an expression is found. */
static void fill_scalar(void *context, af_node *node)
{
    filler *fill = context;
    if (fill->failed || !strchr(node->text, '$'))
        return;
    bool placed = strlen(node->text) <= AF_EXPRESSION_BYTES_MAX;
    af_buffer text = {0}, places = {0};
    for (const char *at = node->text; !fill->failed;) {
        af_place place = placed ? af_node_place_at(node, (size_t)(at - node->text)) : node->place;
        size_t length = *at == '$' ? af_identifier_length(at + 1) : 0;
        const char *piece =
            length ? value_named(fill, af_arena_printf(fill->arena, "%.*s", (int)length, at + 1),
                                 place)
                   : at;
        for (size_t i = 0; piece && i < (length ? strlen(piece) : 1); i++) {
            af_buffer_append(&text, piece + i, 1);
            af_buffer_append(&places, &place, sizeof place);
        }
        if (!*at) {
            node->text = af_arena_copy(fill->arena, text.bytes, text.size);
            node->places = af_arena_copy(fill->arena, places.bytes, places.size);
            node->verbatim = false;
            break;
        }
        at += 1 + length + (at[0] == '$' && at[1] == '$');
    }
    af_buffer_free(&text);
    af_buffer_free(&places);
}

static bool fill_document(filler *fill, af_variant *variant)
{
    const af_node *document = variant->document;
    af_node *filled = af_node_map(fill->arena);
    filled->place = document->place;
    for (size_t i = 0; i < document->count; i++) {
        af_node *key = document->keys[i], *value = document->items[i];
        bool is_prose =
            af_same_keyword(key->text, "story") || af_same_keyword(key->text, "known_miss");
        af_node_pair(fill->arena, filled, key,
                     is_prose ? value : af_node_rewrite(fill->arena, value, fill_scalar, fill));
    }
    variant->document = filled;
    for (size_t i = 0; i < fill->ranges->count && !fill->failed; i++) {
        const af_node *name = fill->ranges->keys[i];
        if (!fill->used[i])
            return af_mistaken(fill->mistake, name->place,
                               "this range is never used; write $%.100s where its value goes",
                               name->text);
    }
    return !fill->failed;
}

static size_t points_per_range(size_t range_count)
{
    size_t points = AF_RANGE_POINTS_MAX;
    while (pow((double)points, (double)range_count) > AF_VARIANTS_MAX)
        points--;
    return points;
}

static bool choose_values(filler *fill, size_t index, af_variant *variant)
{
    size_t points = points_per_range(fill->ranges->count);
    for (size_t i = 0; i < fill->ranges->count; i++) {
        const af_node *name = fill->ranges->keys[i];
        range span = {0};
        if (!*name->text || name->text[af_identifier_length(name->text)])
            return af_mistaken(fill->mistake, name->place,
                               "name a range with letters, digits and underscores, such as health");
        if (!read_range(fill->arena, fill->ranges->items[i], &span, fill->mistake))
            return false;
        size_t point = index / variant->count % points;
        double share = (double)point / (double)(points - 1);
        fill->values[i] = value_at(&span, index == AF_MIDDLE_VARIANT ? 0.5 : share);
        variant->values = af_arena_printf(fill->arena, "%s%s%s = %s", i ? variant->values : "",
                                          i ? ", " : "", name->text, fill->values[i].text);
        variant->count *= points;
    }
    return true;
}

bool af_variant_make(af_arena *arena, const af_node *document, size_t index, af_variant *variant,
                     af_mistake *mistake)
{
    filler fill = {arena, af_node_get(document, "for_any"), .mistake = mistake};
    af_variant made = *variant = (af_variant){document, .count = 1};
    if (!fill.ranges)
        return true;
    if (fill.ranges->kind != AF_NODE_MAP || !fill.ranges->count ||
        fill.ranges->count > AF_RANGES_MAX)
        return af_mistaken(mistake, fill.ranges->place,
                           "expected 1 to %d ranges by name, such as {health: [0, 25], fear: mid}",
                           AF_RANGES_MAX);
    if (!choose_values(&fill, index, &made) || !fill_document(&fill, &made))
        return false;
    *variant = made;
    return true;
}
