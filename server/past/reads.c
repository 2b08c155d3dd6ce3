#include "server/past/reads.h"

#include <string.h>

#include "server/past/spans.h"

/* In its call's arena. */
typedef struct {
    af_look look;
    af_capture capture;
    af_past_reads *reads;
    af_buffer save;
} reading;

bool af_request_reads_past(const AfRequest *request)
{
    AfRequest__KindCase kind = request->kind_case;
    return kind == AF_REQUEST__KIND_SAVE || kind == AF_REQUEST__KIND_HISTORY ||
           kind == AF_REQUEST__KIND_PLAYBACK || (request->at && kind != AF_REQUEST__KIND_APPLY);
}

/* Later commands cannot change a time that has passed, so the position does not count for one. */
static af_recent_key key_of(const af_look *look, const af_segment *segment)
{
    af_recent_key key = {look->retrace.revision, segment->base.id, segment->end};
    if (look->call->request->at->kind_case != AF_MOMENT__KIND_BEFORE &&
        key.end.time_ms < look->present.time_ms)
        key.end.position = 0;
    return key;
}

static af_world *take_recent(af_past_reads *reads, const af_recent_key *key)
{
    pthread_mutex_lock(&reads->mutex);
    af_world *world = memcmp(key, &reads->key, sizeof *key) == 0 ? reads->recent : NULL;
    if (world)
        reads->recent = NULL;
    pthread_mutex_unlock(&reads->mutex);
    return world;
}

/* Swaps it for the one that was kept. */
static void keep_recent(af_past_reads *reads, af_look *look, const af_recent_key *key)
{
    pthread_mutex_lock(&reads->mutex);
    af_world *old = reads->recent;
    reads->recent = look->world;
    reads->key = *key;
    reads->used_wall_ms = af_wall_ms(look->all->commits->loop);
    pthread_mutex_unlock(&reads->mutex);
    look->world = old;
}

af_world *af_past_reads_let_go(af_past_reads *reads, int64_t wall_ms)
{
    pthread_mutex_lock(&reads->mutex);
    af_world *world = reads->used_wall_ms < wall_ms ? reads->recent : NULL;
    if (world)
        reads->recent = NULL;
    pthread_mutex_unlock(&reads->mutex);
    return world;
}

static bool answer_as_of(af_look *look)
{
    reading *job = (reading *)look;
    af_call *call = look->call;
    af_segment segment;
    if (!af_look_locate(look, call->request->at, &segment))
        return false;
    af_recent_key key = key_of(look, &segment);
    if (!(look->world = take_recent(job->reads, &key)) && !af_look_rebuild(look, &segment))
        return false;

    if (call->request->kind_case == AF_REQUEST__KIND_SAVE) {
        af_buffer_free(&job->save);
        af_save_write_world(look->world, look->wall_ms, &job->save);
        af_shipment_frame(job->reads->shipments, call, &job->save, call->origin,
                          af_world_summary(look->world).header.now_ms);
    } else {
        call->job = (af_job){
            .world = look->world, .request = call->request, .client = "", .arena = &call->arena};
        af_job_run(&call->job, AF_UNLIMITED);
        af_call_frame(call, &call->job.reply);
    }
    keep_recent(job->reads, look, &key);
    af_look_discard_world(look);
    return true;
}

static void on_looked(af_look *look)
{
    reading *job = (reading *)look;
    if (look->ok) {
        af_shipment_offer(job->reads->shipments, look->call, &job->save);
        return;
    }
    af_buffer_free(&job->save);
    af_call_refuse(look->call);
}

static void write_save(uv_work_t *work)
{
    reading *job = AF_OWNER(work, reading, look.request);
    const af_capture *capture = &job->capture;
    af_save_write((af_save_label){.world = capture->source, .taken_wall_ms = capture->wall_ms},
                  capture->pieces.items, capture->pieces.count, &job->save);
    af_shipment_frame(job->reads->shipments, job->look.call, &job->save, capture->source,
                      capture->time_ms);
}

static void on_written(uv_work_t *work, int status)
{
    (void)status;
    reading *job = AF_OWNER(work, reading, look.request);
    af_capture_release(&job->capture);
    on_looked(&job->look);
}

static void on_captured(af_capture *capture)
{
    reading *job = AF_OWNER(capture, reading, capture);
    if (capture->error.code == AF_CODE_NOT_FOUND) { /* It may only have changed nodes. */
        af_capture_release(capture);
        af_host_enqueue(af_host_ensure(capture->all->hosts, capture->source), job->look.call);
        return;
    }
    job->look.call->error = capture->error;
    if ((job->look.ok = !capture->error.code))
        uv_queue_work(&capture->all->hosts->loop->uv, &job->look.request, write_save, on_written);
    else
        on_written(&job->look.request, 0);
}

void af_past_read(af_past_reads *reads, const af_host *host, af_call *call)
{
    const AfRequest *request = call->request;
    reading *job = af_arena_alloc(&call->arena, sizeof *job);
    job->reads = reads;
    job->look =
        (af_look){.call = call,
                  .work = request->at                                      ? answer_as_of
                          : request->kind_case == AF_REQUEST__KIND_HISTORY ? af_span_chronicle
                                                                           : af_span_play_back,
                  .done = on_looked};
    if (request->at || request->kind_case != AF_REQUEST__KIND_SAVE) {
        af_look_back(reads->looks, &job->look, host);
        return;
    }
    job->capture.source = af_arena_text(&call->arena, host->name);
    job->capture.on_end = on_captured;
    af_capture_queue(reads->captures, &job->capture);
}
