/* Bytes to a tree, through expat. */
#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/cli/alma/xml.h"
#include "clients/cli/cli.h"
#include "proto/wire/lookalikes.h"

/* expat 2.9 brought these, and deprecates the narrower ones that earlier versions have. */
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#define XML_GetCurrentColumnNumber64 XML_GetCurrentColumnNumber
#define XML_GetCurrentByteIndex64 XML_GetCurrentByteIndex
#endif

enum { BYTES_MAX = 64 << 20, NODES_MAX = 4000000, DEPTH_MAX = 32 };
enum { SEPARATOR = '\n' }; /* Between a namespace and a name. */

static const char schema_namespace[] = "http://www.w3.org/2001/XMLSchema-instance";

typedef struct {
    af_xml *element, **next_child;
    size_t text_start;
} open_element;

typedef struct {
    XML_Parser expat;
    af_xml_file *file;
    const char *namespace;
    open_element open[DEPTH_MAX + 1]; /* The first stands for the document. */
    size_t depth, nodes;
    af_buffer text; /* Of the open elements, outermost first. */
} parser;

/* Something to blame where there is no element yet. */
static af_xml here(const parser *p)
{
    af_place place = {XML_GetCurrentLineNumber64(p->expat),
                      XML_GetCurrentColumnNumber64(p->expat) + 1};
    return (af_xml){.file = p->file, .place = place};
}

/* The name without its namespace, if that is the one given; else NULL. */
static const char *within(const char *namespace, const char *name)
{
    size_t length = strlen(namespace);
    return !strncmp(name, namespace, length) && name[length] == SEPARATOR ? name + length + 1
                                                                          : NULL;
}

static const char *name_of(const parser *p, const char *name)
{
    const char *own = within(p->namespace, name), *end = strrchr(name, SEPARATOR);
    if (own)
        return af_arena_text(p->file->arena, own);
    /* Cut short, since one long namespace can be named by every element. */
    return af_arena_printf(p->file->arena, "{%.*s}%s", end ? (int)AF_LESSER(end - name, 64) : 0,
                           name, end ? end + 1 : name);
}

static void add_attributes(parser *p, af_xml *element, const char **pairs)
{
    af_arena *arena = p->file->arena;
    for (; *pairs; pairs += 2) {
        if (within(schema_namespace, pairs[0]))
            continue;
        bool prefixed = strchr(pairs[0], SEPARATOR);
        AF_APPEND(arena, element, attributes) = (af_xml_attribute){
            .name = prefixed ? name_of(p, pairs[0]) : af_arena_text(arena, pairs[0]),
            .value = af_arena_text(arena, pairs[1])};
    }
}

static bool has_room(parser *p, const af_xml *at)
{
    p->nodes += 1 + XML_GetSpecifiedAttributeCount(p->expat) / 2;
    if (p->depth == DEPTH_MAX)
        af_xml_fail(at, "elements are nested more than %d deep", DEPTH_MAX);
    if (p->nodes > NODES_MAX)
        af_xml_fail(at, "more than %d elements and attributes; split the file", NODES_MAX);
    return !p->file->failed;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    parser *p = context;
    af_xml start = here(p);
    if (!has_room(p, &start)) {
        XML_StopParser(p->expat, XML_FALSE);
        return;
    }
    open_element *parent = &p->open[p->depth++];
    af_xml *element = af_arena_copy(p->file->arena, &start, sizeof start);
    element->name = name_of(p, name);
    add_attributes(p, element, attributes);
    *parent->next_child = element;
    parent->next_child = &element->next;
    p->open[p->depth] = (open_element){element, &element->first, p->text.size};
}

static void on_end(void *context, const char *name)
{
    (void)name;
    parser *p = context;
    if (p->file->failed) /* A stopped parser still ends an empty element. */
        return;
    const open_element *ended = &p->open[p->depth--];
    ended->element->text = af_xml_trim(p->file->arena, (char *)p->text.bytes + ended->text_start,
                                       p->text.size - ended->text_start);
    p->text.size = ended->text_start;
}

static void on_text(void *context, const char *text, int size)
{
    af_buffer_append(&((parser *)context)->text, text, size);
}

static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset)
{
    (void)name, (void)system, (void)public, (void)has_subset;
    parser *p = context;
    af_xml at = here(p);
    af_xml_fail(&at, "a DOCTYPE is not allowed; remove it");
    XML_StopParser(p->expat, XML_FALSE);
}

static void fail_syntax(const parser *p, const af_buffer *bytes)
{
    enum XML_Error code = XML_GetErrorCode(p->expat);
    size_t offset = XML_GetCurrentByteIndex64(p->expat);
    bool at_accent = offset < bytes->size && bytes->bytes[offset] >= 0x80;
    bool encoding = code == XML_ERROR_UNKNOWN_ENCODING || code == XML_ERROR_INCORRECT_ENCODING ||
                    (code == XML_ERROR_INVALID_TOKEN && at_accent);
    char next[4] = "";
    if (at_accent)
        memcpy(next, bytes->bytes + offset, AF_LESSER(bytes->size - offset, sizeof next - 1));
    af_xml at = here(p);
    if (af_lookalike_at(next))
        af_xml_fail(&at, "bad XML: this is %s", af_lookalike_at(next)->advice);
    else
        af_xml_fail(&at, "bad XML: %s%s", XML_ErrorString(code),
                    encoding ? "; save it as UTF-8 or ISO-8859-1, and declare that encoding" : "");
}

static af_xml *parse(af_xml_file *file, const char *namespace, const af_buffer *bytes)
{
    af_xml *root = NULL;
    parser p = {.expat = XML_ParserCreateNS(NULL, SEPARATOR),
                .file = file,
                .namespace = namespace,
                .open = {{.next_child = &root}}};
    if (!p.expat)
        abort();
    af_buffer_reserve(&p.text, 1);
    XML_SetUserData(p.expat, &p);
    XML_SetElementHandler(p.expat, on_start, on_end);
    XML_SetCharacterDataHandler(p.expat, on_text);
    XML_SetStartDoctypeDeclHandler(p.expat, on_doctype);
    /* In one piece: expat 2.5 scans a token again for each piece that it spans. */
    if (XML_Parse(p.expat, (char *)bytes->bytes, (int)bytes->size, XML_TRUE) != XML_STATUS_OK)
        fail_syntax(&p, bytes);
    XML_ParserFree(p.expat);
    af_buffer_free(&p.text);
    return file->failed ? NULL : root;
}

static bool load(af_xml_file *file, af_buffer *bytes)
{
    af_xml whole = {.file = file};
    int failure = af_cli_read_file(file->path, BYTES_MAX, bytes);
    if (failure)
        af_xml_fail(&whole, "cannot read it: %s", strerror(failure));
    if (!bytes->size)
        af_xml_fail(&whole, "the file is empty");
    if (bytes->size > BYTES_MAX)
        af_xml_fail(&whole, "larger than %d MiB; split the file", BYTES_MAX >> 20);
    return !file->failed;
}

af_xml *af_xml_parse(af_xml_file *file, const char *namespace, const char *root)
{
    af_buffer bytes = {0};
    af_xml *element = load(file, &bytes) ? parse(file, namespace, &bytes) : NULL;
    af_buffer_free(&bytes);
    if (!element)
        return NULL;
    const char *foreign = strrchr(element->name, '}');
    const char *name = foreign ? foreign + 1 : element->name;
    if (!af_same_keyword(name, root))
        af_xml_fail(element, "the root is %s, but this argument takes an %s", name, root);
    if (foreign)
        af_xml_fail(element, "%s is in the wrong namespace; give it xmlns=\"%s\"", name, namespace);
    return file->failed ? NULL : element;
}
