#include "server/front/http/bodies.h"

#include <string.h>

#include "proto/forms/json.h"
#include "proto/forms/read.h"
#include "proto/forms/steps.h"
#include "proto/forms/yaml.h"
#include "proto/wire/limits.h"

enum { EVENT_BYTES_MAX = 8 << 20, TURNS_MAX = 4 * AF_BATCH_MAX };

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

/* Many clients show only the message, so the path is added to it: "(at events[0].act.to)". */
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

bool af_body_read(af_translation *t, af_error *error)
{
    if (read_body(t, error))
        return true;
    name_path(error);
    return false;
}

void af_body_name_line(af_translation *t, AfError *refusal)
{
    af_error error;
    af_mistake mistake;
    af_error_from_message(&error, refusal);
    const af_node *documents = af_yaml_read(&t->arena, t->body.bytes, t->body.size, &mistake);
    af_blame_message(&af_definition__descriptor, documents->items[0], &error, &mistake);
    blame_file(&mistake, &error);
    refusal->message = af_arena_text(&t->arena, error.text);
}
