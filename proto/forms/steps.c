#include "proto/forms/steps.h"

#include <inttypes.h>
#include <string.h>

#include "proto/forms/read.h"
#include "proto/forms/scalar.h"
#include "proto/forms/step_forms.h"

static const af_own_step note = {.keyword = "note"}, block = {.keyword = "steps"};

/* What a step is: an event, or else `own`. */
typedef struct {
    af_step_form form;
    const af_own_step *own;
} step_kind;

/* Where the walk stands among repeats. */
typedef struct {
    uint64_t n;     /* The innermost count, or 0. */
    uint64_t times; /* The product of all the `times` around it. */
} repeats;

static bool kind_named(const af_own_step *own, const char *keyword, step_kind *kind)
{
    af_field *member = af_field_by_key(&af_event__descriptor, keyword);
    *kind = (step_kind){0};
    if (member)
        kind->form = af_step_form_of(member);
    if (af_same_keyword(keyword, note.keyword))
        kind->own = &note;
    if (af_same_keyword(keyword, block.keyword))
        kind->own = &block;
    for (; own && own->keyword; own++)
        if (af_same_keyword(keyword, own->keyword))
            kind->own = own;
    return member || kind->own;
}

static void keys_of(const step_kind *kind, af_keys *keys)
{
    af_keys_clear(keys);
    if (!kind->own)
        af_step_form_keys(&kind->form, keys);
    else
        af_keys_add(keys, kind->own->keyword);
    if (kind->own && kind->own->option)
        af_keys_add(keys, kind->own->option);
    af_keys_add(keys, "times");
    af_keys_add(keys, "every");
}

static bool takes_key(const step_kind *kind, const char *key)
{
    af_keys keys;
    keys_of(kind, &keys);
    for (size_t i = 0; i < keys.count; i++)
        if (af_same_keyword(keys.names[i], key))
            return true;
    return false;
}

/* Blames the key that is nearest to a keyword, or else the first. */
static bool unknown_step(const af_own_step *own, const af_node *step, af_mistake *mistake)
{
    af_keys keywords;
    af_keys_clear(&keywords);
    af_keys_add_fields(&keywords, &af_event__descriptor, NULL, NULL);
    af_keys_add(&keywords, note.keyword);
    af_keys_add(&keywords, block.keyword);
    for (; own && own->keyword; own++)
        af_keys_add(&keywords, own->keyword);

    const af_node *word = step->kind == AF_NODE_MAP ? step->keys[0] : step;
    size_t nearest = SIZE_MAX;
    for (size_t i = 0; i < AF_LESSER(step->count, AF_KEYS_MAX); i++) {
        af_speller speller = {.word = step->keys[i]->text};
        for (size_t k = 0; k < keywords.count; k++)
            af_speller_offer(&speller, keywords.names[k]);
        if (*speller.hint && speller.distance < nearest) {
            nearest = speller.distance;
            word = step->keys[i];
        }
    }
    af_mistake_set(mistake, word->place, "unknown step \"%.100s\"", word->text);
    af_mistake_suggest(mistake, word->text, keywords.names);
    return false;
}

/* Where several keys are keywords, as in {mood: ..., spawn: wolf}, the step is the one that takes
 * the others as its fields. */
static const af_node *find_keyword(const af_own_step *own, const af_node *step, bool among_absent,
                                   step_kind *kind)
{
    const af_node *keyword = NULL;
    for (size_t i = 0; i < step->count; i++) {
        step_kind other;
        const af_node *key = step->keys[i];
        if (af_node_is_absent(step->items[i]) == among_absent &&
            kind_named(own, key->text, &other) && (!keyword || takes_key(&other, keyword->text))) {
            keyword = key;
            *kind = other;
        }
    }
    return keyword;
}

static bool find_kind(const af_own_step *own, const af_node *step, step_kind *kind,
                      af_mistake *mistake)
{
    const af_node *keyword = find_keyword(own, step, false, kind), *clash = NULL;
    /* Lua writes {set = {}} as {"set": null}, which is still a step. */
    if (!keyword && (keyword = find_keyword(own, step, true, kind)) && kind->own &&
        kind->own != &note && kind->own != &block)
        return af_mistaken(mistake, keyword->place, "%s needs a value", keyword->text);
    if (!keyword)
        return unknown_step(own, step, mistake);
    if (!kind->own)
        kind->form = af_step_form_for(kind->form.member, step);
    for (size_t i = 0; i < step->count && !clash; i++)
        if (step->keys[i] != keyword && !af_node_is_absent(step->items[i]) &&
            kind_named(own, step->keys[i]->text, &(step_kind){0}) &&
            !takes_key(kind, step->keys[i]->text))
            clash = step->keys[i];
    if (clash)
        return af_mistaken(mistake, clash->place,
                           "\"%s\" and \"%s\" are two steps; give each a list item of its own",
                           keyword->text, clash->text);
    af_keys keys;
    keys_of(kind, &keys);
    return af_node_check_keys(step, keys.names, mistake);
}

static bool classify(const af_own_step *own, const af_node *step, step_kind *kind,
                     af_mistake *mistake)
{
    if (step->kind == AF_NODE_MAP && step->count)
        return find_kind(own, step, kind, mistake);
    if (step->kind != AF_NODE_SCALAR || af_node_is_null(step))
        return af_mistaken(mistake, step->place, "expected a step, such as {wait: 10s}");
    if (!kind_named(own, step->text, kind))
        return unknown_step(own, step, mistake);
    return (kind->own && kind->own->bare) ||
           af_mistaken(mistake, step->place, "%s needs a value: {%s: ...}", step->text, step->text);
}

typedef struct {
    af_arena *arena;
    uint64_t n;
} counter;

/* Puts the count in place of each {n}. */
static void fill_in(void *context, af_node *scalar)
{
    const counter *count = context;
    const char *text = scalar->text;
    af_buffer filled = {0};
    for (const char *mark; (mark = strstr(text, "{n}")); text = mark + strlen("{n}"))
        af_buffer_printf(&filled, "%.*s%" PRIu64, (int)(mark - text), text, count->n);
    if (filled.size) {
        scalar->text = af_arena_printf(count->arena, "%s%s", (char *)filled.bytes, text);
        scalar->places = NULL;
    }
    af_buffer_free(&filled);
}

static bool visit(const af_walk *walk, const step_kind *kind, const af_node *node, uint64_t n,
                  af_mistake *mistake)
{
    if (n)
        node = af_node_rewrite(walk->arena, node, fill_in, &(counter){walk->arena, n});
    af_step step = {.node = node, .own = kind->own};
    if (!kind->own) {
        step.event = af_read_message(walk->arena, &af_event__descriptor,
                                     af_step_unfold(walk->arena, &kind->form, step.node), mistake);
        if (!step.event)
            return false;
    }
    return !walk->visit || walk->visit(walk->context, &step, mistake);
}

static bool visit_wait(const af_walk *walk, const af_node *every, af_mistake *mistake)
{
    af_node *wait = af_node_map(walk->arena);
    wait->place = every->place;
    af_node_put(walk->arena, wait, "wait", (af_node *)every);
    step_kind kind;
    kind_named(NULL, "wait", &kind);
    return visit(walk, &kind, wait, 0, mistake);
}

static bool read_repeat(const af_node *times, const af_node *every, repeats *around,
                        uint64_t *count, af_mistake *mistake)
{
    af_error error;
    if (every && !af_duration_parse("every", every->text, &(uint64_t){0}, &error))
        return af_mistaken(mistake, every->place, "%s", error.text);
    if (!times)
        return true;
    if (!af_whole_parse("times", times->text, AF_REPEATS_MAX, count, &error))
        return af_mistaken(mistake, times->place, "%s", error.text);
    around->times *= AF_GREATER(*count, 1);
    return around->times <= AF_REPEATS_MAX ||
           af_mistaken(mistake, times->place,
                       "with the blocks around it, this repeats %" PRIu64 " times; the limit is %u",
                       around->times, AF_REPEATS_MAX);
}

static bool walk_list(const af_walk *walk, const af_node *steps, repeats around,
                      af_mistake *mistake);

static bool take_turn(const af_walk *walk, const af_node *step, af_mistake *mistake)
{
    return !walk->turns_left || (*walk->turns_left)-- ||
           af_mistaken(mistake, step->place, "this repeats too much for one request; split it");
}

static bool walk_step(const af_walk *walk, const af_node *step, repeats around, af_mistake *mistake)
{
    const af_node *times = af_node_get(step, "times"), *every = af_node_get(step, "every");
    step_kind kind;
    uint64_t count = 1;
    if (!take_turn(walk, step, mistake) || !classify(walk->own, step, &kind, mistake) ||
        !read_repeat(times, every, &around, &count, mistake))
        return false;
    for (uint64_t n = 1; n <= (walk->once ? 1 : count); n++) {
        if (n > 1 && !take_turn(walk, step, mistake))
            return false;
        around.n = times ? n : around.n;
        bool done = kind.own == &block
                        ? walk_list(walk, af_node_get(step, block.keyword), around, mistake)
                        : kind.own == &note || visit(walk, &kind, step, around.n, mistake);
        if (!done || (every && !visit_wait(walk, every, mistake)))
            return false;
    }
    return true;
}

static bool walk_list(const af_walk *walk, const af_node *steps, repeats around,
                      af_mistake *mistake)
{
    for (size_t i = 0; steps && i < af_node_length(steps); i++) {
        const af_node *step = af_node_item(steps, i);
        if (!(af_node_is_absent(step) ? take_turn(walk, step, mistake)
                                      : walk_step(walk, step, around, mistake)))
            return false;
    }
    return true;
}

bool af_step_is_block(const af_node *step)
{
    step_kind kind = {0};
    return af_node_get(step, block.keyword) &&
           (!find_kind(NULL, step, &kind, &(af_mistake){0}) || kind.own == &block);
}

bool af_walk_steps(const af_walk *walk, const af_node *steps, af_mistake *mistake)
{
    return walk_list(walk, steps, (repeats){.times = 1}, mistake);
}

void af_blame_step(const af_node *step, const af_error *error, af_mistake *mistake)
{
    step_kind kind = {0};
    if (!classify(NULL, step, &kind, mistake) || !kind.form.member) {
        af_mistake_set(mistake, step->place, "%s", error->text);
        return;
    }
    af_arena arena = {0};
    af_error within = *error;
    af_error_prepend(&within, "%s", kind.form.member->name);
    af_blame_message(&af_event__descriptor, af_step_unfold(&arena, &kind.form, step), &within,
                     mistake);
    af_arena_free(&arena);
}
