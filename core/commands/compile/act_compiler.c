#include "core/commands/compile/act_compiler.h"

#include <string.h>

#include "core/commands/compile/values.h"
#include "core/definition/likeness.h"
#include "core/definition/repertoire.h"
#include "proto/wire/limits.h"

typedef struct {
    af_names *names;
    af_definition *definition;
    const AfDefinition *given;
    bool strict;
    af_error *error;
    const char *forms;   /* That an act's words may use. */
    af_index likenesses; /* By act: the world's own that are like it. */
} compiler;

typedef bool act_check(compiler *c, const af_act *act);

static const AfAct *find_standard(const void *context, const char *name, af_error *error)
{
    const compiler *c = context;
    const af_standard_act *standard = af_standard_act_named(c->definition->includes, name);
    if (standard)
        return standard->act.given;
    af_speller speller = {.word = name};
    for (size_t i = 0; i < c->given->n_acts; i++)
        af_speller_offer(&speller, c->given->acts[i]->key);
    if (!*speller.hint || af_standard_act_named(AF_ALL_PARTS, name))
        af_refuse_act(c->names, c->definition, name, error);
    else if (speller.distance)
        af_error_set(error, AF_CODE_NOT_FOUND, "unknown act \"%s\"%s", name, speller.hint);
    else
        af_error_set(error, AF_CODE_INVALID,
                     "no other act is called \"%s\"; name another one, or take `like` out", name);
    return NULL;
}

/* Any word will do, so a slip in the one built-in word would quietly lift its limit. */
static bool check_allowance(const char *word, af_error *error)
{
    if (!af_name_check("counts_as", word, false, error))
        return false;
    af_speller speller = {.word = word};
    if (*word && strcmp(word, AF_PLEASANTRY) != 0)
        af_speller_offer(&speller, AF_PLEASANTRY);
    return !*speller.hint ||
           af_fail_at(error, "counts_as", AF_CODE_INVALID, "\"%s\" is too like the built-in word%s",
                      word, speller.hint);
}

static bool check_names(const char *field, char *const *names, size_t count, af_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!af_name_check(field, names[i], true, error))
            return false;
    return true;
}

static bool read_act(compiler *c, const char *name, const AfAct *whole)
{
    af_definition *definition = c->definition;
    const AfAct *given = af_arena_clone(&definition->arena, &whole->base);
    const char *field = *given->breaks ? "breaks" : "upholds";
    af_act read;
    if (!af_name_check("the name", name, true, c->error) ||
        !af_act_read(&read, given, &definition->arena, c->error) ||
        !af_name_check(field, af_act_value(given), false, c->error) ||
        !af_check_act_words(given, c->forms, c->error) ||
        !check_allowance(given->counts_as, c->error) ||
        !check_names("undoes", given->undoes, given->n_undoes, c->error) ||
        !check_names("keywords", given->keywords, given->n_keywords, c->error))
        return false;
    if (c->strict && !af_check_act_value(c->names, definition, af_act_value(given), c->error))
        return af_within(c->error, "%s", field);
    if (definition->acts.entries.count == AF_ACTS_MAX)
        return af_fail(c->error, AF_CODE_LIMIT, "a world may have at most %u acts", AF_ACTS_MAX);
    af_act *act = af_act_enter(c->names, definition, name, read);
    if (act->value)
        af_catalog_put(&definition->values, act->value, act);
    if (act->like)
        af_index_add(&c->likenesses, act->like, act->name);
    if (act->lasts_ms > 0)
        definition->lasts_ms_min = AF_LESSER(definition->lasts_ms_min, act->lasts_ms);
    return true;
}

static bool read_acts(compiler *c)
{
    af_arena scratch = {0};
    c->forms = af_forms_of(af_part_phrases(c->definition->includes), c->given, &scratch);
    const AfAct **whole = af_acts_complete(c->given, find_standard, c, &scratch, c->error);
    bool ok = whole;
    for (size_t i = 0; ok && i < c->given->n_acts; i++)
        ok = read_act(c, c->given->acts[i]->key, whole[i]) ||
             af_within_key(c->error, "acts", c->given->acts[i]->key);
    af_arena_free(&scratch);
    return ok;
}

static bool check_undoes(compiler *c, const af_act *act)
{
    for (size_t i = 0; i < act->given->n_undoes; i++) {
        const char *text = act->given->undoes[i];
        const af_act *undone = af_act_require(c->names, c->definition, text, c->error);
        if (undone == act)
            af_error_set(c->error, AF_CODE_INVALID, "\"%s\" cannot undo itself; take it out", text);
        if (!undone || undone == act) {
            af_error_prepend(c->error, "%zu", i);
            return af_within(c->error, "undoes");
        }
    }
    return true;
}

typedef struct {
    af_map reached; /* To the act that undoes it. */
    af_ids next;
} undoing;

static void reach(const compiler *c, undoing *u, af_name undone, af_name by)
{
    if (undone != by) {
        if (af_map_set(&u->reached, undone, by))
            return;
        AF_PUSH(&u->next) = undone;
    }
    af_ids alike = {0};
    af_map_keys(af_index_get(&c->likenesses, undone), &alike);
    AF_EACH (name, &alike)
        reach(c, u, *name, by);
    free(alike.items);
}

/* Follows every chain of undoing from that act, and each act only once. */
static bool check_undoing_ends(compiler *c, const af_act *first)
{
    undoing u = {0};
    AF_PUSH(&u.next) = first->name;
    while (u.next.count && !af_map_get(&u.reached, first->name)) {
        const af_act *act = af_act_take_up(c->names, c->definition,
                                           af_name_text(c->names, u.next.items[--u.next.count]));
        for (size_t i = 0; act && i < act->undoes.count; i++)
            reach(c, &u, act->undoes.items[i], act->name);
    }
    af_name through = af_map_get(&u.reached, first->name);
    af_map_free(&u.reached);
    free(u.next.items);
    return !through ||
           af_fail_at(c->error, "undoes", AF_CODE_INVALID,
                      "\"%s\" undoes itself, through \"%s\"; break the cycle",
                      af_name_text(c->names, first->name), af_name_text(c->names, through));
}

static bool check_each(compiler *c, act_check *check)
{
    for (size_t i = 0; i < c->given->n_acts; i++) {
        const char *name = c->given->acts[i]->key;
        if (!check(c, af_act_find(c->names, c->definition, name)))
            return af_within_key(c->error, "acts", name);
    }
    return true;
}

/* Such as "act.steal". */
static void take_up_phrased_acts(compiler *c)
{
    for (size_t i = 0; c->definition->includes && i < c->given->n_phrases; i++) {
        const char *dot = strchr(c->given->phrases[i]->key, '.');
        if (dot)
            af_act_take_up(c->names, c->definition, dot + 1);
    }
}

bool af_acts_compile(af_names *names, af_definition *definition, const AfDefinition *given,
                     bool strict, af_error *error)
{
    compiler c = {names, definition, given, strict, error, .likenesses = {.places = {0}}};
    bool ok = read_acts(&c) && check_each(&c, check_undoes) && check_each(&c, check_undoing_ends);
    af_index_free(&c.likenesses);
    if (!ok)
        return false;
    af_take_up_named_acts(names, definition);
    take_up_phrased_acts(&c);
    definition->lasts_ms_min =
        AF_LESSER(definition->lasts_ms_min, af_standard_lasts_ms_min(definition->includes));
    definition->happenings = af_happenings_make(names, &definition->held, &definition->acts);
    return true;
}
