#include "server/past/bases.h"

enum {
    REVIEW_MS = 100,
    OPEN_MAX = 64,
    REPLAY_MS = 250, /* Less is not worth a base. */
    LOADED_BYTES_PER_MS = 200000,
    WRITTEN_PER_BASE_BYTE = 12, /* A base is compressed to under half. */
    SMALL_CHARACTERS_MAX = 5000,
    SMALL_BYTES_MAX = 128 << 20,
    ALLOWANCE_BYTES = 512 << 20,
    ALLOWANCE_BYTES_PER_MS = 128,
    BASES_PER_KEEP = 7,
    /* A large capture holds up the next snapshot, so it begins only soon after the last. */
    LARGE_TAIL_MS_MAX = 2000,
    PAUSE_MS = 2000, /* Between two tries to take a base that is needed. */
    RETRY_MS = 10 * AF_MINUTE_MS,
};

typedef struct {
    af_capture capture;
    af_base_taker *taker;
    uint64_t world;
} taking;

static void on_piece(af_capture *capture, af_buffer records, bool is_last)
{
    const taking *job = (taking *)capture;
    af_archive_add_piece(job->taker->archive, job->world, records, is_last);
}

static void on_end(af_capture *capture)
{
    ((taking *)capture)->taker->open--;
    free((void *)capture->source);
    free(capture);
}

static bool fits(const af_archive *archive, uint64_t estimate)
{
    return archive->is_open && estimate <= archive->bytes_allowed / 2;
}

static void take(af_base_taker *taker, af_host *host, af_base base)
{
    af_header header = af_world_summary(host->world).header;
    base.point = (af_point){header.position, header.now_ms};
    base.wall_ms = af_wall_ms(host->hosts->loop);
    base.birth_ms = header.created_wall_ms;
    af_archive_begin_base(taker->archive, host, base);

    af_host_past *past = &host->past;
    past->spent_ns = past->measured_ns = past->written_bytes = past->extent.tail_bytes = 0;
    past->extent.base_wall_ms = base.wall_ms;
    past->next_wall_ms = past->extent.is_kept ? 0 : base.wall_ms + PAUSE_MS;
    taking *job = af_alloc(sizeof *job);
    *job = (taking){{.source = af_copy_text(host->name), .on_piece = on_piece, .on_end = on_end},
                    taker,
                    af_host_journal_id(host)};
    taker->open++;
    af_capture_begin(taker->captures, &job->capture, host);
}

void af_base_take(af_base_taker *taker, af_host *host, af_base base)
{
    if (fits(taker->archive, af_snapshot_estimate(host->world, true)))
        take(taker, host, base);
    else
        af_archive_drop(taker->archive, host);
}

/* Without one the history could not start, or its oldest part could never go. */
static bool needs_base(const af_archive *archive, const af_host *host, int64_t wall_ms)
{
    const af_host_past *past = &host->past;
    const af_extent *extent = &past->extent;
    if (wall_ms < past->next_wall_ms)
        return false;
    if (!extent->is_kept)
        return !past->lost_wall_ms || wall_ms > past->lost_wall_ms + RETRY_MS;
    return extent->tail_bytes > archive->bytes_allowed / 4 ||
           (host->summary.header.position > extent->base_position &&
            wall_ms > extent->base_wall_ms + archive->keep_ms / BASES_PER_KEEP);
}

static bool is_paid_for(af_base_taker *taker, const af_host *host, uint64_t estimate,
                        int64_t wall_ms)
{
    if (host->past.spent_ns / AF_NS_PER_MS < estimate / LOADED_BYTES_PER_MS)
        return false;
    if (host->past.written_bytes >= WRITTEN_PER_BASE_BYTE * estimate)
        return true;
    int64_t repaid_wall_ms =
        AF_GREATER(taker->repaid_wall_ms, wall_ms) + (int64_t)(estimate / ALLOWANCE_BYTES_PER_MS);
    if (estimate > SMALL_BYTES_MAX || host->summary.characters > SMALL_CHARACTERS_MAX ||
        repaid_wall_ms > wall_ms + ALLOWANCE_BYTES / ALLOWANCE_BYTES_PER_MS)
        return false;
    taker->repaid_wall_ms = repaid_wall_ms;
    return true;
}

static void take_if_due(af_base_taker *taker, af_host *host, int64_t wall_ms)
{
    af_host_past *past = &host->past;
    const af_saving *saving = &host->saving;
    if (!taker->archive->is_open || !host->id || !af_host_may_be_captured(host) || host->halted ||
        saving->asked || saving->is_pressed || taker->open >= OPEN_MAX ||
        host->hosts->loop->stop_by_wall_ms)
        return;
    bool is_needed = needs_base(taker->archive, host, wall_ms);
    if (!is_needed &&
        (!past->extent.is_kept || past->spent_ns < past->measured_ns + REPLAY_MS * AF_NS_PER_MS))
        return;

    uint64_t estimate = af_snapshot_estimate(host->world, true);
    past->measured_ns = past->spent_ns;
    past->next_wall_ms = is_needed ? wall_ms + PAUSE_MS : past->next_wall_ms;
    /* A capture may come to hold a copy of all that changes while it is taken. */
    if (!fits(taker->archive, estimate) ||
        af_capacity_memory_left(taker->archive->capacity) < 2 * estimate ||
        (estimate > SMALL_BYTES_MAX && saving->tail.spent_ns > LARGE_TAIL_MS_MAX * AF_NS_PER_MS) ||
        (!is_needed && !is_paid_for(taker, host, estimate, wall_ms)))
        return;
    take(taker, host, (af_base){.kind = AF_BASE_PLAIN});
}

void af_bases_visit(af_base_taker *taker, af_host *host)
{
    take_if_due(taker, host, af_wall_ms(host->hosts->loop));
}

void af_bases_serve(af_base_taker *taker)
{
    const af_hosts *hosts = taker->archive->hosts;
    int64_t wall_ms = af_wall_ms(hosts->loop);
    if (wall_ms < taker->review_wall_ms)
        return;
    taker->review_wall_ms = wall_ms + REVIEW_MS;
    for (af_host *host = hosts->by_name; host; host = host->hh.next)
        take_if_due(taker, host, wall_ms);
}
