#include "clients/cli/files/player.h"

#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/files/stage.h"

enum { LOOK_THINNING = 256 };

typedef struct {
    af_stage stage;
    af_arena *arena; /* Lasts as long as the verdict. */
    af_verdict *verdict;
    AfQuery query; /* Holds the variables. */
    uint64_t events, next_look;
} player;

/* The answer to the expression that starts at `offset` in the node; NULL if it has no value. */
static const AfAnswer *evaluate(player *playing, const af_node *node, size_t offset, bool explain,
                                af_mistake *mistake)
{
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_EXPRESSION;
    question.expression = (char *)node->text + offset;
    AfQuery query = playing->query;
    query.explain = explain;
    AF_APPEND(&playing->stage.arena, &query, questions) = &question;
    const AfReply *reply =
        af_stage_call(&playing->stage, AF_REQUEST_OF(QUERY, query, &query), node->place, mistake);
    const AfAnswer *answer = reply ? reply->answers->answers[0] : NULL;
    if (!answer || answer->kind_case != AF_ANSWER__KIND_ERROR)
        return answer;
    offset += answer->error->position ? answer->error->position - 1 : 0;
    af_mistake_set(mistake, af_node_place_at(node, offset), "%s", answer->error->message);
    return NULL;
}

/* NULL once there are too many. */
static AfQuery__VariablesEntry *variable(player *playing, const char *name, size_t length)
{
    AfQuery *query = &playing->query;
    for (size_t i = 0; i < query->n_variables; i++) {
        const char *key = query->variables[i]->key;
        if (strncmp(key, name, length) == 0 && !key[length])
            return query->variables[i];
    }
    if (query->n_variables == AF_VARIABLES_MAX)
        return NULL;
    AfQuery__VariablesEntry *entry = AF_NEW(playing->arena, query__variables_entry);
    entry->key = af_arena_printf(playing->arena, "%.*s", (int)length, name);
    return AF_APPEND(playing->arena, query, variables) = entry;
}

static bool play_let(player *playing, const af_node *bindings, af_mistake *mistake)
{
    for (size_t i = 0; i < af_node_length(bindings); i++) {
        const af_node *node = af_node_item(bindings, i);
        af_binding binding;
        if (!af_binding_read(node, &binding, mistake))
            return false;
        const AfAnswer *answer = evaluate(playing, node, binding.expression_offset, false, mistake);
        if (!answer)
            return false;
        AfQuery__VariablesEntry *entry = variable(playing, node->text, binding.name_length);
        if (!entry)
            return af_mistaken(mistake, node->place, "too many names; the limit is %u in a story",
                               AF_VARIABLES_MAX);
        entry->value = af_arena_clone(playing->arena, &answer->value->base);
    }
    return true;
}

static void judge(player *playing, const af_node *expectation)
{
    af_fault fault = {.path = playing->verdict->path};
    const AfAnswer *answer = evaluate(playing, expectation, 0, true, &fault.mistake);
    if (answer && answer->value->kind_case != AF_VALUE__KIND_TRUTH)
        af_mistake_set(&fault.mistake, expectation->place,
                       "%.400s is %s, not true or false; compare it with something",
                       expectation->text, af_cli_value(&playing->stage.arena, answer->value));
    else if (answer && answer->value->truth)
        return;
    else if (answer)
        af_mistake_set(&fault.mistake, expectation->place, "expected %s", expectation->text);

    af_verdict_add(playing->arena, playing->verdict, &fault);
    af_failure *failure = &playing->verdict->failures[playing->verdict->n_failures - 1];
    failure->unmet = answer && answer->value->kind_case == AF_VALUE__KIND_TRUTH;
    for (size_t i = 0; answer && i < answer->n_terms; i++)
        AF_APPEND(playing->arena, failure, terms) =
            af_arena_clone(playing->arena, &answer->terms[i]->base);
}

static bool play_expect(player *playing, const af_node *expectations)
{
    for (size_t i = 0; i < af_node_length(expectations); i++)
        judge(playing, af_node_item(expectations, i));
    return !playing->verdict->n_failures;
}

/* Sends the event of a `refused` or a `noticed` step by itself. */
static const AfPublished *try_event(player *playing, const af_step *step, af_step *tried,
                                    af_mistake *mistake)
{
    if (!af_trial_read(&playing->stage.arena, step, tried, mistake))
        return NULL;
    AfPublish publish = AF_PUBLISH__INIT;
    AF_APPEND(&playing->stage.arena, &publish, events) =
        af_stage_adapt(&playing->stage, tried->event);
    const AfReply *reply = af_stage_call(&playing->stage, AF_REQUEST_OF(PUBLISH, publish, &publish),
                                         tried->node->place, mistake);
    return reply ? reply->published : NULL;
}

static bool play_refused(player *playing, const af_step *step, af_mistake *mistake)
{
    af_step tried;
    const AfPublished *result = try_event(playing, step, &tried, mistake);
    if (!result)
        return false;
    if (!result->n_refusals)
        return af_mistaken(mistake, tried.node->place, "expected a refusal, but this was applied");
    const char *reason = result->refusals[0]->error->message;
    const af_node *because = af_node_get(step->node, step->own->option);
    return !because || strstr(reason, because->text) ||
           af_mistaken(mistake, because->place, "expected a refusal with \"%.100s\", but got: %s",
                       because->text, reason);
}

static bool play_noticed(player *playing, const af_step *step, af_mistake *mistake)
{
    af_step tried;
    const AfPublished *result = try_event(playing, step, &tried, mistake);
    if (!result)
        return false;
    if (result->n_refusals)
        return af_mistaken(mistake, tried.node->place,
                           "expected a notice, but this was refused: %s",
                           result->refusals[0]->error->message);
    if (!result->n_notices)
        return af_mistaken(mistake, tried.node->place, "expected a notice, but there was none");
    if (playing->stage.coverage)
        af_coverage_apply(playing->stage.coverage, tried.event);
    const af_node *because = af_node_get(step->node, step->own->option);
    for (size_t i = 0; i < result->n_notices; i++)
        if (!because || strstr(result->notices[i]->message, because->text))
            return true;
    return af_mistaken(mistake, because->place, "expected a notice with \"%.100s\", but got: %s",
                       because->text, result->notices[0]->message);
}

static bool play_own_step(player *playing, const af_step *step, af_mistake *mistake)
{
    af_story_step kind = step->own - af_story_steps;
    switch (kind) {
    case AF_STEP_LET:
        return play_let(playing, af_story_step_value(step), mistake);
    case AF_STEP_EXPECT:
        return play_expect(playing, af_story_step_value(step));
    case AF_STEP_REFUSED:
        return play_refused(playing, step, mistake);
    case AF_STEP_NOTICED:
        return play_noticed(playing, step, mistake);
    case AF_STEP_IN:
        return af_stage_enter(&playing->stage, step, mistake);
    case AF_STEP_CRASH:
    case AF_STEP_RESTART:
        break;
    }
    return af_venue_restart(playing->stage.venue, kind == AF_STEP_CRASH) ||
           af_mistaken(mistake, step->node->place, "the worlds did not come back as they should");
}

/* Notes for the coverage what everyone feels now. A world that has expired shows nothing. */
static void look(player *playing)
{
    af_stage *stage = &playing->stage;
    const AfListing *all =
        stage->coverage ? af_stage_list(stage, (af_place){0}, &(af_mistake){0}) : NULL;
    if (all)
        af_coverage_observe(stage->coverage, all);
}

/* Each look costs a listing, so they thin out in a long story. */
static bool play_event(player *playing, const af_step *step, af_mistake *mistake)
{
    if (!af_stage_add(&playing->stage, step, mistake))
        return false;
    if (!playing->stage.coverage || ++playing->events < playing->next_look)
        return true;
    playing->next_look = playing->events + playing->events / LOOK_THINNING;
    if (!af_stage_flush(&playing->stage, mistake))
        return false;
    look(playing);
    return true;
}

static bool play_step(void *context, const af_step *step, af_mistake *mistake)
{
    player *playing = context;
    if (step->event)
        return play_event(playing, step, mistake);
    return af_stage_send(&playing->stage, mistake) && play_own_step(playing, step, mistake) &&
           af_stage_flush(&playing->stage, mistake);
}

bool af_story_play(const af_story *story, af_venue *venue, af_coverage *coverage, af_arena *arena,
                   af_verdict *verdict)
{
    player playing = {{venue, .coverage = coverage}, arena, verdict, .query = AF_QUERY__INIT};
    af_walk walk = {&playing.stage.arena, play_step, &playing, .own = af_story_steps};
    af_fault fault = {.path = story->path};
    bool played = af_stage_open(&playing.stage, story, &fault) &&
                  af_walk_steps(&walk, story->steps, &fault.mistake) &&
                  af_stage_flush(&playing.stage, &fault.mistake);
    if (played)
        look(&playing);
    if (!played && !verdict->n_failures)
        af_verdict_add(arena, verdict, &fault);
    return af_stage_close(&playing.stage);
}
