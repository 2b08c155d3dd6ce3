#include "core/local/desk.h"

#include "core/commands/envelope.h"
#include "core/commands/fork.h"
#include "core/commands/sweeping.h"
#include "core/local/saves.h"
#include "core/local/travel.h"
#include "core/past/save.h"
#include "core/past/stop.h"
#include "core/world/travel/lineage.h"
#include "proto/wire/frame.h"
#include "proto/wire/limits.h"
#include "proto/wire/requests.h"

/* It bounds only an upload, whose memory is taken before its bytes come. */
#define MEMORY_BYTES ((size_t)16 << 30)

static bool reply(af_desk *desk, AfReply__KindCase kind, const void *message)
{
    if (message)
        af_frame_reply(&desk->output, desk->request->id, kind, message);
    return message;
}

static bool reply_done(af_desk *desk)
{
    return reply(desk, AF_REPLY__KIND_DONE, AF_NEW(&desk->arena, done));
}

static bool greet(af_desk *desk, af_error *error)
{
    AfWelcome welcome = AF_WELCOME__INIT;
    welcome.version = AF_PROTOCOL_VERSION;
    welcome.daemon = AF_VERSION;
    welcome.role = AF_ROLE_ADMIN;
    return af_check_hello(desk->request->hello, error) &&
           reply(desk, AF_REPLY__KIND_WELCOME, &welcome);
}

void af_desk_drop(af_desk *desk, af_resident *resident, bool discard, const char *how)
{
    af_realm *realm = &desk->realm;
    bool was_saved = resident->summary.saved;
    af_travel_evacuate(realm, resident, discard);
    af_local_feeds_hand_over(&desk->feeds, realm, resident, NULL, how);
    af_realm_remove(realm, resident);
    desk->resident = NULL;
    for (af_resident *home = realm->by_name; home && !was_saved; home = home->hh.next)
        if (home->summary.absences)
            af_realm_unsettle(realm, home); /* Its frozen copies wake. */
    af_travel_settle(realm);
}

static bool erase_everywhere(af_desk *desk, af_error *error)
{
    AfAmends amends;
    AfReply result;
    if (!af_amends_everywhere(desk->request->erase_everywhere, &amends, &result, &desk->arena,
                              error))
        return false;
    af_travel_sweep(&desk->realm, NULL, &amends, result.published, &desk->arena);
    return reply(desk, AF_REPLY__KIND_PUBLISHED, result.published);
}

static bool save(af_desk *desk, af_resident *resident)
{
    af_buffer bytes = {0};
    af_resident_save(&desk->realm, resident, &bytes);
    af_local_feeds_deliver(&desk->feeds, &desk->realm, resident);
    AfSavePiece piece =
        af_shipping_first_piece(&desk->shipping, desk->request->save, &bytes, &desk->arena);
    piece.world = resident->name;
    piece.time_ms = (uint64_t)resident->summary.header.now_ms;
    reply(desk, AF_REPLY__KIND_SAVE_PIECE, &piece);
    if (*piece.handle)
        af_shipping_offer(&desk->shipping, piece.handle, bytes);
    else
        af_buffer_free(&bytes);
    return true;
}

static bool check_room(const af_realm *realm, af_error *error)
{
    return realm->all.count < AF_WORLDS_MAX ||
           af_fail(error, AF_CODE_LIMIT, "the engine is at its limit of %u worlds; drop some",
                   AF_WORLDS_MAX);
}

static void swap(af_desk *desk, af_resident *resident, af_world *next)
{
    af_world *old = resident->world;
    af_world_resume(next, desk->realm.wall_ms);
    resident->world = next;
    resident->course = resident->asked_wall_ms = desk->realm.wall_ms;
    af_local_feeds_hand_over(&desk->feeds, &desk->realm, resident, resident, "");
    af_world_destroy(old);
}

static bool restore(af_desk *desk, af_error *error)
{
    af_realm *realm = &desk->realm;
    const AfRestore *request = desk->request->restore;
    af_reader bytes;
    af_save_label label;
    if (!af_shipping_peek(&desk->shipping, request, &bytes, error) ||
        !af_save_read_label(bytes, &label, &desk->arena, error))
        return false;
    const char *name = *desk->request->world ? desk->request->world : label.world;
    af_resident *resident = af_realm_find(realm, name);
    if (!af_name_check("world", name, true, error) || (!resident && !check_room(realm, error)))
        return false;
    if (resident && !request->replace)
        return af_fail_at(error, "world", AF_CODE_CONFLICT,
                          "the world \"%s\" exists already; restore under another name, or with "
                          "replace",
                          name);
    af_world *next = af_realm_read_save(realm, bytes, name, error);
    af_buffer uploaded = af_shipping_take(&desk->shipping, request);
    af_buffer_free(&uploaded);
    if (!next)
        return false;
    const AfRestored *report =
        af_realm_succeed(realm, next, resident, strcmp(name, label.world) == 0, &desk->arena);
    if (resident)
        swap(desk, resident, next);
    af_realm_unsettle(realm, resident ? resident : af_realm_add(realm, next));
    af_travel_settle(realm);
    return reply(desk, AF_REPLY__KIND_RESTORED, report);
}

static af_job job_in(af_desk *desk, af_world *world, int64_t wall_ms)
{
    /* With no client, no ticket is kept: nothing is ever sent twice. */
    return (af_job){.world = world,
                    .request = desk->request,
                    .client = "",
                    .wall_ms = wall_ms,
                    .arena = &desk->arena};
}

static bool fork_world(af_desk *desk, const af_resident *source, const char *name, af_error *error)
{
    af_realm *realm = &desk->realm;
    AfApply *apply = desk->request->apply;
    af_reader bytes = {apply->save.data, apply->save.len};
    af_world *copy = bytes.size ? af_realm_read_save(realm, bytes, name, error)
                                : af_realm_copy_world(realm, source->world, name, error);
    if (!copy)
        return false;
    af_job job = job_in(desk, copy, af_realm_birth_ms(realm));
    if (!bytes.size)
        af_world_pump(copy, realm->wall_ms, AF_UNLIMITED);
    af_world_resume(copy, job.wall_ms); /* No time passes until its birth. */
    int64_t idle_ms = af_fork_take_idle_ms(apply);
    bool is_made = af_fork_branch_off(&job, desk->request, name);
    af_frame_append(&desk->output, &job.reply.base);
    if (!is_made) {
        af_world_destroy(job.world);
        return true;
    }
    af_resident *made = af_realm_add(realm, job.world);
    made->fork_idle_ms = idle_ms;
    af_realm_review(realm, made);
    return true;
}

static bool make_world(af_desk *desk, const char *name, af_error *error)
{
    af_realm *realm = &desk->realm;
    AfRequest *request = desk->request;
    const char *from = request->apply->from;
    const af_resident *source = *from ? af_realm_require(realm, "from", from, error) : NULL;
    if ((*from && !source) || !check_room(realm, error))
        return false;
    if (source && af_request_is_fork(request))
        return fork_world(desk, source, name, error);
    if (source) {
        af_reader definition = af_world_definition(source->world);
        request->inherited = (ProtobufCBinaryData){definition.size, (uint8_t *)definition.bytes};
        request->n_sources = af_world_sources(source->world, &desk->arena, &request->sources);
    }
    desk->job = job_in(desk, af_realm_empty_world(realm, name), af_realm_birth_ms(realm));
    return true;
}

static bool begin_job(af_desk *desk, af_resident *resident, af_error *error)
{
    const AfRequest *request = desk->request;
    if (af_is_stream(request->kind_case) && !af_local_feeds_admit(&desk->feeds, request->id, error))
        return false;
    desk->resident = resident;
    desk->job = job_in(desk, resident->world, desk->realm.wall_ms);
    if (af_request_sends_anyone(request))
        desk->job.vetoes =
            af_travel_vetoes(&desk->realm, resident->name, request->publish, &desk->arena);
    return true;
}

static bool serve_in_world(af_desk *desk, af_error *error)
{
    af_realm *realm = &desk->realm;
    const AfRequest *request = desk->request;
    const char *name = af_world_meant(request, realm->all.count,
                                      realm->by_name ? realm->by_name->name : NULL, error);
    if (!name && error->code == AF_CODE_NOT_FOUND) /* The command cannot reach this engine. */
        return af_fail_at(error, "world", AF_CODE_NOT_FOUND,
                          "there is no world yet; apply a definition that has a name, or load a "
                          "save");
    if (!name)
        return false;
    af_resident *resident = af_realm_find(realm, name);
    if (resident && af_resident_has_expired(realm, resident)) {
        name = af_arena_text(&desk->arena, name); /* It may be the resident's own. */
        af_desk_drop(desk, resident, false, "has expired");
        resident = NULL;
    }
    if (!resident && af_request_may_make_world(request))
        return make_world(desk, name, error);
    if (!resident)
        return af_realm_require(realm, "world", name, error);
    resident->asked_wall_ms = realm->wall_ms;
    if (request->kind_case == AF_REQUEST__KIND_SAVE)
        return save(desk, resident);
    if (request->kind_case != AF_REQUEST__KIND_DROP_WORLD)
        return begin_job(desk, resident, error);
    af_desk_drop(desk, resident, request->drop_world->discard, "was dropped");
    return reply_done(desk);
}

static bool needs_daemon(const char *field, af_error *error)
{
    return af_fail_at(error, field, AF_CODE_INVALID,
                      "%s needs a daemon; the engine in a game's own process has no history, "
                      "files, tokens or nodes",
                      field);
}

static bool serve(af_desk *desk, af_error *error)
{
    const AfRequest *request = desk->request;
    if (request->kind_case == AF_REQUEST__KIND_HELLO)
        return greet(desk, error);
    if (!af_check_envelope(request, error) || (request->at && !needs_daemon("at", error)))
        return false;
    switch (request->kind_case) {
    case AF_REQUEST__KIND_PUBLISH:
    case AF_REQUEST__KIND_QUERY:
    case AF_REQUEST__KIND_APPLY:
    case AF_REQUEST__KIND_LIST:
    case AF_REQUEST__KIND_SUBSCRIBE:
    case AF_REQUEST__KIND_WATCH:
    case AF_REQUEST__KIND_OVERHEAR:
    case AF_REQUEST__KIND_RECORD:
    case AF_REQUEST__KIND_EXPORT_WORLD:
    case AF_REQUEST__KIND_DIGEST:
    case AF_REQUEST__KIND_SAVE:
    case AF_REQUEST__KIND_DROP_WORLD:
        return serve_in_world(desk, error);
    case AF_REQUEST__KIND_CANCEL:
        af_local_feeds_cancel(&desk->feeds, &desk->realm, request->cancel->id);
        return reply_done(desk);
    case AF_REQUEST__KIND_SYNC:
        return reply_done(desk);
    case AF_REQUEST__KIND_LIST_WORLDS:
        return reply(desk, AF_REPLY__KIND_WORLDS, af_realm_list(&desk->realm, &desk->arena));
    case AF_REQUEST__KIND_ERASE_EVERYWHERE:
        return erase_everywhere(desk, error);
    case AF_REQUEST__KIND_RESTORE:
        return restore(desk, error);
    case AF_REQUEST__KIND_DOWNLOAD:
        return af_shipping_download(&desk->shipping, request->id, request->download, &desk->output,
                                    error);
    case AF_REQUEST__KIND_UPLOAD:
        return reply(desk, AF_REPLY__KIND_UPLOADED,
                     af_shipping_upload(&desk->shipping, request->upload, MEMORY_BYTES,
                                        &desk->arena, error));
    default:
        return needs_daemon(
            protobuf_c_message_descriptor_get_field(&af_request__descriptor, request->kind_case)
                ->name,
            error);
    }
}

void af_desk_begin(af_desk *desk, af_reader bytes)
{
    af_error error;
    af_arena_reset(&desk->arena);
    desk->resident = NULL;
    desk->bytes = (af_reader){af_arena_copy(&desk->arena, bytes.bytes, bytes.size), bytes.size};
    if (!af_request_decode(&desk->arena, &desk->bytes, &desk->request, &error) ||
        !serve(desk, &error))
        af_frame_error(&desk->output, desk->request ? desk->request->id : 0, &error);
}

void af_desk_conclude(af_desk *desk)
{
    af_job *job = &desk->job;
    if (desk->resident)
        af_realm_review(&desk->realm, desk->resident);
    else if (af_world_summary(job->world).defined)
        desk->resident = af_realm_add(&desk->realm, job->world);
    if (!job->stream && (desk->realm.unsettled || job->amends)) /* Its world is about to be used. */
        job->reply = *(AfReply *)af_arena_clone(&desk->arena, &job->reply.base);
}

static bool concerns_others(const af_desk *desk)
{
    const af_summary *world = &desk->resident->summary;
    return desk->job.amends && (world->absences || world->gone ||
                                af_request_has_event(desk->request, AF_EVENT__KIND_ERASE));
}

void af_desk_answer(af_desk *desk)
{
    af_job *job = &desk->job;
    af_resident *resident = desk->resident;
    if (resident && concerns_others(desk)) {
        AfAmends amends = af_amends_of(job);
        af_travel_sweep(&desk->realm, resident, &amends, job->reply.published, &desk->arena);
    }
    if (job->stream)
        af_local_feeds_add(&desk->feeds, resident, job->stream, desk->request->id, desk->bytes);
    else
        af_frame_append(&desk->output, &job->reply.base);
    if (resident)
        af_local_feeds_deliver(&desk->feeds, &desk->realm, resident);
    else
        af_world_destroy(job->world);
    job->world = NULL;
    /* At once, so that what the next request finds does not depend on the streams' backlog. */
    if (resident && af_resident_has_expired(&desk->realm, resident))
        af_desk_drop(desk, resident, false, "has expired");
}
