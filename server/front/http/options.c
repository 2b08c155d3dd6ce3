#include "server/front/http/options.h"

#include <string.h>

#include "proto/forms/json.h"
#include "proto/forms/scalar.h"

typedef struct {
    af_translation *translation;
    af_error *error;
    bool failed;
} option_reader;

/* "10m" is a world time, and "-1h" an hour ago. */
static AfMoment *read_moment(af_arena *arena, const char *key, const char *value, af_error *error)
{
    AfMoment *moment = AF_NEW(arena, moment);
    if (strcmp(value, "beginning") == 0) {
        moment->kind_case = AF_MOMENT__KIND_BEGINNING;
        moment->beginning = true;
        return moment;
    }
    bool is_ago = *value == '-';
    moment->kind_case = is_ago ? AF_MOMENT__KIND_AGO_MS : AF_MOMENT__KIND_TIME_MS;
    uint64_t *ms = is_ago ? &moment->ago_ms : &moment->time_ms;
    return af_duration_parse(key, value + is_ago, ms, error) ? moment : NULL;
}

/* As if the body had it. Takes the JSON, which is NULL for text that is not UTF-8. */
static bool set_field(af_translation *t, const char *key, json_t *value, af_error *error)
{
    json_t *json = json_pack("{so}", key, value);
    bool ok = json ? af_mapping_read(&t->arena, json, t->kind, error)
                   : af_fail(error, AF_CODE_INVALID, "the URL is not UTF-8");
    json_decref(json);
    return ok;
}

static bool read_option(af_translation *t, const char *key, const char *given, af_error *error)
{
    const ProtobufCMessageDescriptor *type = t->kind->descriptor;
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field_by_name(type, key);
    const char *value = given ? given : "";
    if (strcmp(key, "at") == 0)
        return (t->request.at = read_moment(&t->arena, key, value, error));
    if (field && field->descriptor == &af_moment__descriptor) {
        const AfMoment *moment = read_moment(&t->arena, key, value, error);
        return moment && set_field(t, key, af_mapping_write(&moment->base), error);
    }
    if (type == &af_history__descriptor || type == &af_playback__descriptor)
        return set_field(t, key, json_string(value), error);
    bool is_on = !given || strcmp(value, "true") == 0;
    bool is_steps = type == &af_record__descriptor && strcmp(key, "steps") == 0;
    bool is_json = strcmp(key, "json") == 0 &&
                   (t->converts || (type == &af_export__descriptor && t->form != AF_BODY_MESSAGE));
    if (!(is_steps || is_json || (field && field->type == PROTOBUF_C_TYPE_BOOL)) ||
        (!is_on && strcmp(value, "false") != 0))
        return af_fail(error, AF_CODE_INVALID,
                       "the URL takes only times and the true-or-false fields of %s, as in ?at=-1h "
                       "or ?dry_run=true",
                       type->short_name);
    t->with_steps |= is_steps && is_on;
    t->as_json |= is_json && is_on;
    return is_steps || is_json || !is_on || set_field(t, key, json_true(), error);
}

/* The flag that the key stands for, if it is one that concerns steps. */
static bool *step_option(af_translation *t, const char *key)
{
    if (t->request.kind_case == AF_REQUEST__KIND_PLAYBACK && strcmp(key, "steps") == 0)
        return &t->with_steps;
    return af_body_has_steps(t->form) && strcmp(key, "check") == 0 ? &t->only_checks : NULL;
}

static enum MHD_Result on_option(void *context, enum MHD_ValueKind source, const char *key,
                                 const char *value)
{
    (void)source;
    option_reader *reader = context;
    bool *flag = step_option(reader->translation, key);
    if (flag && (!value || strcmp(value, "true") == 0 || strcmp(value, "false") == 0))
        *flag = !value || *value == 't';
    else
        reader->failed = !read_option(reader->translation, key, value, reader->error);
    return reader->failed ? MHD_NO : MHD_YES;
}

bool af_options_read(struct MHD_Connection *http, af_translation *translation, af_error *error)
{
    option_reader reader = {translation, error, false};
    MHD_get_connection_values(http, MHD_GET_ARGUMENT_KIND, on_option, &reader);
    return !reader.failed;
}
