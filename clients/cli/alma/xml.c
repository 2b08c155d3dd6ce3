#include "clients/cli/alma/xml.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "clients/cli/cli.h"
#include "proto/wire/lookalikes.h"
#include "proto/wire/words.h"

static af_xml *take_from(af_xml *element, const char *name)
{
    while (element && !af_same_keyword(element->name, name))
        element = element->next;
    if (element)
        element->read = true;
    return element;
}

af_xml *af_xml_child(af_xml *parent, const char *name)
{
    if (!parent)
        return NULL;
    AF_APPEND(parent->file->arena, parent, asked) = name;
    return take_from(parent->first, name);
}

af_xml *af_xml_next(const af_xml *element)
{
    return take_from(element->next, element->name);
}

const char *af_xml_raw(af_xml *element, const char *attribute)
{
    AF_APPEND(element->file->arena, element, asked) = attribute;
    for (size_t i = 0; i < element->n_attributes; i++) {
        if (af_same_keyword(element->attributes[i].name, attribute)) {
            element->attributes[i].read = true;
            return element->attributes[i].value;
        }
    }
    return NULL;
}

const char *af_xml_value(af_xml *element, const char *attribute)
{
    const char *raw = af_xml_raw(element, attribute);
    const char *value = raw ? af_xml_trim(element->file->arena, raw, strlen(raw)) : "";
    const af_lookalike *pasted = af_lookalike_around(value);
    if (pasted && pasted->like == AF_LIKE_BLANK && strcmp(attribute, "docu") != 0)
        af_xml_fail(element, "%s starts or ends with %s", attribute, pasted->advice);
    return *value ? value : NULL;
}

const char *af_xml_text(af_xml *element)
{
    element->text_read = true;
    return element->text;
}

static bool is_space(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r';
}

char *af_xml_trim(af_arena *arena, const char *text, size_t size)
{
    for (; size && is_space(*text); size--)
        text++;
    while (size && is_space(text[size - 1]))
        size--;
    return memcpy(af_arena_alloc(arena, size + 1), text, size);
}

void af_xml_fail(const af_xml *at, const char *format, ...)
{
    af_xml_file *file = at->file;
    if (file->failed)
        return;
    file->failed = true;
    file->mistake.place = at->place;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(file->mistake.text, sizeof file->mistake.text, format, arguments);
    va_end(arguments);
}

af_xml_warning *af_xml_warn(const af_xml *at, const char *format, ...)
{
    af_xml_file *file = at->file;
    af_mistake said = {.place = at->place};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(said.text, sizeof said.text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < file->warning_count; i++) {
        if (!strcmp(file->warnings[i].first.text, said.text)) {
            file->warnings[i].repeats++;
            return NULL;
        }
    }
    if (file->warning_count == AF_XML_WARNINGS_MAX) {
        file->unlisted++;
        return NULL;
    }
    file->warnings[file->warning_count] = (af_xml_warning){.first = said};
    return &file->warnings[file->warning_count++];
}

void af_xml_skip(af_xml *element)
{
    element->first = NULL;
    element->n_attributes = 0;
    element->text_read = true;
}

void af_xml_drop_child(af_xml *parent, const char *name, const char *reason)
{
    AF_XML_EACH (child, parent, name) {
        af_xml_warn(child, "dropped %s: %s", name, reason);
        af_xml_skip(child);
    }
}

void af_xml_drop_attribute(af_xml *element, const char *attribute, const char *reason)
{
    if (af_xml_value(element, attribute))
        af_xml_warn(element, "dropped %s: %s", attribute, reason);
}

static void drop_unknown(const af_xml *at, const af_xml *owner, const char *kind, const char *name)
{
    af_speller speller = {.word = name};
    for (size_t i = 0; i < owner->n_asked; i++) {
        if (af_same_keyword(owner->asked[i], name)) {
            af_xml_warn(at, "dropped an extra %s in %s", name, owner->name);
            return;
        }
    }
    af_xml_warning *warning =
        af_xml_warn(at, "dropped the unknown %s \"%s\" in %s", kind, name, owner->name);
    for (size_t i = 0; warning && i < owner->n_asked; i++) {
        af_speller_offer(&speller, owner->asked[i]);
        warning->hint = af_arena_text(at->file->arena, speller.hint);
    }
}

void af_xml_drop_unread(af_xml *element)
{
    af_xml_drop_attribute(element, "docu", "a world holds no comments");
    for (size_t i = 0; i < element->n_attributes; i++)
        if (!element->attributes[i].read && *element->attributes[i].value)
            drop_unknown(element, element, "attribute", element->attributes[i].name);
    if (!element->text_read && *element->text)
        af_xml_warn(element, "dropped the text in %s", element->name);
    for (af_xml *child = element->first; child; child = child->next) {
        if (child->read)
            af_xml_drop_unread(child);
        else
            drop_unknown(child, element, "element", child->name);
    }
}

static int by_place(const void *a, const void *b)
{
    const af_mistake *x = a, *y = b;
    if (x->place.line != y->place.line)
        return x->place.line < y->place.line ? -1 : 1;
    if (x->place.column != y->place.column)
        return x->place.column < y->place.column ? -1 : 1;
    return strcmp(x->text, y->text);
}

static void print_place(const af_xml_file *file, af_place place)
{
    af_cli_print(stderr, "%s:%u:%u: ", file->path, AF_GREATER(place.line, 1),
                 AF_GREATER(place.column, 1));
}

void af_xml_report(af_xml_file *file)
{
    if (file->failed) {
        print_place(file, file->mistake.place);
        af_cli_line(stderr, "%s", file->mistake.text);
        return;
    }
    qsort(file->warnings, file->warning_count, sizeof *file->warnings, by_place);
    for (size_t i = 0; i < file->warning_count; i++) {
        const af_xml_warning *warning = &file->warnings[i];
        print_place(file, warning->first.place);
        af_cli_print(stderr, "warning: %s", warning->first.text);
        if (warning->repeats)
            fprintf(stderr, " (%zu times)", warning->repeats + 1);
        af_cli_line(stderr, "%s", warning->hint ? warning->hint : "");
    }
    if (file->unlisted) {
        print_place(file, (af_place){0});
        fprintf(stderr, "warning: %zu more warnings are not listed\n", file->unlisted);
    }
}
