#include <ctype.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>
#include <yaml.h>

#include "proto/forms/yaml.h"
#include "proto/wire/limits.h"
#include "proto/wire/lookalikes.h"

enum { NODE_BYTES = 16 };

typedef struct {
    const uint8_t *at;
    af_place place;
} cursor;

/* An alias shares its anchor's node, so it is charged for the size that readers will walk. */
typedef struct {
    const char *name;
    af_node *node;
    size_t bytes;
    unsigned height;
} anchor;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event; /* The present one. */
    const uint8_t *text;
    cursor source; /* In `text`; it only moves on. */
    af_arena *arena;
    af_mistake *mistake;
    af_repeat_handler *on_repeat; /* May be NULL. */
    void *context;
    void *anchors; /* A tsearch tree. */
    size_t expanded_bytes;
    unsigned deepest; /* Within the node being read. */
} parser;

static af_node *read_node(parser *in, unsigned depth);

static af_place place_of(yaml_mark_t mark)
{
    return (af_place){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static af_place place_of_byte(const parser *in, size_t offset)
{
    af_place place = {1, 1};
    for (size_t i = 0; i < offset; i++) {
        if (in->text[i] == '\n')
            place = (af_place){place.line + 1, 1};
        else if (in->text[i] && (in->text[i] & 0xc0) != 0x80)
            place.column++;
    }
    return place;
}

bool af_is_fence(const char *line)
{
    return strspn(line, "`") >= 3 || strspn(line, "~") >= 3;
}

static const char *start_of_line(const parser *in, uint32_t line)
{
    const char *at = (const char *)in->text;
    for (; line > 1 && strchr(at, '\n'); line--)
        at = strchr(at, '\n') + 1;
    return at;
}

/* What stands in the indentation of a line, or in place of a list's dash, or NULL. */
static const char *lookalike_in_margin(const parser *in, uint32_t line)
{
    const char *at = start_of_line(in, line);
    at += strspn(at, " -");
    return af_lookalike_at(at) && af_lookalike_at(at)->like != AF_LIKE_QUOTE ? at : NULL;
}

static bool syntax_mistake(parser *in)
{
    const yaml_parser_t *yaml = &in->parser;
    const char *problem = yaml->problem ? yaml->problem : "out of memory";
    af_place place = place_of(yaml->problem_mark), start = place_of(yaml->context_mark);
    if (yaml->error == YAML_READER_ERROR)
        return af_mistaken(in->mistake, place_of_byte(in, yaml->problem_offset),
                           "%s; save this as UTF-8 text", problem);
    /* It comes with text that was copied from a web page, and cannot be seen. */
    const uint8_t *pasted = u8_strstr(in->text, (const uint8_t *)":\u00a0");
    af_place space = pasted ? place_of_byte(in, (size_t)(pasted + 1 - in->text)) : (af_place){0};
    if (pasted && space.line <= place.line && space.line + 1 >= place.line)
        return af_mistaken(in->mistake, space, "this is a no-break space; use a plain one");
    const char *margin = lookalike_in_margin(in, place.line);
    if (margin ||
        (strstr(problem, "expected ':'") && (margin = lookalike_in_margin(in, start.line))))
        return af_mistaken(in->mistake, place_of_byte(in, (size_t)(margin - (char *)in->text)),
                           "this is %s", af_lookalike_at(margin)->advice);
    if (af_is_fence(start_of_line(in, place.line)))
        return af_mistaken(in->mistake, ((af_place){place.line, 1}), AF_FENCE_ADVICE);
    if (u8_startswith(in->text, (const uint8_t *)"{\\rtf"))
        return af_mistaken(in->mistake, ((af_place){1, 1}),
                           "this is rich text; save it as plain text");
    if (strstr(problem, "mapping values are not allowed"))
        return af_mistaken(in->mistake, place,
                           "%s; check the indentation, put \": \" after the key on the line above, "
                           "or quote text that holds a colon",
                           problem);
    if (strstr(problem, "cannot start any token"))
        return af_mistaken(in->mistake, place,
                           "%s; indent with spaces, not tabs, and quote text that starts with a "
                           "sign such as @",
                           problem);
    if (!yaml->context)
        return af_mistaken(in->mistake, place, "%s", problem);
    return af_mistaken(in->mistake, place, "%s %s that starts at %u:%u", problem, yaml->context,
                       start.line, start.column);
}

static bool advance(parser *in)
{
    yaml_event_delete(&in->event);
    return yaml_parser_parse(&in->parser, &in->event) || syntax_mistake(in);
}

static bool charge(parser *in, size_t bytes, unsigned depth)
{
    af_place place = place_of(in->event.start_mark);
    in->expanded_bytes += bytes;
    in->deepest = AF_GREATER(in->deepest, depth);
    if (depth > AF_YAML_DEPTH_MAX)
        return af_mistaken(in->mistake, place, "this is nested too deeply; the limit is %u levels",
                           AF_YAML_DEPTH_MAX);
    return in->expanded_bytes <= AF_YAML_EXPANDED_BYTES_MAX ||
           af_mistaken(in->mistake, place,
                       "too many values, counting each use of an alias; the limit is %u MiB",
                       AF_YAML_EXPANDED_BYTES_MAX >> 20);
}

static int compare_anchors(const void *a, const void *b)
{
    return strcmp(((const anchor *)a)->name, ((const anchor *)b)->name);
}

static void leave_in_arena(void *item)
{
    (void)item;
}

static af_node *read_alias(parser *in, unsigned depth)
{
    const char *name = (const char *)in->event.data.alias.anchor;
    anchor **found = tfind(&(anchor){.name = name}, &in->anchors, compare_anchors);
    if (!found) {
        af_mistake_set(in->mistake, place_of(in->event.start_mark),
                       "no anchor &%.100s ends before this alias", name);
        return NULL;
    }
    return charge(in, (*found)->bytes, depth + (*found)->height) ? (*found)->node : NULL;
}

static bool is_before(const cursor *source, af_place place)
{
    return *source->at &&
           (source->place.line < place.line ||
            (source->place.line == place.line && source->place.column < place.column));
}

static void step(cursor *source)
{
    uint8_t passed = *source->at++;
    if (passed == '\n' || (passed == '\r' && *source->at != '\n'))
        source->place = (af_place){source->place.line + 1, 1};
    else if ((*source->at & 0xc0) != 0x80)
        source->place.column++;
}

/* Folding and escapes add bytes around a scalar's own, so each of those is the next such byte of
 * the source. NULL where one is not, as with \u00e9. */
static const af_place *find_places(parser *in, const af_node *node, size_t length)
{
    af_place start = node->place, end = place_of(in->event.end_mark), *places;
    start.column += node->quoted;
    if (in->event.data.scalar.style >= YAML_LITERAL_SCALAR_STYLE)
        start = (af_place){start.line + 1, 1};
    while (is_before(&in->source, start))
        step(&in->source);
    AF_NEW_ARRAY(in->arena, places, length + 1);
    for (size_t i = 0; i <= length; i++) {
        uint8_t byte = (uint8_t)node->text[i];
        while (byte > ' ' && is_before(&in->source, end) && *in->source.at != byte)
            step(&in->source);
        places[i] = in->source.place;
        if (byte > ' ' && !is_before(&in->source, end))
            return NULL;
        if (byte > ' ')
            step(&in->source);
    }
    return places;
}

static bool read_scalar(parser *in, af_node *node)
{
    const yaml_event_t *event = &in->event;
    const uint8_t *text = event->data.scalar.value;
    size_t length = event->data.scalar.length;
    if (memchr(text, '\0', length))
        return af_mistaken(in->mistake, node->place, "this text holds a NUL; remove it");
    node->text = af_arena_copy(in->arena, text, length + 1);
    node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE || event->data.scalar.tag;
    const af_lookalike *pasted = node->quoted ? NULL : af_lookalike_around(node->text);
    if (pasted)
        return af_mistaken(in->mistake, node->place,
                           "\"%.100s\" has %s, or put it all in straight quotes if it is meant",
                           node->text, pasted->advice);
    node->verbatim = event->start_mark.line == event->end_mark.line &&
                     event->end_mark.column - event->start_mark.column ==
                         u8_mbsnlen(text, length) + (node->quoted ? 2 : 0);
    if (!node->verbatim && length && length <= AF_EXPRESSION_BYTES_MAX &&
        in->parser.encoding == YAML_UTF8_ENCODING)
        node->places = find_places(in, node, length);
    return charge(in, length, 0);
}

/* Within brackets or braces, YAML cuts anger(ann, bob) in two at the comma. */
static bool check_not_cut(parser *in, const af_node *collection, const af_node *next)
{
    const af_node *before = collection->count ? collection->items[collection->count - 1] : NULL;
    if (!before || before->quoted || before->place.line != next->place.line)
        return true;
    int open = 0;
    for (const char *letter = before->text; *letter; letter++)
        open += (*letter == '(') - (*letter == ')');
    return open <= 0 ||
           af_mistaken(in->mistake, before->place,
                       "a comma ends this at \"%.100s\"; put all of it in quotes", before->text);
}

static bool read_list(parser *in, af_node *list, unsigned depth)
{
    while (advance(in)) {
        if (in->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        af_node *item = read_node(in, depth + 1);
        if (!item || !check_not_cut(in, list, item))
            break;
        af_node_add(in->arena, list, item);
    }
    return false;
}

/* {joy: 0,5} is good YAML for {joy: 0, 5: null}. */
static bool check_no_decimal_comma(parser *in, const af_node *map, const af_node *key,
                                   const af_node *value)
{
    const af_node *before = map->count ? map->items[map->count - 1] : NULL;
    if (!before || !*before->text || before->text[strspn(before->text, "+-0123456789")] ||
        !isdigit((uint8_t)*key->text) || !af_node_is_null(value) ||
        key->place.line != before->place.line)
        return true;
    return af_mistaken(
        in->mistake, before->place,
        "\"%.40s,%.40s\" has a comma; write numbers with a decimal point and no commas",
        before->text, key->text);
}

/* {wait:1s} is good YAML for {"wait:1s": null}. */
static bool check_space_after_colon(parser *in, const af_node *key, const af_node *value)
{
    const char *colon = key->quoted ? NULL : strchr(key->text, ':');
    if (!colon || !af_node_is_null(value) || *value->text)
        return true;
    const af_lookalike *pasted = af_lookalike_at(colon + 1);
    return af_mistaken(in->mistake, af_node_place_at(key, (size_t)(colon + 1 - key->text)), "%s%s",
                       pasted ? "this is "
                              : "put a space after the colon, or quote a name that holds one",
                       pasted ? pasted->advice : "");
}

static bool merge_into(parser *in, af_node *merged, const af_node *sources)
{
    for (size_t i = 0; i < af_node_length(sources); i++) {
        const af_node *source = af_node_item(sources, i);
        if (source->kind != AF_NODE_MAP)
            return af_mistaken(in->mistake, source->place, "<< takes a map or a list of maps");
        for (size_t k = 0; k < source->count; k++)
            af_node_pair(in->arena, merged, source->keys[k], source->items[k]);
    }
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    af_node **first = *(af_node * *const *)a, **second = *(af_node * *const *)b;
    int order = strcmp((*first)->text, (*second)->text);
    return order ? order : (first > second) - (first < second);
}

/* A key repeated among the first `own` is a mistake; a later one was merged in, and gives way. */
static bool settle_keys(parser *in, af_node *map, size_t own)
{
    af_node ***sorted = af_alloc(map->count * sizeof *sorted);
    for (size_t i = 0; i < map->count; i++)
        sorted[i] = &map->keys[i];
    qsort(sorted, map->count, sizeof *sorted, compare_keys);
    bool sound = true;
    for (size_t i = 1; i < map->count && sound; i++) {
        const af_node *key = *sorted[i], *earlier = *sorted[i - 1];
        size_t index = (size_t)(sorted[i] - map->keys);
        if (strcmp(key->text, earlier->text) != 0)
            continue;
        map->items[index] = NULL;
        if (index < own)
            sound = af_mistaken(in->mistake, key->place,
                                "\"%.100s\" is given twice, first on line %u; keep one", key->text,
                                earlier->place.line);
        if (!sound && in->on_repeat) {
            in->on_repeat(in->context, in->mistake);
            sound = true;
        }
    }
    free(sorted);
    size_t kept = 0;
    for (size_t i = 0; i < map->count; i++) {
        map->keys[kept] = map->keys[i];
        map->items[kept] = map->items[i];
        kept += map->items[i] != NULL;
    }
    map->count = kept;
    return sound;
}

static bool read_entry(parser *in, af_node *map, af_node *merged, bool braced, unsigned depth)
{
    af_node *key = read_node(in, depth + 1);
    if (key && key->kind != AF_NODE_SCALAR)
        return af_mistaken(in->mistake, key->place, "a key must be plain text; quote it");
    af_node *value = key && advance(in) ? read_node(in, depth + 1) : NULL;
    if (!value || !check_not_cut(in, map, key) || !check_no_decimal_comma(in, map, key, value) ||
        (braced && !check_space_after_colon(in, key, value)))
        return false;
    if (!key->quoted && strcmp(key->text, "<<") == 0)
        return merge_into(in, merged, value);
    af_node_pair(in->arena, map, key, value);
    return true;
}

static bool read_map(parser *in, af_node *map, unsigned depth)
{
    af_node merged = {.kind = AF_NODE_MAP};
    bool braced = in->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    while (advance(in)) {
        if (in->event.type == YAML_MAPPING_END_EVENT) {
            size_t own = map->count;
            return merge_into(in, map, &merged) && settle_keys(in, map, own);
        }
        if (!read_entry(in, map, &merged, braced, depth))
            break;
    }
    return false;
}

/* The schema gives each value its type, so YAML's own tags add nothing and others mean nothing. */
static bool check_tag(parser *in, const char *tag, af_place place)
{
    static const char standard[] = "tag:yaml.org,2002:";
    return !tag || strncmp(tag, standard, strlen(standard)) == 0 ||
           af_mistaken(in->mistake, place, "YAML takes %.100s for a type; quote it if it is text",
                       tag);
}

/* Starts on the node's first event, and ends on its last. */
static af_node *read_node(parser *in, unsigned depth)
{
    yaml_event_type_t type = in->event.type;
    if (type == YAML_ALIAS_EVENT)
        return read_alias(in, depth);
    af_node *node =
        type == YAML_MAPPING_START_EVENT ? af_node_map(in->arena) : af_node_list(in->arena);
    node->kind = type == YAML_SCALAR_EVENT ? AF_NODE_SCALAR : node->kind;
    node->place = place_of(in->event.start_mark);
    /* All three kinds of event begin with an anchor and a tag. */
    const char *name = (const char *)in->event.data.scalar.anchor;
    anchor mark = {name ? af_arena_text(in->arena, name) : NULL, node, in->expanded_bytes, 0};
    unsigned deepest_before = in->deepest;
    in->deepest = 0;
    if (!check_tag(in, (const char *)in->event.data.scalar.tag, node->place) ||
        !charge(in, NODE_BYTES, depth) ||
        !(node->kind == AF_NODE_SCALAR ? read_scalar(in, node)
          : node->kind == AF_NODE_LIST ? read_list(in, node, depth)
                                       : read_map(in, node, depth)))
        return NULL;
    if (mark.name) {
        mark.bytes = in->expanded_bytes - mark.bytes;
        mark.height = in->deepest - depth;
        anchor *kept = af_arena_copy(in->arena, &mark, sizeof mark);
        *(anchor **)tsearch(kept, &in->anchors, compare_anchors) = kept;
    }
    in->deepest = AF_GREATER(in->deepest, deepest_before);
    return node;
}

static bool read_documents(parser *in, af_node *documents)
{
    while (advance(in)) {
        if (in->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (in->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        af_node *document = advance(in) ? read_node(in, 1) : NULL;
        if (!document)
            break;
        if (!af_node_is_null(document))
            af_node_add(in->arena, documents, document);
    }
    return false;
}

/* The code of a \uXXXX escape, or 0. The text ends with a NUL. */
static uint32_t escaped_code(const char *text)
{
    char digits[5] = "";
    if (text[0] != '\\' || text[1] != 'u' || strspn(text + 2, "0123456789abcdefABCDEF") < 4)
        return 0;
    return (uint32_t)strtoul(memcpy(digits, text + 2, 4), NULL, 16);
}

/* JSON escapes an emoji as \ud83d\ude00, which libyaml refuses. This makes it \U0001F600, and pads
 * after the closing quote so that later columns stay true. */
static void join_surrogates(char *text, size_t size)
{
    enum { HALF = 6, JOINED = 10 };
    bool quoted = false;
    for (size_t from = 0, to = 0; from < size;) {
        uint32_t high = quoted ? escaped_code(text + from) : 0;
        uint32_t low = high >> 10 == 0xd800 >> 10 ? escaped_code(text + from + HALF) : 0;
        if (low >> 10 == 0xdc00 >> 10) {
            snprintf(text + to, JOINED + 1, "\\U%08X",
                     0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)));
            from += 2 * HALF;
            to += JOINED;
        } else {
            char byte = text[to++] = text[from++];
            if (quoted && byte == '\\' && from < size)
                text[to++] = text[from++];
            quoted = byte == '"' ? !quoted : quoted && byte != '\n';
        }
        while (to < from && (!quoted || from == size))
            text[to++] = ' ';
    }
}

af_node *af_yaml_read(af_arena *arena, const void *bytes, size_t size, af_mistake *mistake)
{
    return af_yaml_read_past_repeats(arena, bytes, size, NULL, NULL, mistake);
}

af_node *af_yaml_read_past_repeats(af_arena *arena, const void *bytes, size_t size,
                                   af_repeat_handler *on_repeat, void *context, af_mistake *mistake)
{
    if (size > AF_YAML_BYTES_MAX) {
        af_mistake_set(mistake, (af_place){1, 1}, "this is too large; the limit is %u MiB",
                       AF_YAML_BYTES_MAX >> 20);
        return NULL;
    }
    af_buffer text = {0};
    af_buffer_append(&text, bytes, size);
    *af_buffer_reserve(&text, 1) = '\0';
    join_surrogates((char *)text.bytes, size);

    parser in = {.text = text.bytes,
                 .arena = arena,
                 .mistake = mistake,
                 .on_repeat = on_repeat,
                 .context = context};
    bool marked = u8_startswith(text.bytes, (const uint8_t *)"\ufeff"); /* It takes no column. */
    in.source = (cursor){text.bytes, {1, !marked}};
    yaml_parser_initialize(&in.parser);
    yaml_parser_set_input_string(&in.parser, text.bytes, size);
    af_node *documents = af_node_list(arena);
    bool sound = read_documents(&in, documents);
    tdestroy(in.anchors, leave_in_arena);
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    af_buffer_free(&text);
    return sound ? documents : NULL;
}
