#include "tests/core/fixture.h"

#include <string.h>

#include "core/base/noise.h"
#include "proto/forms/read.h"
#include "proto/forms/steps.h"
#include "proto/forms/yaml.h"
#include "proto/wire/reflect.h"

af_world *world;
int64_t wall_ms;
af_arena arena;

static uint64_t dice_seed, rolls;

void seed_dice(uint64_t seed)
{
    dice_seed = seed;
    rolls = 0;
}

uint32_t roll(uint32_t sides)
{
    return (uint32_t)(af_noise(dice_seed, "", 0, rolls++) * sides);
}

af_world *new_world(void)
{
    static uint8_t key[AF_HASH_KEY_BYTES];
    key[0]++;
    return af_world_create("test", key);
}

int set_up(void **state)
{
    (void)state;
    world = new_world();
    wall_ms = START_WALL_MS;
    seed_dice(1);
    return 0;
}

int tear_down(void **state)
{
    (void)state;
    af_world_destroy(world);
    af_arena_free(&arena);
    return 0;
}

AfRequest *request_of(AfRequest__KindCase kind)
{
    AfRequest *request = AF_NEW(&arena, request);
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&af_request__descriptor, kind);
    *(void **)af_field_add(&arena, &request->base, field) =
        af_arena_message(&arena, field->descriptor);
    return request;
}

static const af_node *parsed(const char *text)
{
    af_mistake mistake;
    const af_node *documents = af_yaml_read(&arena, text, strlen(text), &mistake);
    if (!documents)
        fail_msg("%s in %s", mistake.text, text);
    return documents ? documents->items[0] : NULL;
}

AfRequest *applying(const char *definition)
{
    af_mistake mistake;
    AfRequest *request = request_of(AF_REQUEST__KIND_APPLY);
    request->apply->allow_drop = true;
    request->apply->definition =
        af_read_message(&arena, &af_definition__descriptor, parsed(definition), &mistake);
    if (!request->apply->definition)
        fail_msg("%s in %s", mistake.text, definition);
    return request;
}

static bool add_event(void *publish, const af_step *step, af_mistake *mistake)
{
    (void)mistake;
    AF_APPEND(&arena, (AfPublish *)publish, events) = step->event;
    return true;
}

AfRequest *publishing(const char *steps)
{
    af_mistake mistake;
    AfRequest *request = request_of(AF_REQUEST__KIND_PUBLISH);
    af_walk walk = {.arena = &arena, .visit = add_event, .context = request->publish};
    if (!af_walk_steps(&walk, parsed(steps), &mistake))
        fail_msg("%s in %s", mistake.text, steps);
    return request;
}

AfRequest *asking(const char *expression)
{
    AfRequest *request = request_of(AF_REQUEST__KIND_QUERY);
    AfQuestion *question = AF_NEW(&arena, question);
    question->kind_case = AF_QUESTION__KIND_EXPRESSION;
    question->expression = (char *)expression;
    AF_APPEND(&arena, request->query, questions) = question;
    return request;
}

AfRequest *transferring(af_world *source, AfTransfer__StageCase stage)
{
    af_departure first = {0};
    for (af_departure next = {0}; af_world_next_departure(source, &next);)
        first = first.number && first.number < next.number ? first : next;
    if (!first.number)
        return NULL;
    AfRequest *request = request_of(AF_REQUEST__KIND_TRANSFER);
    request->transfer->stage_case = stage;
    request->transfer->from_world = af_arena_text(&arena, first.to_world);
    if (stage == AF_TRANSFER__STAGE_ARRIVE)
        request->transfer->arrive = (ProtobufCBinaryData){
            first.parcel.size, af_arena_copy(&arena, first.parcel.bytes, first.parcel.size)};
    else
        request->transfer->release = first.number;
    return request;
}

af_job job_for(af_world *target, const char *client, const AfRequest *request)
{
    return (af_job){.world = target,
                    .request = af_arena_clone(&arena, &request->base),
                    .client = client,
                    .wall_ms = wall_ms,
                    .arena = &arena};
}

AfReply run(af_world *target, const char *client, const AfRequest *request)
{
    af_job job = job_for(target, client, request);
    assert_true(af_job_run(&job, AF_UNLIMITED));
    return job.reply;
}

const char *digest_of(af_world *target)
{
    return run(target, "", request_of(AF_REQUEST__KIND_DIGEST)).digest;
}

void apply(const char *definition)
{
    AfReply reply = run(world, "", applying(definition));
    if (reply.kind_case == AF_REPLY__KIND_ERROR)
        fail_msg("%s", reply.error->message);
}

void play(const char *steps)
{
    const AfPublished *result = run(world, "", publishing(steps)).published;
    if (result->n_refusals)
        fail_msg("%s", result->refusals[0]->error->message);
}

double number(const char *expression)
{
    const AfAnswer *answer = run(world, "", asking(expression)).answers->answers[0];
    if (answer->kind_case == AF_ANSWER__KIND_ERROR)
        fail_msg("%s: %s", expression, answer->error->message);
    const AfValue *value = answer->value;
    return value->kind_case == AF_VALUE__KIND_TRUTH ? value->truth : value->number;
}

bool exists(const char *character)
{
    const AfAnswers *answers = run(world, "", asking(TEXT("joy(%s)", character))).answers;
    return answers->answers[0]->kind_case == AF_ANSWER__KIND_VALUE;
}
