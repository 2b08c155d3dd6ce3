#include "core/definition/parts.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "core/definition/likeness.h"
#include "core/definition/merge.h"
#include "proto/forms/read.h"
#include "proto/forms/yaml.h"
#include "proto/wire/words.h"

enum { PARTS_MAX = 32 };

typedef struct {
    const char *fault;        /* Why its file could not be read, if so. */
    const AfDefinition *file; /* Empty if it has a fault. */
    const AfDefinition *rest; /* Without acts and phrases; NULL if nothing is left. */
    af_key_index act_keys;
    af_phrases phrases;
    size_t first_act;
    float lasts_ms_min;
} part;

typedef struct {
    af_arena arena;
    part parts[PARTS_MAX];
    size_t count;
    AF_ARRAY(af_standard_act) acts;
    AF_ARRAY(const char *) values;
} library;

static library shared;

static bool is_among(const char *const *words, size_t count, const char *word)
{
    for (size_t i = 0; i < count; i++)
        if (words[i] && strcmp(words[i], word) == 0)
            return true;
    return false;
}

static const char *read_acts(library *l, size_t index, const AfDefinition *file)
{
    part *p = &l->parts[index];
    af_error error = {0};
    const AfAct **whole = af_acts_complete(file, NULL, 0, &l->arena, &error);
    if (!whole)
        return af_arena_text(&l->arena, error.text);
    for (size_t i = 0; i < file->n_acts; i++) {
        af_standard_act made = {file->acts[i]->key, af_part_files[index].name, AF_BIT(index), {0}};
        if (!af_act_read(&made.act, whole[i], &l->arena, &error)) {
            l->acts.count = p->first_act;
            return af_arena_printf(&l->arena, "%s: %s", made.name, error.text);
        }
        made.act.is_standard = true;
        AF_PUSH(&l->acts) = made;
        const char *value = af_act_value(whole[i]);
        if (*value && !is_among(l->values.items, l->values.count, value))
            AF_PUSH(&l->values) = value;
        if (made.act.lasts_ms > 0)
            p->lasts_ms_min = AF_LESSER(p->lasts_ms_min, made.act.lasts_ms);
    }
    return NULL;
}

static const char *read_phrases(library *l, part *p)
{
    af_error error = {0};
    if (af_phrases_compile(&p->phrases, &(af_phrase_scope){.arena = &l->arena}, p->file, &error))
        return NULL;
    af_error_descend(&error); /* To the key. */
    return af_arena_printf(&l->arena, "%s: %s", error.path, error.text);
}

/* The copy outlasts the tree, which is many times its size. */
static const char *read_file(library *l, const char *text, const AfDefinition **file)
{
    af_arena tree = {0};
    af_mistake mistake = {.text = "it must hold one document"};
    const af_node *documents = af_yaml_read(&tree, text, strlen(text), &mistake);
    const AfDefinition *read =
        documents && documents->count == 1
            ? af_read_message(&tree, &af_definition__descriptor, documents->items[0], &mistake)
            : NULL;
    if (read)
        *file = af_arena_clone(&l->arena, &read->base);
    af_arena_free(&tree);
    return read ? NULL
                : af_arena_printf(&l->arena, "line %u: %s", mistake.place.line, mistake.text);
}

static void read_part(library *l, size_t index)
{
    part *p = &l->parts[index];
    *p = (part){.first_act = l->acts.count, .lasts_ms_min = INFINITY};
    if ((p->fault = read_file(l, (const char *)af_part_files[index].text, &p->file)) ||
        (p->fault = read_phrases(l, p)) || (p->fault = read_acts(l, index, p->file)))
        p->file = AF_NEW(&l->arena, definition);
    p->act_keys = af_index_keys(p->file, "acts");
    AfDefinition *rest = af_arena_copy(&l->arena, p->file, sizeof *rest);
    rest->n_acts = rest->n_phrases = rest->n_include = 0;
    p->rest = af_definition__get_packed_size(rest) ? rest : NULL;
}

static void read_parts(void)
{
    for (; af_part_files[shared.count].name; shared.count++) {
        assert(shared.count < PARTS_MAX);
        read_part(&shared, shared.count);
    }
    AF_PUSH(&shared.values) = NULL;
}

static const library *the_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_parts);
    return &shared;
}

/* The next included part; the first after NULL. A world that includes none reads no file. */
static const part *part_after(af_includes includes, const part *last)
{
    if (!includes)
        return NULL;
    const library *l = the_library();
    for (size_t i = last ? (size_t)(last - l->parts) + 1 : 0; i < l->count; i++)
        if (includes & AF_BIT(i))
            return &l->parts[i];
    return NULL;
}

static bool refuse_part(const char *name, af_error *error)
{
    af_arena arena = {0};
    const char *choices = af_part_files->name;
    for (const af_part_file *file = af_part_files + 1; file->name; file++)
        choices =
            af_arena_printf(&arena, "%s%s%s", choices, file[1].name ? ", " : " or ", file->name);
    af_error_set(error, AF_CODE_NOT_FOUND, "cannot include \"%s\"; use %s", name, choices);
    af_arena_free(&arena);
    return false;
}

bool af_includes_read(af_includes *includes, const AfDefinition *given, af_error *error)
{
    for (size_t i = 0; i < given->n_include; i++) {
        size_t at = 0;
        while (af_part_files[at].name &&
               !af_same_keyword(af_part_files[at].name, given->include[i]))
            at++;
        if (!af_part_files[at].name)
            return refuse_part(given->include[i], error);
        const part *p = &the_library()->parts[at];
        if (p->fault)
            return af_fail(error, AF_CODE_INVALID, "%s is faulty in this build: %s",
                           af_part_files[at].name, p->fault);
        if (*includes & AF_BIT(at))
            continue;
        *includes |= AF_BIT(at);
        if (!af_includes_read(includes, p->file, error))
            return false;
    }
    return true;
}

const AfDefinition *af_lay_on_parts(af_includes includes, const AfDefinition *given,
                                    af_arena *arena)
{
    for (const part *p = NULL; (p = part_after(includes, p));)
        if (p->rest)
            given = af_merge(arena, p->rest, given);
    return given;
}

const af_phrases *af_part_phrases(af_includes includes)
{
    for (const part *p = NULL; (p = part_after(includes, p));)
        if (p->phrases.count)
            return &p->phrases;
    return NULL;
}

const af_standard_act *af_standard_act_named(af_includes includes, const char *name)
{
    for (const part *p = NULL; (p = part_after(includes, p));) {
        size_t place = af_key_place(&p->act_keys, name);
        if (place)
            return &shared.acts.items[p->first_act + place - 1];
    }
    return NULL;
}

const af_standard_act *af_standard_act_after(af_includes includes, const af_standard_act *last)
{
    if (!includes)
        return NULL;
    const library *l = the_library();
    for (size_t i = last ? (size_t)(last - l->acts.items) + 1 : 0; i < l->acts.count; i++)
        if (includes & l->acts.items[i].bit)
            return &l->acts.items[i];
    return NULL;
}

const char *const *af_standard_values(void)
{
    return the_library()->values.items;
}

bool af_is_standard_value(const char *value)
{
    const library *l = the_library();
    return is_among(l->values.items, l->values.count, value);
}

float af_standard_lasts_ms_min(af_includes includes)
{
    float least = INFINITY;
    for (const part *p = NULL; (p = part_after(includes, p));)
        least = AF_LESSER(least, p->lasts_ms_min);
    return least;
}
