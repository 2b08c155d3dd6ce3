#include "core/language/substitute.h"

#include <string.h>

#include "core/language/facts.h"
#include "core/language/keywords.h"
#include "core/language/scanner.h"
#include "proto/wire/lookalikes.h"

static void append_name(af_buffer *out, const char *name)
{
    if (!name[af_word_length(name)] && !af_lookalike_within(name) &&
        !af_is_digit(name[*name == '.']) && strcasecmp(name, "self") != 0 &&
        strcasecmp(name, "other") != 0) {
        af_buffer_append(out, name, strlen(name));
        return;
    }
    af_buffer_append(out, "\"", 1);
    for (; *name; name++) {
        af_buffer_append(out, "\\", *name == '"' || *name == '\\');
        af_buffer_append(out, name, 1);
    }
    af_buffer_append(out, "\"", 1);
}

typedef struct {
    af_scanner in;
    af_respeller *respell;
    const void *context;
    af_buffer out;
    const char *rest; /* What is not in `out` yet. */
    bool follows_is;
} substitution;

/* Replaces all from `start` to the last token, if that name is to change. */
static bool offer(substitution *s, const char *start, af_mention mention, const char *ending)
{
    const char *replacement = s->respell(s->context, &mention);
    if (!replacement)
        return false;
    af_buffer_append(&s->out, s->rest, (size_t)(start - s->rest));
    append_name(&s->out, replacement);
    af_buffer_append(&s->out, ending, strlen(ending));
    s->rest = s->in.token_end;
    return true;
}

/* Takes one token, which may be a fact. */
static void substitute_fact(substitution *s)
{
    af_scanner *in = &s->in;
    const char *start = in->at, *quoted = af_is_quote(*start) ? af_scan_quoted(in) : "";
    bool follows_is = s->follows_is;
    s->follows_is = false;
    if (!quoted || (in->at == start && !af_is_word_byte(*start))) {
        af_scan_advance(in, 1);
        return;
    }
    if (in->at != start && *in->at != '.')
        return;
    const char *fact = af_arena_printf(in->arena, "%s%s", quoted, af_scan_word(in));
    const char *ending = strrchr(fact, '.');
    s->follows_is = af_same_keyword(fact, "is") || (follows_is && af_same_keyword(fact, "not"));
    if (ending && (*quoted || !af_role_of(fact))) {
        const char *owner = af_arena_printf(in->arena, "%.*s", (int)(ending - fact), fact);
        if (offer(s, start, (af_mention){owner, .fact = fact}, ending))
            return;
    }
    if (!follows_is && *in->at != '(' && af_check_new_word(fact, in->error))
        offer(s, start, (af_mention){.name = fact}, "");
}

/* Takes the word and the bracket that open a call of a probe or an output, if they come next. */
static const af_probe *take_call(af_scanner *in, const af_world *world)
{
    af_scanner ahead = *in;
    const char *word = af_scan_word(&ahead);
    bool is_own = af_catalog_get(&world->definition->outputs, af_name_find(&world->names, word));
    if (!af_scan_accept(&ahead, "(") || (!is_own && af_function_find(word)))
        return NULL;
    af_probe_call call;
    bool is_probe = !is_own && af_probe_find(world, word, &call);
    if (!is_probe && !af_check_new_word(word, in->error))
        return NULL;
    *in = ahead;
    return is_probe ? call.probe : &af_output_probe;
}

static void substitute_arguments(substitution *s, const af_probe *probe)
{
    for (size_t i = 0; i < AF_ARGUMENTS_MAX && (!i || af_scan_accept(&s->in, ",")); i++) {
        const char *start = s->in.at, *text = af_scan_name(&s->in);
        if (text && probe->takes[i] != AF_TAKES_DECISION &&
            (af_is_quote(*start) ||
             !(af_same_keyword(text, "self") || af_same_keyword(text, "other"))))
            offer(s, start, (af_mention){text, .is_person = probe->takes[i] <= AF_TAKES_ANYONE},
                  "");
    }
}

char *af_expression_respell(const af_world *world, const char *text, af_respeller *respell,
                            const void *context, af_arena *arena)
{
    if (strlen(text) > AF_EXPRESSION_BYTES_MAX)
        return NULL;
    af_error error;
    af_arena tokens = {0};
    substitution s = {af_scan_begin(text, &tokens, &error), respell, context, .rest = text};
    for (af_scan_advance(&s.in, 0); *s.in.at;) {
        const af_probe *probe = take_call(&s.in, world);
        if (probe)
            substitute_arguments(&s, probe);
        else
            substitute_fact(&s);
    }
    char *changed =
        s.out.size ? af_arena_printf(arena, "%.*s%s", (int)s.out.size, (char *)s.out.bytes, s.rest)
                   : NULL;
    af_buffer_free(&s.out);
    af_arena_free(&tokens);
    return changed;
}

typedef struct {
    const af_world *world;
    const char *name, *replacement;
} person;

static const char *respell_person(const void *context, const af_mention *mention)
{
    const person *p = context;
    bool is_meant =
        strcmp(mention->name, p->name) == 0 &&
        (mention->fact ? af_fact_find(p->world, p->world->definition, mention->fact).attribute
                       : mention->is_person);
    return is_meant ? p->replacement : NULL;
}

char *af_expression_substitute(const af_world *world, const char *text, const char *name,
                               const char *replacement, af_arena *arena)
{
    return af_expression_respell(world, text, respell_person, &(person){world, name, replacement},
                                 arena);
}
