#include "server/front/http/routes.h"

#include <string.h>
#include <strings.h>

#include "proto/forms/scalar.h"
#include "proto/wire/limits.h"
#include "proto/wire/reflect.h"
#include "proto/wire/requests.h"
#include "server/front/http/options.h"
#include "server/front/http/senders.h"

#define REFUSE(status, error, ...) (af_error_set(error, __VA_ARGS__), status)

static bool has_type(struct MHD_Connection *http, const char *type)
{
    const char *given = af_header_of(http, MHD_HTTP_HEADER_CONTENT_TYPE);
    return strcspn(given, "; ") == strlen(type) && strncasecmp(given, type, strlen(type)) == 0;
}

static const ProtobufCFieldDescriptor *kind_named(const char *name, af_error *error)
{
    af_speller speller = {.word = name};
    af_speller_offer(&speller, "steps");
    af_speller_offer(&speller, "file");
    af_speller_offer(&speller, "poll");
    for (size_t i = 0; i < af_request__descriptor.n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &af_request__descriptor.fields[i];
        if (!(field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) || field->id == AF_REQUEST__KIND_PART)
            continue;
        if (af_same_keyword(field->name, name))
            return field;
        af_speller_offer(&speller, field->name);
    }
    af_error_set(error, AF_CODE_NOT_FOUND, "there is no such request%s",
                 *speller.hint ? speller.hint : "; try POST /v1/worlds/NAME/steps");
    return NULL;
}

static bool read_ticket(struct MHD_Connection *http, af_translation *t, af_error *error)
{
    const char *number = af_header_of(http, "Affect-Ticket"),
               *answered = af_header_of(http, "Affect-Answered-Below"),
               *age = af_header_of(http, "Affect-Age-Ms");
    if (!*number)
        return true;
    AfTicket *ticket = t->request.ticket = AF_NEW(&t->arena, ticket);
    return af_whole_parse("Affect-Ticket", number, UINT64_MAX, &ticket->number, error) &&
           af_whole_parse("Affect-Answered-Below", *answered ? answered : "0", UINT64_MAX,
                          &ticket->answered_below, error) &&
           af_whole_parse("Affect-Age-Ms", *age ? age : "0", UINT64_MAX, &ticket->age_ms, error);
}

static void begin(struct MHD_Connection *http, af_translation *t,
                  const ProtobufCFieldDescriptor *kind)
{
    t->hello.id = 1;
    t->hello.kind_case = AF_REQUEST__KIND_HELLO;
    AfHello *hello = t->hello.hello = AF_NEW(&t->arena, hello);
    hello->version = AF_PROTOCOL_VERSION;
    hello->token = af_arena_text(&t->arena, af_token_of(http));
    hello->client_id = af_arena_text(&t->arena, af_header_of(http, "Affect-Client"));
    t->request.id = 2;
    t->kind = af_arena_message(&t->arena, kind->descriptor);
    *(void **)af_field_add(&t->arena, &t->request.base, kind) = t->kind;
    t->kind = t->poll ? &t->poll->base : t->kind;
    t->is_stream = af_is_stream(kind->id) && !t->poll;
}

static bool only_reads(AfRequest__KindCase kind)
{
    return kind == AF_REQUEST__KIND_HELLO || kind == AF_REQUEST__KIND_STATUS ||
           kind == AF_REQUEST__KIND_LIST_WORLDS || kind == AF_REQUEST__KIND_LIST_TOKENS ||
           kind == AF_REQUEST__KIND_LIST || kind == AF_REQUEST__KIND_EXPORT_WORLD ||
           kind == AF_REQUEST__KIND_DIGEST || kind == AF_REQUEST__KIND_SUBSCRIBE ||
           kind == AF_REQUEST__KIND_OVERHEAR || kind == AF_REQUEST__KIND_RECORD ||
           kind == AF_REQUEST__KIND_SAVE || kind == AF_REQUEST__KIND_HISTORY ||
           kind == AF_REQUEST__KIND_PLAYBACK;
}

/* It acts on all worlds, though one in the path would seem to narrow it. */
static bool spans_worlds(AfRequest__KindCase kind)
{
    return kind == AF_REQUEST__KIND_BACKUP || kind == AF_REQUEST__KIND_CREATE_TOKEN ||
           kind == AF_REQUEST__KIND_REVOKE_TOKEN || kind == AF_REQUEST__KIND_DRAIN ||
           kind == AF_REQUEST__KIND_ERASE_EVERYWHERE;
}

unsigned af_route(struct MHD_Connection *http, const char *method, const char *path,
                  af_translation *t, af_error *error)
{
    af_request__init(&t->hello);
    af_request__init(&t->request);
    const char *name = strcmp(path, "worlds") == 0 ? "list_worlds" : path,
               *last = strrchr(path, '/');
    if (strncmp(path, "worlds/", strlen("worlds/")) == 0 && last > path + strlen("worlds/")) {
        path += strlen("worlds/");
        t->request.world = af_arena_printf(&t->arena, "%.*s", (int)(last - path), path);
        name = last + 1;
    }
    bool is_get = strcmp(method, MHD_HTTP_METHOD_GET) == 0;
    if (strcmp(name, "steps") == 0) {
        t->form = has_type(http, "application/yaml") ? AF_BODY_YAML_STEPS : AF_BODY_STEPS;
        name = "publish";
    } else if (strcmp(name, "file") == 0 || (!is_get && strcmp(name, "convert") == 0)) {
        t->converts = strcmp(name, "convert") == 0;
        t->form =
            is_get || has_type(http, "application/yaml") ? AF_BODY_YAML_FILE : AF_BODY_JSON_FILE;
        name = is_get ? "export_world" : "apply";
    } else if (strcmp(name, "poll") == 0) {
        t->poll = AF_NEW(&t->arena, long_poll);
        name = "watch"; /* A stream that needs a body. */
    }
    const ProtobufCFieldDescriptor *kind = kind_named(name, error);
    if (!kind)
        return MHD_HTTP_NOT_FOUND;
    if (*t->request.world && spans_worlds(kind->id))
        return REFUSE(MHD_HTTP_BAD_REQUEST, error, AF_CODE_INVALID,
                      "%s is not of one world; use /v1/%s", kind->name, kind->name);
    begin(http, t, kind);
    if (is_get ? !only_reads(kind->id) : strcmp(method, MHD_HTTP_METHOD_POST) != 0)
        return REFUSE(MHD_HTTP_METHOD_NOT_ALLOWED, error, AF_CODE_INVALID, "use POST");
    if (is_get && kind->id == AF_REQUEST__KIND_SAVE) {
        t->form = AF_BODY_SAVE;
        t->request.save->piece_bytes = AF_RAW_SAVE_BYTES_MAX;
    } else if (kind->id == AF_REQUEST__KIND_RESTORE && has_type(http, "application/octet-stream")) {
        t->form = AF_BODY_SAVE;
    }
    /* Another site's form can send none of these types. */
    if (!is_get && t->form != AF_BODY_YAML_FILE && t->form != AF_BODY_YAML_STEPS &&
        t->form != AF_BODY_SAVE && !has_type(http, "application/json"))
        return REFUSE(MHD_HTTP_UNSUPPORTED_MEDIA_TYPE, error, AF_CODE_INVALID,
                      "send the header Content-Type: application/json%s",
                      t->form == AF_BODY_JSON_FILE || t->form == AF_BODY_STEPS
                          ? ", or application/yaml"
                      : kind->id == AF_REQUEST__KIND_RESTORE ? ", or application/octet-stream"
                                                             : "");
    return af_options_read(http, t, error) && read_ticket(http, t, error) ? 0
                                                                          : MHD_HTTP_BAD_REQUEST;
}
