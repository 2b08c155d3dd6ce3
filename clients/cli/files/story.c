#include "clients/cli/files/story.h"

#include <ctype.h>
#include <string.h>

const af_own_step af_story_steps[] = {
    [AF_STEP_LET] = {.keyword = "let"},
    [AF_STEP_EXPECT] = {.keyword = "expect"},
    [AF_STEP_REFUSED] = {"refused", .option = "because"},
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

bool af_binding_read(const af_node *node, af_binding *binding, af_mistake *mistake)
{
    const char *text = node->text;
    size_t length = 0;
    while (isalnum((uint8_t)text[length]) || text[length] == '_' || !isascii(text[length]))
        length++;
    size_t sign = length + strspn(text + length, " ");
    *binding = (af_binding){length, sign + 1};
    return (length && !isdigit((uint8_t)*text) && text[sign] == '=' && text[sign + 1] != '=') ||
           af_mistaken(mistake, node->place,
                       "expected NAME = EXPRESSION, such as `let: before = joy(ann)`");
}

static bool keep_step(void *kept, const af_step *step, af_mistake *mistake)
{
    (void)mistake;
    *(af_step *)kept = *step;
    return true;
}

bool af_refused_read(af_arena *arena, const af_step *refused, af_step *tried, af_mistake *mistake)
{
    const af_node *step = af_story_step_value(refused);
    const af_node *because = af_node_get(refused->node, refused->own->option);
    if (because && !is_text(because))
        return af_mistaken(mistake, because->place, "expected some of the refusal's words");
    *tried = (af_step){0};
    bool single = step->kind != AF_NODE_LIST && !af_node_get(step, "steps") &&
                  !af_node_get(step, "times") && !af_node_get(step, "every");
    af_walk walk = {arena, keep_step, tried, af_story_steps, .once = true};
    if (single && !af_walk_steps(&walk, step, mistake))
        return false;
    return tried->event ||
           af_mistaken(mistake, step->place, "refused takes one step that goes to the daemon");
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

static bool check_own_step(af_arena *arena, const af_step *step, af_mistake *mistake)
{
    const af_node *value = af_story_step_value(step);
    af_story_step kind = step->own - af_story_steps;
    if (kind == AF_STEP_REFUSED)
        return af_refused_read(arena, step, &(af_step){0}, mistake);
    if (kind == AF_STEP_LET || kind == AF_STEP_EXPECT)
        return check_expressions(value, kind == AF_STEP_LET, mistake);
    return !value || af_node_is_null(value) ||
           af_mistaken(mistake, value->place, "%s takes no value", step->own->keyword);
}

static bool check_step(void *arena, const af_step *step, af_mistake *mistake)
{
    bool sound = step->event || check_own_step(arena, step, mistake);
    af_arena_reset(arena);
    return sound;
}

static bool check_steps(const af_node *steps, af_mistake *mistake)
{
    af_arena scratch = {0};
    af_walk walk = {&scratch, check_step, &scratch, af_story_steps, .once = true};
    bool sound = af_walk_steps(&walk, steps, mistake);
    af_arena_free(&scratch);
    return sound;
}

static bool read_world_file(af_arena *arena, af_story *story, const af_node *name, af_fault *fault)
{
    int folder_length = *name->text == '/' ? 0 : (int)(basename(story->path) - story->path);
    const char *path = af_arena_printf(arena, "%.*s%s", folder_length, story->path, name->text);
    const af_node *documents = af_source_read(arena, path, fault);
    if (documents)
        return af_world_from_file(arena, path, documents, &story->world, fault);
    if (!fault->mistake.place.line) {
        fault->path = story->path;
        af_mistake_set(&fault->mistake, name->place, "the world file %s %s", path,
                       fault->mistake.text);
    }
    return false;
}

static bool read_world(af_arena *arena, af_story *story, const af_node *world, af_fault *fault)
{
    if (world && is_text(world)
            ? !read_world_file(arena, story, world, fault)
            : !af_world_from_node(arena, story->path, world ? world : af_node_map(arena),
                                  &story->world, fault))
        return false;
    AfDefinition *definition = story->world.definition;
    definition->clock = AF_CLOCK_MANUAL;
    definition->has_saved_case = AF_DEFINITION__HAS_SAVED_SAVED;
    definition->saved = true;
    return true;
}

const char *af_story_name(af_arena *arena, const char *path, const af_node *document)
{
    const af_node *name = af_node_get(document, "story");
    return name && is_text(name) ? name->text : af_source_stem(arena, path);
}

bool af_story_read(af_arena *arena, const char *path, const af_node *document, af_story *story,
                   af_fault *fault)
{
    static const char *const keys[] = {"story", "world", "steps", NULL};
    *story = (af_story){path, af_story_name(arena, path, document), document->place,
                        .steps = af_node_get(document, "steps")};
    fault->path = path;
    if (document->kind == AF_NODE_MAP && !af_node_check_keys(document, keys, &fault->mistake))
        return false;
    if (!story->steps)
        return af_mistaken(&fault->mistake, document->place,
                           "expected a story: its name under `story`, a `world` and its `steps`");
    const af_node *name = af_node_get(document, "story");
    if (name && !is_text(name))
        return af_mistaken(&fault->mistake, name->place, "expected the story's name");
    return check_steps(story->steps, &fault->mistake) &&
           read_world(arena, story, af_node_get(document, "world"), fault);
}
