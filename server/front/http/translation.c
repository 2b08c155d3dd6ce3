#include "server/front/http/translation.h"

#include <microhttpd.h>
#include <string.h>

#include "proto/forms/json.h"
#include "proto/forms/read.h"
#include "proto/forms/steps.h"
#include "proto/forms/write.h"
#include "proto/forms/yaml.h"
#include "proto/wire/limits.h"
#include "proto/wire/reflect.h"

enum { EVENT_BYTES_MAX = 8 << 20, TURNS_MAX = 4 * AF_BATCH_MAX };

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

static json_t *parse_json(const af_buffer *body, af_error *error)
{
    static const char bom[] = "\xef\xbb\xbf";
    size_t skip = body->size >= 3 && memcmp(body->bytes, bom, 3) == 0 ? 3 : 0;
    json_error_t cause = {0};
    json_t *json = body->size ? json_loadb((const char *)body->bytes + skip, body->size - skip,
                                           JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &cause)
                              : json_object();
    if (!json)
        af_error_set(error, AF_CODE_INVALID, "the body is not JSON, at line %d, column %d: %s",
                     cause.line, cause.column, cause.text);
    return json;
}

static bool add_event(void *context, const af_step *step, af_mistake *mistake)
{
    af_translation *t = context;
    if (t->request.publish->n_events == AF_BATCH_MAX)
        return af_mistaken(mistake, step->node->place,
                           "this makes more than %u events; send the rest in another request",
                           AF_BATCH_MAX);
    t->event_bytes += af_event__get_packed_size(step->event);
    if (t->event_bytes > EVENT_BYTES_MAX)
        return af_mistaken(
            mistake, step->node->place,
            "this makes more than %d MiB of events; send the rest in another request",
            EVENT_BYTES_MAX >> 20);
    AF_APPEND(&t->arena, t->request.publish, events) = step->event;
    return true;
}

static bool blame_file(const af_mistake *mistake, af_error *error)
{
    return mistake->place.line ? af_fail(error, AF_CODE_INVALID, "line %u, column %u: %.450s",
                                         mistake->place.line, mistake->place.column, mistake->text)
                               : af_fail(error, AF_CODE_INVALID, "%.500s", mistake->text);
}

static bool read_steps(af_translation *t, const af_node *steps, af_error *error)
{
    uint64_t turns_left = TURNS_MAX;
    af_walk walk = {
        .arena = &t->arena, .visit = add_event, .context = t, .turns_left = &turns_left};
    af_mistake mistake;
    for (uint32_t i = 0; i < af_node_length(steps); i++) {
        if (!af_walk_steps(&walk, af_node_item(steps, i), &mistake)) {
            if (t->form == AF_BODY_YAML_STEPS)
                return blame_file(&mistake, error);
            af_error_set(error, AF_CODE_INVALID, "step %u: %.450s", i + 1, mistake.text);
            if (!af_json_locate(steps, mistake.place, error))
                af_error_prepend(error, "%u", i);
            return false;
        }
        while (t->step_of.count < t->request.publish->n_events)
            AF_PUSH(&t->step_of) = i;
    }
    if (t->only_checks) {
        t->request.kind_case = AF_REQUEST__KIND_HELLO; /* So that only the token is judged. */
        t->checked = json_array();
        for (size_t i = 0; i < af_node_length(steps); i++)
            if (!af_node_is_absent(af_node_item(steps, i)))
                json_array_append_new(t->checked, af_node_json(af_node_item(steps, i)));
    }
    return true;
}

static bool read_world(af_translation *t, const af_node *world, af_error *error)
{
    af_mistake mistake;
    if ((t->request.apply->definition =
             af_read_message(&t->arena, &af_definition__descriptor, world, &mistake)))
        return true;
    blame_file(&mistake, error);
    if (t->form == AF_BODY_JSON_FILE)
        af_json_locate(world, mistake.place, error);
    return false;
}

static bool read_yaml(af_translation *t, af_error *error)
{
    af_mistake mistake;
    const af_node *documents =
        af_yaml_read(&t->arena, t->body.size ? t->body.bytes : (void *)"", t->body.size, &mistake);
    if (!documents)
        return blame_file(&mistake, error);
    if (documents->count != 1)
        return af_fail(error, AF_CODE_INVALID, "the body has %zu documents; send one %s",
                       documents->count, af_body_has_steps(t->form) ? "list of steps" : "world");
    return (af_body_has_steps(t->form) ? read_steps : read_world)(t, documents->items[0], error);
}

static bool read_body(af_translation *t, af_error *error)
{
    if (t->form != AF_BODY_MESSAGE && (t->request.kind_case == AF_REQUEST__KIND_EXPORT_WORLD ||
                                       t->request.kind_case == AF_REQUEST__KIND_SAVE))
        return true; /* The form is that of the response. */
    if (t->form != AF_BODY_MESSAGE && !t->body.size)
        return af_fail(error, AF_CODE_INVALID, "the body is empty");
    if (t->form == AF_BODY_YAML_FILE || t->form == AF_BODY_YAML_STEPS)
        return read_yaml(t, error);
    if (t->form == AF_BODY_SAVE) {
        t->request.restore->source_case = AF_RESTORE__SOURCE_DATA;
        t->request.restore->data = (ProtobufCBinaryData){t->body.size, t->body.bytes};
        return true;
    }
    json_t *json = parse_json(&t->body, error);
    if (t->form == AF_BODY_JSON_FILE && json && !json_is_object(json)) {
        json_decref(json);
        return af_fail(error, AF_CODE_INVALID, "a world must be a JSON object");
    }
    bool ok =
        json && (t->form == AF_BODY_MESSAGE ? af_mapping_read(&t->arena, json, t->kind, error)
                                            : (t->form == AF_BODY_STEPS ? read_steps : read_world)(
                                                  t, af_json_node(&t->arena, json), error));
    json_decref(json);
    return ok;
}

/* Many a client shows only the message, so that gets the path too: "(at events[0].act.to)". */
static void name_path(af_error *error)
{
    af_buffer path = {0};
    for (const char *key = error->path; key < error->path + error->path_size;
         key += strlen(key) + 1) {
        if (*key && !key[strspn(key, "0123456789")])
            af_buffer_printf(&path, "[%s]", key);
        else
            af_buffer_printf(&path, "%s%s", path.size ? "." : "", key);
    }
    if (path.size) {
        af_error named;
        af_error_set(&named, error->code, "%.350s (at %.150s)", error->text, (char *)path.bytes);
        memcpy(error->text, named.text, sizeof named.text);
    }
    af_buffer_free(&path);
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
    if (!read_body(t, &error)) {
        name_path(&error);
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

static void name_line(af_translation *t, AfError *refusal)
{
    af_error error;
    af_mistake mistake;
    af_error_from_message(&error, refusal);
    const af_node *documents = af_yaml_read(&t->arena, t->body.bytes, t->body.size, &mistake);
    af_blame_message(&af_definition__descriptor, documents->items[0], &error, &mistake);
    blame_file(&mistake, &error);
    refusal->message = af_arena_text(&t->arena, error.text);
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
            name_line(t, reply->error);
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
