#include <assert.h>
#include <string.h>

#include "proto/wire/check.h"
#include "proto/wire/frame.h"
#include "proto/wire/limits.h"
#include "storage/base/journal.h"
#include "tests/fuzz/fuzz.h"

enum { BUDGET = 100000, ROOM_BYTES = 64 << 20, MS_PER_REQUEST = 700, PAGES_MAX = 4096 };

static size_t room_left(const void *context)
{
    (void)context;
    return ROOM_BYTES;
}

af_arena arena;
af_world *world;
af_buffer transcript, journal;

static const uint8_t key[AF_HASH_KEY_BYTES];
static int64_t wall_ms;
static bool is_abandoned; /* With a job that has paused. */

void begin(void)
{
    world = af_world_create("fuzz", key);
    wall_ms = 50 * AF_YEAR_MS;
    is_abandoned = false;
}

void end(void)
{
    af_world_destroy(world);
    af_buffer_free(&transcript);
    af_buffer_free(&journal);
    af_arena_free(&arena);
}

static void drain_streams(void)
{
    af_world_pump(world, wall_ms, BUDGET);
    for (af_stream *stream; (stream = af_stream_next_ready(world));) {
        stream->outbox.size = 0;
        (stream->ended ? af_stream_close : af_stream_resume)(world, stream);
    }
}

/* The daemon keeps transfers to itself, and lets nothing but an Apply make a world. */
static bool reaches_world(const AfRequest *request)
{
    return request->kind_case != AF_REQUEST__KIND_TRANSFER && !request->inherited.len &&
           (af_world_summary(world).defined || request->kind_case == AF_REQUEST__KIND_APPLY);
}

const AfReply *receive(af_reader bytes, const AfReply *recorded)
{
    af_error error;
    AfRequest *request = af_arena_unpack(&arena, &af_request__descriptor, bytes.bytes, bytes.size);
    if (is_abandoned || !request || !af_check_message(&request->base, &error) ||
        !reaches_world(request))
        return NULL;
    af_job job = {
        world, request, "client", wall_ms += MS_PER_REQUEST, &arena, .recorded = recorded};
    af_world_meter(world, (af_gauge){room_left, NULL}, false);
    is_abandoned = !af_job_run(&job, BUDGET);
    if (is_abandoned)
        return NULL;
    if (job.journal)
        af_command_append(&journal, &(af_command){.request = bytes, .answer = job.answer});
    const AfReply *reply = job.stream ? NULL : af_arena_clone(&arena, &job.reply.base);
    if (af_world_summary(world).defined)
        drain_streams();
    return reply;
}

static const AfReply *send_request(AfRequest request)
{
    request.base = (ProtobufCMessage)PROTOBUF_C_MESSAGE_INIT(&af_request__descriptor);
    af_frame_append(&transcript, &request.base);
    uint8_t *bytes = af_arena_alloc(&arena, af_request__get_packed_size(&request));
    return receive((af_reader){bytes, af_request__pack(&request, bytes)}, NULL);
}

const AfError *apply(AfDefinition *definition)
{
    AfApply *request = AF_NEW(&arena, apply);
    request->definition = definition;
    const AfReply *reply =
        send_request((AfRequest){.kind_case = AF_REQUEST__KIND_APPLY, .apply = request});
    return reply && reply->kind_case == AF_REPLY__KIND_ERROR ? reply->error : NULL;
}

void publish(AfEvent *event)
{
    AfPublish *batch = AF_NEW(&arena, publish);
    AF_APPEND(&arena, batch, events) = event;
    send_request((AfRequest){.kind_case = AF_REQUEST__KIND_PUBLISH, .publish = batch});
}

void ask(const char *expression)
{
    AfQuery *query = AF_NEW(&arena, query);
    AfQuestion *question = AF_APPEND(&arena, query, questions) = AF_NEW(&arena, question);
    AfWatch *watch = AF_NEW(&arena, watch);
    query->explain = true;
    question->kind_case = AF_QUESTION__KIND_EXPRESSION;
    question->expression = watch->expression = (char *)expression;
    send_request((AfRequest){.kind_case = AF_REQUEST__KIND_QUERY, .query = query});
    send_request((AfRequest){.kind_case = AF_REQUEST__KIND_WATCH, .watch = watch});
}

static AfQuestion *add_question(AfQuery *query, AfQuestion__KindCase kind, char *toward)
{
    AfQuestion *question = AF_APPEND(&arena, query, questions) = AF_NEW(&arena, question);
    question->kind_case = kind;
    question->toward = toward;
    return question;
}

static void add_description(AfQuery *query, char *who, char *toward, bool is_long, bool is_rated)
{
    AfDescribe *describe = AF_NEW(&arena, describe);
    describe->who = who;
    describe->long_form = is_long;
    describe->ratings = is_rated;
    add_question(query, AF_QUESTION__KIND_DESCRIBE, toward)->describe = describe;
}

void interview(char *who, char *toward)
{
    AfQuery *query = AF_NEW(&arena, query);
    AfMemoryFilter *filter = AF_NEW(&arena, memory_filter);
    filter->who = who;
    add_question(query, AF_QUESTION__KIND_MEMORIES, "")->memories = filter;
    add_question(query, AF_QUESTION__KIND_WHY, toward)->why = who;
    AfFindReputation *reputation = AF_NEW(&arena, find_reputation);
    reputation->of = toward;
    add_question(query, AF_QUESTION__KIND_REPUTATION, "")->reputation = reputation;
    add_description(query, who, toward, false, false);
    add_description(query, who, toward, true, false);
    add_description(query, who, toward, true, true);
    send_request((AfRequest){.kind_case = AF_REQUEST__KIND_QUERY, .query = query});
}

void inspect(void)
{
    AfRequest list = {.kind_case = AF_REQUEST__KIND_LIST, .list = AF_NEW(&arena, list)};
    AfRequest export = {.kind_case = AF_REQUEST__KIND_EXPORT_WORLD,
                        .export_world = AF_NEW(&arena, export)};
    list.list->detail = AF_DETAIL_FULL;
    export.export_world->cast = true;
    const AfReply *reply = send_request(list);
    send_request(export);
    /* One character is enough, as sentences are slow under a fuzzer. */
    if (reply && reply->kind_case == AF_REPLY__KIND_LISTING && reply->listing->n_characters)
        interview(reply->listing->characters[0]->name, "p1");
}

af_story read_scene(const char *text)
{
    af_fault fault;
    af_story story;
    serve_files((const uint8_t *)text, strlen(text));
    const af_node *documents = af_source_read(&arena, "0", &fault);
    bool is_read = documents && af_story_read(&arena, "0", documents->items[0], 0, &story, &fault);
    assert(is_read);
    return story;
}

static bool play_step(void *context, const af_step *step, af_mistake *mistake)
{
    (void)context, (void)mistake;
    if (step->event) {
        publish(step->event);
    } else if (step->own == &af_story_steps[AF_STEP_EXPECT]) {
        const af_node *expressions = af_story_step_value(step);
        for (size_t i = 0; i < af_node_length(expressions); i++)
            ask(af_node_item(expressions, i)->text);
    }
    return true;
}

void play(const af_story *story)
{
    af_mistake mistake;
    if (!apply(story->worlds->written.definition))
        af_walk_steps(&(af_walk){&arena, play_step, NULL, af_story_steps, .once = true},
                      story->steps, &mistake);
}

void replay(af_reader batch)
{
    for (af_command command; af_command_read(&batch, &command);) {
        const AfReply *answer = af_arena_unpack(&arena, &af_reply__descriptor, command.answer.bytes,
                                                command.answer.size);
        if (!answer || !receive(command.request, answer))
            return;
    }
}

/* A table takes memory for every id below its highest, as it did in the world that was stored. */
bool is_small(af_reader records)
{
    for (af_record record; af_read_record(&records, &record);)
        if (record.page > PAGES_MAX)
            return false;
    return true;
}

void store(af_buffer *records)
{
    af_snapshot_begin(world, true);
    for (bool last = false; !last;) {
        af_buffer taken;
        last = af_snapshot_take(world, SIZE_MAX, &taken);
        af_buffer_append(records, taken.bytes, taken.size);
        af_buffer_free(&taken);
    }
}

/* By kind, as state.db hands them over. */
bool load(af_world *empty, af_reader records)
{
    for (uint32_t kind = 0; kind < AF_RECORD_KINDS; kind++) {
        af_reader in = records;
        for (af_record record; af_read_record(&in, &record);)
            if (record.kind == kind && !af_world_load(empty, &record))
                return false;
    }
    return af_world_finish_load(empty);
}

static const char *digest_of(af_world *target)
{
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_DIGEST;
    af_job job = {target, &request, "", wall_ms, &arena, .recorded = NULL};
    af_job_run(&job, AF_UNLIMITED);
    return job.reply.digest;
}

bool is_at_rest(void)
{
    return !is_abandoned && af_world_summary(world).defined;
}

void check_storable(void)
{
    if (!is_at_rest())
        return;
    af_buffer records = {0};
    af_world *copy = af_world_create("fuzz", key);
    store(&records);
    bool loads = load(copy, (af_reader){records.bytes, records.size});
    assert(loads && strcmp(digest_of(copy), digest_of(world)) == 0);
    af_world_destroy(copy);
    af_buffer_free(&records);
}
