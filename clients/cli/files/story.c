#include "clients/cli/files/story.h"

#include <string.h>

#include "proto/wire/words.h"

const af_own_step af_story_steps[] = {
    [AF_STEP_LET] = {.keyword = "let"},
    [AF_STEP_EXPECT] = {.keyword = "expect"},
    [AF_STEP_REFUSED] = {"refused", .option = "because"},
    [AF_STEP_NOTICED] = {"noticed", .option = "because"},
    [AF_STEP_IN] = {.keyword = "in"},
    [AF_STEP_CRASH] = {"crash", .bare = true},
    [AF_STEP_RESTART] = {"restart", .bare = true},
    {0},
};

const af_node *af_story_step_value(const af_step *step)
{
    return af_node_get(step->node, step->own->keyword);
}

static bool is_text(const af_node *node)
{
    return node->kind == AF_NODE_SCALAR && !af_node_is_null(node);
}

/* An expression would take the word for its own value, and never for the variable. */
static bool check_unreserved(const af_node *node, size_t length, af_mistake *mistake)
{
    char *name = af_alloc(length + 1);
    memcpy(name, node->text, length);
    bool sound = !af_same_keyword(name, "true") && !af_same_keyword(name, "false") &&
                 !af_amount_parse(name, &(double){0});
    if (!sound)
        af_mistake_set(mistake, node->place,
                       "\"%s\" already has a value in expressions; choose another name", name);
    free(name);
    return sound;
}

bool af_binding_read(const af_node *node, af_binding *binding, af_mistake *mistake)
{
    const char *text = node->text;
    size_t length = af_identifier_length(text);
    size_t sign = length + strspn(text + length, " ");
    *binding = (af_binding){length, sign + 1};
    if (!length || text[sign] != '=' || text[sign + 1] == '=')
        return af_mistaken(mistake, node->place,
                           "expected NAME = EXPRESSION, such as `let: before = joy(ann)`");
    return check_unreserved(node, length, mistake);
}

const af_story_world *af_story_find_world(const af_story *story, const char *name)
{
    for (size_t i = 0; i < story->n_worlds; i++)
        if (strcmp(story->worlds[i].name, name) == 0)
            return &story->worlds[i];
    bool is_first = *name && strcmp(story->worlds->written.definition->world, name) == 0;
    return is_first ? story->worlds : NULL;
}

const af_story_world *af_in_read(const af_story *story, const af_step *in, af_mistake *mistake)
{
    const af_node *name = af_story_step_value(in);
    const af_story_world *world = af_story_find_world(story, name->text);
    if (world)
        return world;
    const char *names[AF_STORY_WORLDS_MAX + 2] = {0};
    for (size_t i = 0; i < story->n_worlds; i++)
        names[i] = story->worlds[i].name;
    af_mistake_set(mistake, name->place, "\"%.100s\" is none of this story's `worlds`", name->text);
    af_mistake_suggest(mistake, name->text, names);
    return NULL;
}

static bool keep_step(void *kept, const af_step *step, af_mistake *mistake)
{
    (void)mistake;
    *(af_step *)kept = *step;
    return true;
}

bool af_step_is_trial(const af_step *step)
{
    return step->own == &af_story_steps[AF_STEP_REFUSED] ||
           step->own == &af_story_steps[AF_STEP_NOTICED];
}

bool af_trial_read(af_arena *arena, const af_step *trial, af_step *tried, af_mistake *mistake)
{
    const af_node *step = af_story_step_value(trial);
    const af_node *because = af_node_get(trial->node, trial->own->option);
    if (because && !is_text(because))
        return af_mistaken(mistake, because->place, "expected some of the %s's words",
                           trial->own == &af_story_steps[AF_STEP_REFUSED] ? "refusal" : "notice");
    *tried = (af_step){0};
    bool single = step->kind != AF_NODE_LIST && !af_step_is_block(step) &&
                  !af_node_get(step, "times") && !af_node_get(step, "every");
    af_walk walk = {arena, keep_step, tried, af_story_steps, .once = true};
    if (single && !af_walk_steps(&walk, step, mistake))
        return false;
    return tried->event ||
           af_mistaken(mistake, step->place, "%s takes one step that goes to the daemon",
                       trial->own->keyword);
}

static bool check_expressions(const af_node *list, bool named, af_mistake *mistake)
{
    if (!af_node_length(list))
        return af_mistaken(mistake, list->place, "this list is empty; give an expression");
    for (size_t i = 0; i < af_node_length(list); i++) {
        const af_node *item = af_node_item(list, i);
        if (named && !af_binding_read(item, &(af_binding){0}, mistake))
            return false;
        if (!is_text(item))
            return af_mistaken(mistake, item->place,
                               "expected an expression; put it in quotes if it holds a colon");
    }
    return true;
}

typedef struct {
    const af_story *story;
    af_arena arena;
} checker;

static bool check_own_step(checker *check, const af_step *step, af_mistake *mistake)
{
    const af_node *value = af_story_step_value(step);
    af_story_step kind = step->own - af_story_steps;
    if (af_step_is_trial(step))
        return af_trial_read(&check->arena, step, &(af_step){0}, mistake);
    if (kind == AF_STEP_IN)
        return af_in_read(check->story, step, mistake);
    if (kind == AF_STEP_LET || kind == AF_STEP_EXPECT)
        return check_expressions(value, kind == AF_STEP_LET, mistake);
    return !value || af_node_is_null(value) ||
           af_mistaken(mistake, value->place, "%s takes no value", step->own->keyword);
}

static bool check_step(void *context, const af_step *step, af_mistake *mistake)
{
    checker *check = context;
    bool sound = step->event || check_own_step(check, step, mistake);
    af_arena_reset(&check->arena);
    return sound;
}

static bool check_steps(const af_story *story, af_mistake *mistake)
{
    checker check = {.story = story};
    af_walk walk = {&check.arena, check_step, &check, af_story_steps, .once = true};
    bool sound = af_walk_steps(&walk, story->steps, mistake);
    af_arena_free(&check.arena);
    return sound;
}

static bool read_world_file(af_arena *arena, const af_story *story, const af_node *name,
                            af_written_world *world, af_fault *fault)
{
    const char *path = af_source_beside(arena, story->path, name->text);
    const af_node *documents = af_source_read(arena, path, fault);
    if (documents)
        return af_world_from_file(arena, path, documents, world, fault);
    af_fault_refer(fault, story->path, name, "world file");
    return false;
}

static bool add_world(af_arena *arena, af_story *story, const char *name, const af_node *node,
                      af_fault *fault)
{
    af_written_world world;
    if (is_text(node) ? !read_world_file(arena, story, node, &world, fault)
                      : !af_world_from_node(arena, story->path, node, &world, fault))
        return false;
    fault->path = story->path;
    world.definition->clock = AF_CLOCK_MANUAL;
    AF_APPEND(arena, story, worlds) = (af_story_world){af_arena_text(arena, name), world};
    return true;
}

static bool read_worlds(af_arena *arena, af_story *story, const af_node *document, af_fault *fault)
{
    const af_node *first = af_node_get(document, "world"), *more = af_node_get(document, "worlds");
    if (!add_world(arena, story, AF_MAIN_WORLD, first ? first : af_node_map(arena), fault))
        return false;
    AfDefinition *definition = story->worlds->written.definition;
    definition->has_saved_case = AF_DEFINITION__HAS_SAVED_SAVED;
    definition->saved = true;
    if (more && (more->kind != AF_NODE_MAP || more->count > AF_STORY_WORLDS_MAX))
        return af_mistaken(&fault->mistake, more->place,
                           "expected up to %u worlds by name, such as {crypt: crypt.yaml}",
                           AF_STORY_WORLDS_MAX);
    for (size_t i = 0; more && i < more->count; i++) {
        const af_node *name = more->keys[i];
        if (!*name->text || af_story_find_world(story, name->text))
            return af_mistaken(&fault->mistake, name->place,
                               "\"%.100s\" stands for the story's `world`; choose another name",
                               name->text);
        if (!add_world(arena, story, name->text, more->items[i], fault))
            return false;
    }
    return true;
}

const char *af_story_name(af_arena *arena, const char *path, const af_node *document)
{
    const af_node *name = af_node_get(document, "story");
    return name && is_text(name) ? name->text : af_source_stem(arena, path);
}

bool af_story_read(af_arena *arena, const char *path, const af_node *document, size_t variant,
                   af_story *story, af_fault *fault)
{
    static const char *const keys[] = {"story",   "world",      "worlds", "steps",
                                       "for_any", "known_miss", NULL};
    *story = (af_story){path, af_story_name(arena, path, document), document->place,
                        .known_miss = af_node_get(document, "known_miss")};
    fault->path = path;
    if (document->kind == AF_NODE_MAP && !af_node_check_keys(document, keys, &fault->mistake))
        return false;
    if (!af_node_get(document, "steps"))
        return af_mistaken(&fault->mistake, document->place,
                           "expected a story: its name under `story`, a `world` and its `steps`");
    const af_node *name = af_node_get(document, "story");
    if (name && !is_text(name))
        return af_mistaken(&fault->mistake, name->place, "expected the story's name");
    if (story->known_miss && !is_text(story->known_miss))
        return af_mistaken(&fault->mistake, story->known_miss->place,
                           "expected the reason why this story is known to miss");
    if (!af_variant_make(arena, document, variant, &story->variant, &fault->mistake))
        return false;
    story->steps = af_node_get(story->variant.document, "steps");
    return read_worlds(arena, story, story->variant.document, fault) &&
           check_steps(story, &fault->mistake);
}
