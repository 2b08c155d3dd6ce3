/* The tool try_scene, which plays steps in a fork and then drops it. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "clients/cli/mcp/tool.h"
#include "proto/forms/json.h"
#include "proto/forms/steps.h"

/* A fork that this process could not drop is dropped by the daemon, after that long unused. */
enum { FORK_IDLE_MS = 60000, TURNS_MAX = 2000, DESCRIPTION_BYTES_MAX = 1000 };

typedef struct {
    af_client *client;
    af_arena *arena;
    char *fork;
    AfPublish batch;
    AfQuery query;
} scene;

static bool add_event(void *context, const af_step *step, af_mistake *mistake)
{
    scene *s = context;
    AfEvent__KindCase kind = step->event->kind_case;
    /* These could reach other worlds, or make the fork outlast the call. */
    if (kind == AF_EVENT__KIND_MOVE || kind == AF_EVENT__KIND_COPY ||
        kind == AF_EVENT__KIND_ERASE || kind == AF_EVENT__KIND_APPLY ||
        kind == AF_EVENT__KIND_CLOCK)
        return af_mistaken(mistake, step->node->place,
                           "a scene takes no move, copy, erase, apply or clock");
    AF_APPEND(s->arena, &s->batch, events) = step->event;
    return true;
}

static bool read_steps(scene *s, json_t *steps)
{
    uint64_t turns_left = TURNS_MAX;
    af_walk walk = {.arena = s->arena, .visit = add_event, .context = s, .turns_left = &turns_left};
    af_mistake mistake;
    for (size_t i = 0; i < json_array_size(steps); i++)
        if (!af_walk_steps(&walk, af_json_node(s->arena, json_array_get(steps, i)), &mistake))
            return !af_cli_fail("step %zu: %s", i + 1, mistake.text);
    return true;
}

static void read_questions(scene *s, const json_t *arguments)
{
    const json_t *expressions = json_object_get(arguments, "evaluate");
    for (size_t i = 0; i < json_array_size(expressions); i++) {
        AfQuestion *question = AF_APPEND(s->arena, &s->query, questions) =
            AF_NEW(s->arena, question);
        question->kind_case = AF_QUESTION__KIND_EXPRESSION;
        question->expression = (char *)json_string_value(json_array_get(expressions, i));
    }
    AfQuestion *question = AF_APPEND(s->arena, &s->query, questions) = AF_NEW(s->arena, question);
    question->kind_case = AF_QUESTION__KIND_DESCRIBE;
    question->describe = AF_NEW(s->arena, describe);
    question->describe->who = (char *)json_string_value(json_object_get(arguments, "who"));
    question->describe->max_bytes = DESCRIPTION_BYTES_MAX;
    question->toward = (char *)json_string_value(json_object_get(arguments, "of"));
}

/* NULL after reporting a failure. */
static const AfReply *call_fork(const scene *s, AfRequest request)
{
    request.world = s->fork;
    return af_cli_request(s->client, &request, s->arena);
}

static const char *text_of(const AfAnswer *answer, af_arena *arena)
{
    return answer->kind_case == AF_ANSWER__KIND_VALUE         ? af_cli_value(arena, answer->value)
           : answer->kind_case == AF_ANSWER__KIND_DESCRIPTION ? answer->description->text
                                                              : answer->error->message;
}

static void print_answers(const scene *s, const char *title, const AfAnswers *answers)
{
    size_t last = answers->n_answers - 1;
    af_cli_line(stdout, "%s: %s", title, text_of(answers->answers[last], s->arena));
    for (size_t i = 0; i < last; i++)
        af_cli_line(stdout, "  %s: %s", s->query.questions[i]->expression,
                    text_of(answers->answers[i], s->arena));
}

static int play(scene *s)
{
    s->batch.then = &s->query;
    const AfReply *before = call_fork(s, AF_REQUEST_OF(QUERY, query, &s->query)),
                  *after = before ? call_fork(s, AF_REQUEST_OF(PUBLISH, publish, &s->batch)) : NULL;
    if (!after)
        return AF_EXIT_FAILED;
    const AfPublished *played = after->published;
    if (played->n_refusals)
        return af_cli_fail("event %u was refused: %s", played->refusals[0]->event + 1,
                           played->refusals[0]->error->message);
    /* Before the scene, a name may be unknown that it then spawns. */
    for (size_t i = 0; i < played->answers->n_answers; i++)
        if (played->answers->answers[i]->kind_case == AF_ANSWER__KIND_ERROR)
            return af_cli_fail("%s", played->answers->answers[i]->error->message);
    print_answers(s, "Before", before->answers);
    print_answers(s, "After", played->answers);
    for (size_t i = 0; i < played->n_notices; i++)
        af_cli_line(stdout, "Notice: %s", played->notices[i]->message);
    return AF_EXIT_DONE;
}

static int try_scene(af_tool_call *call, af_client *client)
{
    scene s = {client, &call->arena, .batch = AF_PUBLISH__INIT, .query = AF_QUERY__INIT};
    AfApply fork = AF_APPLY__INIT;
    if (!read_steps(&s, json_object_get(call->arguments, "steps")) ||
        !(fork.from = (char *)af_tool_world(&call->cli, client, s.arena)))
        return AF_EXIT_FAILED;
    unsigned random;
    if (getentropy(&random, sizeof random))
        return af_cli_fail("cannot draw a name for the fork: %s", strerror(errno));
    read_questions(&s, call->arguments);
    fork.with_state = true;
    fork.definition = AF_NEW(s.arena, definition);
    fork.definition->has_expires_case = AF_DEFINITION__HAS_EXPIRES_EXPIRES_MS;
    fork.definition->expires_ms = FORK_IDLE_MS;
    s.fork = af_arena_printf(s.arena, "%s-try-%08x", fork.from, random);
    if (!call_fork(&s, AF_REQUEST_OF(APPLY, apply, &fork)))
        return AF_EXIT_FAILED;
    int status = play(&s);
    call_fork(&s, AF_REQUEST_OF(DROP_WORLD, drop_world, AF_NEW(s.arena, drop_world)));
    return status;
}

const af_tool af_tool_try_scene = {
    .name = "try_scene",
    .description = "Plays steps in a copy of the world, and shows how a character feels before and "
                   "after. The world itself does not change.",
    .role = AF_ROLE_GAME,
    .parameters = {{"steps",
                    "In order. Examples: {\"act\": \"steal\", \"by\": \"p1\", \"to\": \"ann\", "
                    "\"seen_by\": [\"bob\"]}, {\"wait\": \"2d\"}, {\"talk\": \"ann\", \"to\": "
                    "\"bob\"}. Add \"times\": 5 to repeat one.",
                    AF_TAKES_OBJECTS, .is_required = true},
                   {"who", "The character to describe.", .is_required = true},
                   {"of", .description = "A player or other name, for its feelings about them."},
                   {"evaluate", "Expressions to show too, such as opinion(ann, p1).",
                    .kind = AF_TAKES_TEXTS}},
    .run = try_scene,
};
