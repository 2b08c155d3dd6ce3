#include "server/front/http/translation.h"

#include <microhttpd.h>

#include "proto/forms/json.h"
#include "proto/forms/steps.h"
#include "proto/forms/write.h"
#include "proto/forms/yaml.h"
#include "proto/wire/reflect.h"
#include "server/front/http/bodies.h"

/* Takes the JSON. */
static void write_json(af_translation *t, const char *event, json_t *json)
{
    t->type = t->is_stream ? "text/event-stream" : "application/json";
    if (t->is_stream)
        af_buffer_printf(&t->text, "%sdata: ", event);
    af_json_append(&t->text, json, 0);
    af_buffer_printf(&t->text, t->is_stream ? "\n\n" : "\n");
    json_decref(json);
}

static unsigned status_for(AfCode code)
{
    switch (code) {
    case AF_CODE_NOT_FOUND:
        return MHD_HTTP_NOT_FOUND;
    case AF_CODE_CONFLICT:
    case AF_CODE_OUTCOME_UNKNOWN:
        return MHD_HTTP_CONFLICT;
    case AF_CODE_LIMIT:
        return MHD_HTTP_UNPROCESSABLE_CONTENT;
    case AF_CODE_UNAVAILABLE:
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    case AF_CODE_MOVED:
        return MHD_HTTP_MISDIRECTED_REQUEST;
    case AF_CODE_DENIED:
        return MHD_HTTP_FORBIDDEN;
    default:
        return MHD_HTTP_BAD_REQUEST;
    }
}

static void write_error(af_translation *t, unsigned status, const AfError *error)
{
    if (!t->status) {
        t->status = status ? status : status_for(error->code);
        t->is_stream = false;
    }
    /* In the middle of a backup, JSON would corrupt the file. Ending short tells the reader. */
    if (!t->file_size)
        write_json(t, "event: error\n", json_pack("{so}", "error", af_mapping_write(&error->base)));
    t->is_complete = true;
}

void af_translate_error(af_translation *t, unsigned status, const af_error *error)
{
    write_error(t, status, af_error_to_message(error, &t->arena));
}

static void write_file(af_translation *t, const AfDefinition *definition)
{
    const af_node *file = af_write_message(&t->arena, &definition->base);
    if (t->as_json) {
        write_json(t, "", af_node_json(file));
    } else {
        t->type = "application/yaml; charset=utf-8";
        af_yaml_write(&t->text, file);
    }
}

static bool applies_yaml(const af_translation *t)
{
    return t->form == AF_BODY_YAML_FILE && t->request.kind_case == AF_REQUEST__KIND_APPLY;
}

void af_translate_request(af_translation *t)
{
    af_error error = {0};
    if (!af_body_read(t, &error)) {
        af_translate_error(t, 0, &error);
    } else if (t->poll) {
        af_buffer_free(&t->body);
        return;
    } else if (t->converts) {
        t->status = MHD_HTTP_OK;
        t->is_complete = true;
        write_file(t, t->request.apply->definition);
    } else {
        af_frame_append(&t->frames, &t->hello.base);
        if (t->request.kind_case != AF_REQUEST__KIND_HELLO)
            af_frame_append(&t->frames, &t->request.base);
    }
    if (!applies_yaml(t)) /* A refusal of that is traced back to its line. */
        af_buffer_free(&t->body);
    af_arena_reset(&t->arena);
}

static void point_to_step(const af_translation *t, uint32_t *event)
{
    /* A resend's first answer may have been to other steps. */
    *event = t->step_of.items[AF_LESSER(*event, t->step_of.count - 1)];
}

static void add_steps(af_translation *t, const AfRecorded *batch, json_t *json)
{
    json_t *steps = json_array();
    for (size_t i = 0; i < batch->n_events; i++)
        json_array_append_new(steps, af_node_json(af_write_step(&t->arena, batch->events[i])));
    json_object_set_new(json, "steps", steps);
}

static json_t *reply_json(af_translation *t, const AfReply *reply)
{
    if (t->checked)
        return json_pack("{sO}", "steps", t->checked);
    if (reply->kind_case == AF_REPLY__KIND_DIGEST)
        return json_pack("{ss}", "digest", reply->digest);
    for (size_t i = 0; t->step_of.count && i < reply->published->n_refusals; i++)
        point_to_step(t, &reply->published->refusals[i]->event);
    for (size_t i = 0; t->step_of.count && i < reply->published->n_notices; i++)
        point_to_step(t, &reply->published->notices[i]->event);
    for (size_t i = 0; t->step_of.count && i < reply->published->n_told; i++)
        point_to_step(t, &reply->published->told[i]->event);
    json_t *json = af_mapping_write(*(ProtobufCMessage **)af_field_at(
        &reply->base,
        protobuf_c_message_descriptor_get_field(&af_reply__descriptor, reply->kind_case), 0));
    if (reply->kind_case == AF_REPLY__KIND_RECORDED && t->with_steps)
        add_steps(t, reply->recorded, json);
    bool has_batches = reply->kind_case == AF_REPLY__KIND_PLAYED && t->with_steps;
    for (size_t i = 0; has_batches && i < reply->played->n_batches; i++)
        add_steps(t, reply->played->batches[i],
                  json_array_get(json_object_get(json, "batches"), i));
    return json;
}

static void write_piece(af_translation *t, const AfBackupPiece *piece)
{
    t->type = "application/octet-stream";
    t->file_size = piece->size;
    t->file_fetched += piece->data.len;
    af_buffer_append(&t->text, piece->data.data, piece->data.len);
    t->is_complete = !piece->data.len || t->file_fetched >= t->file_size;
    if (t->is_complete)
        return;
    AfRequest next = AF_REQUEST__INIT;
    next.id = ++t->request.id;
    next.kind_case = AF_REQUEST__KIND_BACKUP;
    next.backup = AF_NEW(&t->arena, backup);
    next.backup->offset = t->file_fetched;
    af_frame_append(&t->frames, &next.base);
}

static void write_save(af_translation *t, const AfSavePiece *piece)
{
    if (piece->data.len == piece->size) {
        t->type = "application/octet-stream";
        af_buffer_append(&t->text, piece->data.data, piece->data.len);
        return;
    }
    af_error error = {0};
    af_error_set(&error, AF_CODE_LIMIT,
                 "the save is over %d MiB; fetch it in pieces as JSON, with POST to save and then "
                 "to download",
                 AF_RAW_SAVE_BYTES_MAX >> 20);
    t->status = 0;
    af_translate_error(t, 0, &error);
}

static void write_reply(af_translation *t, const AfReply *reply)
{
    if (reply->kind_case == AF_REPLY__KIND_ERROR) {
        if (applies_yaml(t) && reply->error->n_path)
            af_body_name_line(t, reply->error);
        write_error(t, 0, reply->error);
        return;
    }
    if (reply->kind_case == AF_REPLY__KIND_WELCOME &&
        t->request.kind_case != AF_REQUEST__KIND_HELLO)
        return;
    if (reply->kind_case != AF_REPLY__KIND_PUBLISHED)
        t->step_of.count = 0;
    t->status = MHD_HTTP_OK;
    t->is_complete = !t->is_stream;
    if (reply->kind_case == AF_REPLY__KIND_DEFINITION && t->form == AF_BODY_YAML_FILE) {
        write_file(t, reply->definition);
    } else if (reply->kind_case == AF_REPLY__KIND_BACKUP_PIECE) {
        write_piece(t, reply->backup_piece);
    } else if (reply->kind_case == AF_REPLY__KIND_SAVE_PIECE && t->form == AF_BODY_SAVE) {
        write_save(t, reply->save_piece);
    } else {
        write_json(t, "", reply_json(t, reply));
    }
}

static char *stream_name(const af_translation *t, uint64_t id)
{
    AF_EACH (stream, &t->stream_names)
        if (stream->id == id)
            return stream->name;
    return NULL;
}

static void fail_poll(af_translation *t, const char *stream, AfError *refusal)
{
    if (stream && refusal->code != AF_CODE_MOVED)
        refusal->message =
            af_arena_printf(&t->arena, "the stream \"%s\": %s", stream, refusal->message);
    write_error(t, 0, refusal);
}

/* What is left of a stream that is no longer wanted has no name, and is dropped. */
static void add_polled(af_translation *t, const AfReply *reply)
{
    char *stream = stream_name(t, reply->id);
    if (reply->kind_case == AF_REPLY__KIND_ERROR) {
        if (stream || reply->id <= t->hello.id || reply->error->code == AF_CODE_MOVED)
            fail_poll(t, stream, reply->error);
        return;
    }
    if (!stream)
        return;
    AfPolledMessage *message = AF_NEW(&t->arena, polled_message);
    message->stream = stream;
    if (reply->kind_case == AF_REPLY__KIND_UPDATE) {
        message->kind_case = AF_POLLED_MESSAGE__KIND_UPDATE;
        message->update = reply->update;
    } else if (reply->kind_case == AF_REPLY__KIND_FIRED) {
        message->kind_case = AF_POLLED_MESSAGE__KIND_FIRED;
        message->fired = reply->fired;
    } else {
        message->kind_case = AF_POLLED_MESSAGE__KIND_OVERHEARD;
        message->overheard = reply->overheard;
    }
    AF_APPEND(&t->arena, t->polled, messages) = message;
}

void af_translate_polled(af_translation *t)
{
    t->status = MHD_HTTP_OK;
    t->is_complete = true;
    write_json(t, "", af_mapping_write(&t->polled->base));
}

void af_translate_replies(af_translation *t)
{
    ProtobufCBinaryData message;
    af_error error;
    while (!t->is_complete) {
        af_frame_status status = af_unframe(&t->replies, &message, &error);
        if (status == AF_FRAME_PARTIAL)
            break;
        if (status == AF_FRAME_BROKEN)
            af_translate_error(t, 0, &error);
        else
            (t->poll ? add_polled
                     : write_reply)(t, af_arena_unpack_trusted(&t->arena, &af_reply__descriptor,
                                                               message.data, message.len));
        if (!t->poll)
            af_arena_reset(&t->arena);
    }
    if (t->poll && !t->is_complete && t->polled->n_messages)
        af_translate_polled(t);
}

void af_translation_free(af_translation *t)
{
    af_arena_free(&t->arena);
    af_buffer_free(&t->body);
    af_buffer_free(&t->frames);
    af_buffer_free(&t->text);
    af_unframer_free(&t->replies);
    free(t->step_of.items);
    free(t->stream_names.items);
    json_decref(t->checked);
}
