/* An XML file as a tree that remembers what was read, so that the rest can be reported as dropped.
 * A file keeps its first mistake: readers carry on past it and need not check each call. */
#pragma once

#include "proto/forms/tree.h"

enum { AF_XML_WARNINGS_MAX = 40 };

typedef struct {
    af_mistake first;
    size_t repeats;
    const char *hint; /* The nearest spelling; may be NULL. */
} af_xml_warning;

/* Start with {.path = ..., .arena = ...}. */
typedef struct {
    const char *path;
    af_arena *arena;
    bool failed;
    af_mistake mistake;
    af_xml_warning warnings[AF_XML_WARNINGS_MAX];
    size_t warning_count, unlisted;
} af_xml_file;

typedef struct {
    const char *name, *value;
    bool read;
} af_xml_attribute;

typedef struct af_xml {
    af_xml_file *file;
    af_place place;
    const char *name; /* "{namespace}name" outside the file's own namespace. */
    const char *text; /* Without the space around it. */
    bool read, text_read;
    struct af_xml *first, *next;
    size_t n_attributes, n_asked;
    af_xml_attribute *attributes;
    const char **asked; /* The names that were looked for here: the right spellings. */
} af_xml;

/* The root, which must be `root` in `namespace`; NULL after a mistake. */
af_xml *af_xml_parse(af_xml_file *file, const char *namespace, const char *root);

/* Names match as keywords do. The first such child, then the one after it; NULL for none, and for
 * the child of NULL. */
af_xml *af_xml_child(af_xml *parent, const char *name);
af_xml *af_xml_next(const af_xml *element);
#define AF_XML_EACH(child, parent, name)                                                           \
    for (af_xml *child = af_xml_child(parent, name); child; child = af_xml_next(child)) /* NOLINT  \
                                                                                         */

/* As written; NULL if it is missing. */
const char *af_xml_raw(af_xml *element, const char *attribute);
/* Without the space around it; NULL if it is missing or empty. */
const char *af_xml_value(af_xml *element, const char *attribute);
const char *af_xml_text(af_xml *element);
/* A copy of the text without the space around it. */
char *af_xml_trim(af_arena *arena, const char *text, size_t size);

void af_xml_fail(const af_xml *at, const char *format, ...) AF_PRINTF(2, 3);
/* Equal warnings are counted. Returns one that is new, to take a hint; else NULL. */
af_xml_warning *af_xml_warn(const af_xml *at, const char *format, ...) AF_PRINTF(2, 3);
/* Leaves out an element, about which the caller has warned, with all that it holds. */
void af_xml_skip(af_xml *element);
/* Each warns, giving the reason, if the element has such a child or attribute. */
void af_xml_drop_child(af_xml *parent, const char *name, const char *reason);
void af_xml_drop_attribute(af_xml *element, const char *attribute, const char *reason);
/* Warns of whatever nobody has read. */
void af_xml_drop_unread(af_xml *element);

/* Prints the mistake, or else the warnings in the file's order, on stderr. */
void af_xml_report(af_xml_file *file);
