#include "storage/history/retrace.h"

#include "storage/base/replay.h"
#include "storage/history/parts.h"

/* With the mutex held. It is 0 during a scrub, and UINT64_MAX for a world without a history. */
static uint64_t revision_now(const af_retrace *retrace)
{
    const af_logbook *logbook = af_logbook_find(retrace->history, retrace->world);
    return !logbook ? UINT64_MAX : logbook->is_scrubbing ? 0 : logbook->revision;
}

void af_retrace_open(af_retrace *retrace)
{
    pthread_mutex_lock(&retrace->history->mutex);
    retrace->revision = revision_now(retrace);
    if (retrace->revision && retrace->revision != UINT64_MAX)
        retrace->bases = af_history_bases(retrace->history, retrace->world);
    pthread_mutex_unlock(&retrace->history->mutex);
}

bool af_retrace_is_current(af_retrace *retrace)
{
    pthread_mutex_lock(&retrace->history->mutex);
    bool is_current = retrace->revision && retrace->revision == revision_now(retrace);
    pthread_mutex_unlock(&retrace->history->mutex);
    return is_current;
}

void af_retrace_close(af_retrace *retrace)
{
    free(retrace->bases.items);
    retrace->bases = (af_bases){0};
}

/* Appends the next part. False at the end, and on any failure: the caller finds what it lacks. */
static bool read_part(af_retrace *retrace, af_part_reader *reader, af_buffer *bytes)
{
    pthread_mutex_lock(&retrace->history->mutex);
    bool found = !*retrace->is_cancelled && retrace->revision == revision_now(retrace) &&
                 af_part_fetch(retrace->history, reader);
    pthread_mutex_unlock(&retrace->history->mutex);
    return found && af_part_unpack(reader, bytes);
}

static bool fail_to_read(const af_retrace *retrace, af_error *error)
{
    return af_fail(error, AF_CODE_UNAVAILABLE, "%s",
                   *retrace->is_cancelled
                       ? "the daemon is stopping"
                       : "that part of the history is damaged, or has just given way to a later "
                         "one; try again, or ask for another time");
}

static bool load_before(af_world *world, af_reader *records, uint32_t kind)
{
    af_record record;
    for (af_reader rest = *records; af_read_record(&rest, &record) && record.kind < kind;
         *records = rest)
        if (!af_world_load(world, &record))
            return false;
    return true;
}

/* Records load in the order of their kinds, so those with text are merged into the rest. */
static bool load(af_retrace *retrace, af_world *world, int64_t base)
{
    af_part_reader texts = {retrace->world, AF_PART_TEXT, base, base, .id = 0}, bulk = texts;
    af_buffer text = {0}, piece = {0};
    bulk.kind = AF_PART_BULK;
    while (read_part(retrace, &texts, &text))
        continue;
    af_reader unloaded = {text.bytes, text.size};
    bool ok = true;
    for (; ok && read_part(retrace, &bulk, &piece); piece.size = 0) {
        af_record record;
        for (af_reader rest = {piece.bytes, piece.size}; ok && af_read_record(&rest, &record);)
            ok = load_before(world, &unloaded, record.kind) && af_world_load(world, &record);
    }
    ok = ok && load_before(world, &unloaded, AF_RECORD_KINDS) && af_world_finish_load(world);
    af_buffer_free(&text);
    af_buffer_free(&piece);
    af_buffer_free(&texts.stored);
    af_buffer_free(&bulk.stored);
    return ok;
}

af_world *af_retrace_load(af_retrace *retrace, const af_base *base, af_error *error)
{
    af_world *world = af_empty_world(retrace->name);
    if (!base->point.position)
        return world;
    if (load(retrace, world, base->id)) {
        af_world_follow_aliases(world);
        return world;
    }
    af_world_destroy(world);
    fail_to_read(retrace, error);
    return NULL;
}

typedef struct {
    af_world *world;
    af_point end;
    uint64_t position;
    af_arena arena;
    bool is_over;
} walk;

/* Under an alias a command may have less effect than it first had. That is no error here. */
static void take_command(walk *w, const af_command *command)
{
    af_arena_reset(&w->arena);
    AfRequest *request = af_command_request(command, &w->arena);
    const AfReply *answer = af_command_answer(command, &w->arena);
    af_header header = af_world_summary(w->world).header;
    int64_t start_ms = af_clock_read(&header, command->wall_ms);
    if (w->end.time_ms == AF_NEVER && command->position > w->end.position)
        w->end.time_ms = start_ms;
    w->is_over = command->position > w->end.position || start_ms > w->end.time_ms;
    if (!w->is_over) {
        w->is_over = request->kind_case == AF_REQUEST__KIND_PUBLISH &&
                     af_publish_cut(request->publish, answer, start_ms, w->end.time_ms);
        af_job_run(&(af_job){.world = w->world,
                             .request = request,
                             .recorded = answer,
                             .client = "",
                             .wall_ms = command->wall_ms,
                             .arena = &w->arena},
                   AF_UNLIMITED);
        w->position++;
    }
    if (w->is_over)
        af_world_stop_at(w->world, w->end.time_ms, request, answer);
}

bool af_retrace_run(af_retrace *retrace, af_world *world, af_point *end,
                    const af_follower *follower, af_error *error)
{
    walk w = {.world = world, .end = *end, .position = af_world_summary(world).header.position};
    af_part_reader reader = {retrace->world, AF_PART_RUN, w.position + 1, INT64_MAX, .id = 0};
    af_buffer run = {0};
    for (bool has_gap = false; !w.is_over && !has_gap && read_part(retrace, &reader, &run);
         run.size = 0) {
        af_reader rest = {run.bytes, run.size};
        for (af_command command; !w.is_over && !has_gap && af_command_read(&rest, &command);) {
            has_gap = command.position > w.position + 1 || *retrace->is_cancelled;
            if (has_gap || command.position <= w.position)
                continue;
            take_command(&w, &command);
            if (follower && w.position == command.position)
                w.is_over |= !follower->on_command(follower->context, w.position);
        }
    }
    bool ok = w.is_over || (w.position == end->position && end->time_ms != AF_NEVER);
    if (ok && !w.is_over)
        af_world_stop_at(world, end->time_ms, NULL, NULL);
    *end = (af_point){w.position, af_world_summary(world).header.now_ms};
    af_arena_free(&w.arena);
    af_buffer_free(&run);
    af_buffer_free(&reader.stored);
    return ok || fail_to_read(retrace, error);
}

size_t af_retrace_erased(af_retrace *retrace, uint64_t position, af_arena *arena, char ***names)
{
    af_database *database = &retrace->history->database;
    struct {
        char **all;
        size_t n_all;
    } erased = {0};
    pthread_mutex_lock(&retrace->history->mutex);
    if (retrace->revision == revision_now(retrace)) {
        sqlite3_stmt *rows =
            AF_QUERY(database, "SELECT alias FROM erasures WHERE world = ? AND position >= ?",
                     AF_INT(retrace->world), AF_INT(position));
        while (af_database_step(database, rows))
            AF_APPEND(arena, &erased, all) = af_read_text(arena, af_column_bytes(rows, 0));
        if (database->failed) /* The list may be short. */
            retrace->revision = 0;
    }
    pthread_mutex_unlock(&retrace->history->mutex);
    *names = erased.all;
    return erased.n_all;
}
