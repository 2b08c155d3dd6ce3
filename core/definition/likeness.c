#include "core/definition/likeness.h"

#include <string.h>

#include "core/definition/merge.h"
#include "proto/wire/limits.h"

typedef struct {
    const AfDefinition *given;
    af_key_index keys;
    af_act_finder *find;
    const void *context;
    af_arena *arena;
    af_error *error;
} completion;

static const AfAct *act_at(const completion *c, size_t place)
{
    static const AfAct plain = AF_ACT__INIT;
    const AfAct *act = c->given->acts[place - 1]->value;
    return act ? act : &plain;
}

/* Of the act in the definition that it is like, or 0. */
static size_t parent_of(const completion *c, size_t place)
{
    size_t parent = af_key_place(&c->keys, act_at(c, place)->like);
    return *act_at(c, place)->like && parent != place ? parent : 0;
}

/* Lists are replaced, not added to. Keywords stay with the name that they lead to. */
static const AfAct *on_top_of(const AfAct *model, const AfAct *own, bool has_its_name,
                              af_arena *arena)
{
    AfAct under = *model;
    if (*own->breaks || *own->upholds)
        under.breaks = under.upholds = (char *)protobuf_c_empty_string;
    if (own->provokes)
        under.has_danger_case = 0;
    under.n_undoes = own->n_undoes ? 0 : under.n_undoes;
    under.n_keywords = has_its_name ? under.n_keywords : 0;
    return af_merge(arena, &under, own);
}

static bool check_chain(const completion *c, size_t place)
{
    const char *name = c->given->acts[place - 1]->key;
    unsigned depth = 0;
    for (size_t at = place; (at = parent_of(c, at));) {
        if (at == place)
            return af_fail(c->error, AF_CODE_INVALID,
                           "\"%s\" is like itself, through \"%s\"; break the cycle", name,
                           act_at(c, place)->like);
        if (++depth > AF_EXTENDS_DEPTH_MAX)
            return af_fail(c->error, AF_CODE_LIMIT,
                           "the acts that \"%s\" is like form a cycle or are more than %u deep",
                           name, AF_EXTENDS_DEPTH_MAX);
    }
    return true;
}

static bool within_like(const completion *c, size_t place)
{
    af_error_prepend(c->error, "like");
    return af_within_key(c->error, "acts", c->given->acts[place - 1]->key);
}

static bool complete(const completion *c, size_t place, const AfAct **whole)
{
    const AfAct *own = act_at(c, place), *model = NULL;
    if (whole[place - 1])
        return true;
    size_t parent = parent_of(c, place);
    if (parent && !complete(c, parent, whole))
        return false;
    if (parent)
        model = whole[parent - 1];
    else if (*own->like && c->find)
        model = c->find(c->context, own->like, c->error);
    else if (*own->like)
        af_error_set(c->error, AF_CODE_NOT_FOUND, "unknown act \"%s\"", own->like);
    if (*own->like && !model)
        return within_like(c, place);
    bool has_its_name = strcmp(own->like, c->given->acts[place - 1]->key) == 0;
    whole[place - 1] = model ? on_top_of(model, own, has_its_name, c->arena) : own;
    return true;
}

const AfAct **af_acts_complete(const AfDefinition *given, af_act_finder *find, const void *context,
                               af_arena *arena, af_error *error)
{
    completion c = {given, af_index_keys(given, "acts"), find, context, arena, error};
    const AfAct **whole = af_arena_alloc(arena, (given->n_acts + 1) * sizeof(AfAct *));
    bool ok = true;
    for (size_t place = 1; ok && place <= given->n_acts; place++)
        ok = check_chain(&c, place) ? complete(&c, place, whole) : within_like(&c, place);
    af_map_free(&c.keys.places);
    return ok ? whole : NULL;
}
