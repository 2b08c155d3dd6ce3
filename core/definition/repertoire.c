#include "core/definition/repertoire.h"

static const af_act *entered(const af_names *names, const af_definition *definition,
                             const char *text)
{
    return af_catalog_get(&definition->acts, af_name_find(names, text));
}

const af_act *af_act_find(const af_names *names, const af_definition *definition, const char *text)
{
    const af_act *act = entered(names, definition, text);
    const af_standard_act *standard =
        act ? NULL : af_standard_act_named(definition->includes, text);
    return standard ? &standard->act : act;
}

typedef struct {
    af_names *names;
    af_speller speller;
    const char *by_keyword; /* The act that the word fits best as a keyword. */
    unsigned fit;
} guess;

/* False once the job may try no more. */
static bool consider(guess *g, const char *name, const af_act *act)
{
    if (!g->names->spelling_left)
        return false;
    g->names->spelling_left--;
    af_speller_offer(&g->speller, name);
    unsigned fit = af_keyword_fit(act->given, g->speller.word);
    if (fit > g->fit) {
        g->by_keyword = name;
        g->fit = fit;
    }
    return true;
}

static void consider_standard(guess *g, af_includes includes)
{
    const af_standard_act *standard = af_standard_act_after(includes, NULL);
    while (standard && consider(g, standard->name, &standard->act))
        standard = af_standard_act_after(includes, standard);
}

static guess guess_act(af_names *names, const af_definition *definition, const char *text)
{
    guess g = {names, .speller = {.word = text}};
    AF_EACH (entry, &definition->acts.entries) {
        const af_act *act = entry->item;
        if (act->is_standard || !consider(&g, af_name_text(names, entry->name), act))
            break; /* The world's own come first. */
    }
    if (!g.by_keyword && (!*g.speller.hint || g.speller.distance > 1))
        consider_standard(&g, definition->includes);
    return g;
}

#define UNKNOWN "unknown act \"%s\""
#define DECLARE_IT "; declare it in the world's acts"

void af_refuse_act(af_names *names, const af_definition *definition, const char *text,
                   af_error *error)
{
    const af_standard_act *left_out = af_standard_act_named(~definition->includes, text);
    guess g = guess_act(names, definition, text), outside = {names, .speller = {.word = text}};
    if (!left_out && !g.by_keyword && !*g.speller.hint)
        consider_standard(&outside, ~definition->includes);
    if (left_out)
        af_error_set(error, AF_CODE_NOT_FOUND,
                     UNKNOWN "; it is a standard act, so add `include: %s` to the world%s", text,
                     left_out->part, g.speller.hint);
    else if (g.by_keyword)
        af_error_set(error, AF_CODE_NOT_FOUND, UNKNOWN "; did you mean \"%s\"?", text,
                     g.by_keyword);
    else if (*g.speller.hint)
        af_error_set(error, AF_CODE_NOT_FOUND, UNKNOWN "%s", text, g.speller.hint);
    else if (outside.by_keyword)
        af_error_set(error, AF_CODE_NOT_FOUND, UNKNOWN DECLARE_IT ", or include %s and use \"%s\"",
                     text, af_standard_act_named(AF_ALL_PARTS, outside.by_keyword)->part,
                     outside.by_keyword);
    else
        af_error_set(error, AF_CODE_NOT_FOUND, UNKNOWN DECLARE_IT "%s", text,
                     definition->includes ? ", or look for one with `affect acts`" : "");
}

const af_act *af_act_require(af_names *names, const af_definition *definition, const char *text,
                             af_error *error)
{
    const af_act *act = af_act_find(names, definition, text);
    if (!act)
        af_refuse_act(names, definition, text, error);
    return act;
}

af_name af_definition_act(af_names *names, const af_definition *definition, const char *text,
                          af_error *error)
{
    af_name name = af_name_find(names, text);
    if (!af_catalog_get(&definition->goals, name) &&
        !af_act_require(names, definition, text, error))
        return 0;
    return name ? name : AF_STRANGER;
}

af_act *af_act_enter(af_names *names, af_definition *definition, const char *text, af_act act)
{
    const AfAct *given = act.given;
    af_ids *held = &definition->held;
    act.name = af_name_keep(names, held, text);
    act.value = af_name_keep(names, held, af_act_value(given));
    act.counts_as = af_name_keep(names, held, given->counts_as);
    act.like = act.is_standard ? 0 : af_name_keep(names, held, given->like);
    act.like = act.like == act.name ? 0 : act.like;
    act.fellows = &definition->acts;
    act.undoes.items = af_arena_alloc(&definition->arena, given->n_undoes * sizeof(af_name));
    for (size_t i = 0; i < given->n_undoes; i++)
        act.undoes.items[act.undoes.count++] = af_name_keep(names, held, given->undoes[i]);
    af_act *kept = af_arena_copy(&definition->arena, &act, sizeof act);
    af_catalog_put(&definition->acts, act.name, kept);
    return kept;
}

const af_act *af_act_take_up(af_names *names, af_definition *definition, const char *text)
{
    const af_act *act = af_act_find(names, definition, text);
    return act && !act->name ? af_act_enter(names, definition, text, *act) : act;
}

/* Goes through whichever are fewer. A new world has hardly any names. */
void af_take_up_named_acts(af_names *names, af_definition *definition)
{
    enum { FEW_NAMES = 256 };
    AF_ARRAY(const char *) named = {0};
    const af_standard_act *standard = NULL;
    if (names->table.count > FEW_NAMES) {
        while ((standard = af_standard_act_after(definition->includes, standard)))
            if (af_name_find(names, standard->name))
                AF_PUSH(&named) = standard->name;
    } else if (definition->includes) {
        AF_EACH_ID (name, &names->table)
            if ((standard = af_standard_act_named(definition->includes, af_name_text(names, name))))
                AF_PUSH(&named) = standard->name;
    }
    AF_EACH (text, &named)
        af_act_take_up(names, definition, *text);
    free(named.items);
}
