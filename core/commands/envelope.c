#include "core/commands/envelope.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/names.h"
#include "proto/wire/check.h"
#include "proto/wire/limits.h"
#include "proto/wire/requests.h"
#include "proto/wire/unicode.h"

/* An error's path is to start inside the request's kind and, for an Apply, inside its definition.
 */
static void shorten_path(const AfRequest *request, af_error *error)
{
    const ProtobufCFieldDescriptor *kind =
        protobuf_c_message_descriptor_get_field(&af_request__descriptor, request->kind_case);
    if (!kind || !error->path_size || strcmp(error->path, kind->name) != 0)
        return;
    af_error_descend(error);
    if (request->kind_case == AF_REQUEST__KIND_APPLY)
        af_error_descend(error);
}

bool af_request_decode(af_arena *arena, af_reader *bytes, AfRequest **request, af_error *error)
{
    *request = af_arena_unpack(arena, &af_request__descriptor, bytes->bytes, bytes->size);
    if (!*request)
        return af_fail(
            error, AF_CODE_PROTOCOL,
            "a frame does not decode as a Request; encode it with affect/v1/protocol.proto");
    if (!af_check_message(&(*request)->base, error)) {
        shorten_path(*request, error);
        return false;
    }
    if (af_compose_message(arena, &(*request)->base)) {
        uint8_t *composed = af_arena_take(arena, af_request__get_packed_size(*request));
        *bytes = (af_reader){composed, af_request__pack(*request, composed)};
    }
    return true;
}

bool af_check_hello(const AfHello *hello, af_error *error)
{
    if (hello->version != AF_PROTOCOL_VERSION)
        return af_fail_at(error, "version", AF_CODE_PROTOCOL,
                          "version is %u; this daemon speaks version %d", hello->version,
                          AF_PROTOCOL_VERSION);
    if (strlen(hello->client_id) > AF_CLIENT_ID_BYTES_MAX)
        return af_fail_at(error, "client_id", AF_CODE_PROTOCOL,
                          "client_id is too long; use at most %u bytes", AF_CLIENT_ID_BYTES_MAX);
    return true;
}

static bool may_look_back(const AfRequest *request)
{
    AfRequest__KindCase kind = request->kind_case;
    return kind == AF_REQUEST__KIND_QUERY || kind == AF_REQUEST__KIND_LIST ||
           kind == AF_REQUEST__KIND_EXPORT_WORLD || kind == AF_REQUEST__KIND_DIGEST ||
           kind == AF_REQUEST__KIND_SAVE || af_request_is_fork(request);
}

bool af_check_envelope(const AfRequest *request, af_error *error)
{
    if (!request->kind_case || request->kind_case == AF_REQUEST__KIND_PART)
        return af_fail(error, AF_CODE_INVALID,
                       "the request is empty; set one of its kinds, such as publish");
    if (request->kind_case == AF_REQUEST__KIND_TRANSFER || request->inherited.len ||
        request->n_sources || request->sender)
        return af_fail(
            error, AF_CODE_INVALID,
            "transfer, inherited and sender are the daemon's own; use a move event, or Apply.from");
    if (af_request_is_fork(request) &&
        (!*request->apply->from || request->apply->dry_run || request->apply->without_cast))
        return af_fail_at(
            error, "with_state", AF_CODE_INVALID,
            "with_state needs `from`, and goes with neither dry_run nor without_cast");
    if (request->kind_case == AF_REQUEST__KIND_APPLY && !af_request_is_fork(request) &&
        (request->apply->save.len || request->apply->afresh))
        return af_fail_at(error, "with_state", AF_CODE_INVALID,
                          "save and afresh make a fork, so they need with_state");
    if (request->at && af_request_is_fork(request) && request->apply->save.len)
        return af_fail_at(error, "at", AF_CODE_INVALID, "a fork takes at or save, not both");
    if (request->at && !may_look_back(request))
        return af_fail_at(error, "at", AF_CODE_INVALID,
                          "at goes only with query, list, export_world, digest, save, and an apply "
                          "with_state");
    if (!request->id)
        return af_fail_at(error, "id", AF_CODE_INVALID, "id is 0; number each request from 1");
    return true;
}

const char *af_world_given(const AfRequest *request)
{
    return !*request->world && request->kind_case == AF_REQUEST__KIND_APPLY &&
                   request->apply->definition
               ? request->apply->definition->world
               : request->world;
}

static const char *world_named(const AfRequest *request, size_t count, const char *first,
                               af_error *error)
{
    if (*af_world_given(request))
        return af_world_given(request);
    if (request->kind_case == AF_REQUEST__KIND_DROP_WORLD)
        af_error_set(error, AF_CODE_INVALID, "world is missing; name the world to drop");
    else if (count == 1)
        return first;
    else if (count)
        af_error_set(error, AF_CODE_INVALID,
                     "there are several worlds; name one (with --world or AFFECT_WORLD, or in the "
                     "request's world)");
    else
        af_error_set(error, AF_CODE_NOT_FOUND,
                     "there is no world yet; create one with `affect apply FILE`");
    af_error_prepend(error, "world");
    return NULL;
}

const char *af_world_meant(const AfRequest *request, size_t count, const char *first,
                           af_error *error)
{
    const char *name = world_named(request, count, first, error);
    return name && af_name_check("world", name, true, error) ? name : NULL;
}

bool af_check_new_stream(uint64_t id, bool is_taken, size_t open, af_error *error)
{
    if (!id || is_taken)
        return af_fail(error, AF_CODE_CONFLICT,
                       "id is %" PRIu64 "; a stream needs an id above 0 that no open stream has",
                       id);
    return open < AF_STREAMS_MAX ||
           af_fail(error, AF_CODE_LIMIT,
                   "this connection is at its limit of %u streams; cancel some", AF_STREAMS_MAX);
}

bool af_check_start_over(const AfRequest *stream, const char *world, af_error *error)
{
    return stream->kind_case != AF_REQUEST__KIND_RECORD || stream->record->feed ||
           af_fail(error, AF_CODE_CONFLICT,
                   "the world \"%s\" was restored or rewound, so the recording ends here", world);
}
