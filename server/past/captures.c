#include "server/past/captures.h"

#include <string.h>
#include <utlist.h>

#include "server/durable/saving.h"

enum { PIECE_BYTES = 1 << 20, PIECES_PER_VISIT = 4 };

void af_capture_queue(af_captures *all, af_capture *capture)
{
    capture->all = all;
    DL_APPEND(all->queue, capture);
}

void af_capture_release(af_capture *capture)
{
    AF_EACH (piece, &capture->pieces)
        free((void *)piece->bytes);
    free(capture->pieces.items);
    if (capture->all && capture->all->keeper == capture)
        capture->all->keeper = NULL;
}

static void begin(af_capture *capture, af_host *source)
{
    af_captures *all = capture->all;
    capture->incarnation = source->incarnation;
    capture->wall_ms = af_hosts_birth_ms(all->hosts);
    capture->memory_left = af_capacity_memory_left(all->capacity);
    if (!capture->on_piece) {
        all->keeper = capture;
        af_world_pump(source->world, af_wall_ms(all->hosts->loop), 0); /* Sets its time. */
        af_host_wake(source);
    }
    capture->time_ms = af_world_summary(source->world).header.now_ms;
    af_snapshot_begin(source->world, true);
    source->is_captured = true;
}

void af_capture_begin(af_captures *all, af_capture *capture, af_host *source)
{
    af_capture_queue(all, capture);
    begin(capture, source);
}

static void end(af_capture *capture)
{
    DL_DELETE(capture->all->queue, capture);
    if (capture->waiter)
        capture->waiter->working_wall_ms = 0;
    capture->on_end(capture);
}

/* All of a snapshot must be taken, even if it is not kept. False after the last piece. */
static bool take_piece(af_capture *capture, af_host *source)
{
    af_buffer piece;
    bool has_more = source->is_captured = !af_snapshot_take(source->world, PIECE_BYTES, &piece);
    capture->size += piece.size;
    if (capture->on_piece) {
        capture->on_piece(capture, piece, !has_more);
    } else if (capture->size * AF_MEMORY_PER_STORED_BYTE <= capture->memory_left) {
        AF_PUSH(&capture->pieces) = (af_reader){piece.bytes, piece.size};
    } else {
        af_buffer_free(&piece);
        af_error_set(&capture->error, AF_CODE_LIMIT,
                     "a copy of the world would pass the daemon's max-memory");
    }
    if (!has_more)
        end(capture);
    return has_more;
}

static bool is_stuck(const af_captures *all, const af_host *source)
{
    return source && af_host_is_long_away(source, af_wall_ms(all->hosts->loop));
}

/* An urgent checkpoint goes first. A capture whose source is in a long job lets other captures
 * begin. */
static bool may_begin(const af_captures *all, const af_host *source)
{
    const af_saving *saving = &source->saving;
    return af_host_may_be_captured(source) &&
           !(af_saving_may_begin(source) && (saving->asked || saving->is_pressed) &&
             !all->capacity->shortage) &&
           (!all->keeper || is_stuck(all, af_host_find(all->hosts, all->keeper->source)));
}

/* True if it has taken a piece or ended. */
static bool advance(af_capture *capture, int pieces)
{
    af_captures *all = capture->all;
    af_host *source = af_host_find(all->hosts, capture->source);
    if (!source || !source->summary.defined ||
        (capture->incarnation && capture->incarnation != source->incarnation)) {
        af_error_set(&capture->error, AF_CODE_NOT_FOUND,
                     "the world was dropped before it could be copied");
        end(capture);
        return true;
    }
    if (capture->waiter) /* It counts as part of the long job that it waits for. */
        capture->waiter->working_wall_ms = is_stuck(all, source) ? source->working_wall_ms : 0;
    if (!capture->incarnation && may_begin(all, source))
        begin(capture, source);
    if (!capture->incarnation || source->away ||
        (capture->on_piece && !af_archive_has_room(all->archive)))
        return false;
    while (pieces-- && take_piece(capture, source))
        continue;
    return true;
}

bool af_captures_serve(af_captures *all)
{
    af_capture *capture;
    DL_FOREACH (all->queue, capture)
        if (advance(capture, 1))
            return true;
    return false;
}

void af_captures_visit(af_captures *all, af_host *source)
{
    af_capture *capture;
    DL_FOREACH (all->queue, capture)
        if (strcmp(capture->source, source->name) == 0 && advance(capture, PIECES_PER_VISIT))
            return;
}
