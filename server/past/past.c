#include "server/past/past.h"

#include <sodium.h>

#include <utlist.h>

enum { RECENT_MS = 30000 };

void af_past_init(af_past *past, af_checkpoints *checkpoints)
{
    af_archive *archive = checkpoints->archive;
    *past = (af_past){.captures = {.hosts = checkpoints->hosts,
                                   .capacity = archive->capacity,
                                   .archive = archive},
                      .bases = {.archive = archive, .captures = &past->captures},
                      .looks = {.archive = archive, .commits = checkpoints->commits},
                      .shipments = {archive->capacity, {.randomise = randombytes_buf}},
                      .reads = {.looks = &past->looks,
                                .captures = &past->captures,
                                .shipments = &past->shipments,
                                .mutex = PTHREAD_MUTEX_INITIALIZER},
                      .swaps = {.checkpoints = checkpoints, .bases = &past->bases},
                      .restores = {&past->swaps, &past->looks, &past->shipments}};
}

void af_past_free(af_past *past)
{
    af_world *recent = af_past_reads_let_go(&past->reads, AF_NEVER);
    if (recent)
        af_world_destroy(recent);
    af_shipping_advance(&past->shipments.shipping, AF_NEVER);
}

bool af_past_serve(af_past *past)
{
    af_hosts *hosts = past->captures.hosts;
    int64_t wall_ms = af_wall_ms(hosts->loop);
    af_world *recent = af_past_reads_let_go(
        &past->reads, past->captures.capacity->shortage ? AF_NEVER : wall_ms - RECENT_MS);
    if (recent)
        af_hosts_dispose(hosts, recent);
    past->looks.is_cancelled = hosts->loop->stopping;
    af_shipping_advance(&past->shipments.shipping, wall_ms);
    af_bases_serve(&past->bases);
    bool has_more = af_captures_serve(&past->captures);
    af_swaps_serve(&past->swaps);
    return has_more;
}

void af_past_visit(af_past *past, af_host *host)
{
    af_bases_visit(&past->bases, host);
    af_captures_visit(&past->captures, host);
}

bool af_past_takes(af_past *past, af_host *host)
{
    af_call *call = host->calls;
    AfRequest__KindCase kind = call->request->kind_case;
    if (kind == AF_REQUEST__KIND_RESTORE || kind == AF_REQUEST__KIND_REWIND) {
        af_restore_begin(&past->restores, host);
        return true;
    }
    if (!af_request_reads_past(call->request))
        return false;
    DL_DELETE(host->calls, call);
    af_past_read(&past->reads, host, call);
    return true;
}
