/* Random commands go through the daemon's own hosts, commits, checkpoints and recovery onto a disk
 * that fills and loses power. AFFECT_SEEDS=1000 tries more seeds, and AFFECT_SEED=17 that one. */
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "storage/folder/backup.h"
#include "tests/core/fixture.h"
#include "tests/core/generator.h"
#include "tests/faults/disk.h"
#include "tests/faults/machine.h"
#include "tests/faults/twin.h"

enum { SEEDS = 36, COMMANDS = 100, WINDOW = 8, STEPS_MAX = 200000, HEAD_BYTES = 16 };

typedef enum { POWER_CUT, KILL, FAILED_SYNC, RESTORE, STOP, ENDINGS } ending;

typedef struct {
    AfRequest *request;
    int64_t sent_wall_ms; /* The first time. */
    bool answered, accepted;
} command;

static command commands[COMMANDS];
static size_t answered, sent; /* All before these are answered, and sent in this life. */
static uint64_t seed;
static char top[] = "/tmp/affectd-simulator-XXXXXX";
static const char *folder;
static ProtobufCBinaryData saves[2]; /* The latest of each world. */
static bool may_lack_history;        /* A full disk or a backup has had its way. */

static struct {
    ending how;
    uint32_t steps_left; /* Of the disk; 0 never ends. */
    bool is_starting, is_over, is_full;
    uint8_t head[HEAD_BYTES];
} life;

static struct {
    size_t endings[ENDINGS], start_ups, full_writes, repeats, file_syncs, looks;
    uint64_t trace;
} seen;

#define CHECK(condition, ...) ((condition) ? (void)0 : fail_with_seed(TEXT(__VA_ARGS__)))

static void fail_with_seed(const char *what)
{
    fprintf(stderr, "AFFECT_SEED=%" PRIu64 " fails, leaving %s: %s\n", seed, top, what);
    _exit(1);
}

/* NOLINTBEGIN(*reserved-identifier): the linker's --wrap sets this name. */
void __wrap_af_die(const char *cause);
void __wrap_af_die(const char *cause)
{
    fail_with_seed(cause);
}
/* NOLINTEND(*reserved-identifier) */

/* The one file that SQLite does not write. */
static void move_head(bool back)
{
    int head = open(TEXT("%s/journal.db-head", folder), O_RDWR | O_CLOEXEC);
    if (back)
        (void)!write(head, life.head, HEAD_BYTES);
    else
        (void)!read(head, life.head, HEAD_BYTES);
    close(head);
}

/* The daemon goes on to a clean stop, to free its memory, but nothing of that counts. */
static void end_life(void)
{
    life.is_over = true;
    move_head(false);
    disk_freeze();
}

static disk_verdict judge(disk_step step, const char *path)
{
    seen.trace = seen.trace * 31 + step + strlen(path) + (uint64_t)wall_ms;
    seen.file_syncs += step == DISK_SYNC && strstr(path, "/snapshot-");
    if (life.steps_left && (life.how != FAILED_SYNC || step == DISK_SYNC) && !--life.steps_left) {
        if (life.how == FAILED_SYNC)
            disk_disown(path);
        end_life();
    }
    if (step == DISK_WRITE && life.steps_left && !life.is_starting && !roll(1500))
        life.is_full = true;
    bool refuses = step == DISK_WRITE && life.is_full && !life.is_over;
    seen.full_writes += refuses;
    may_lack_history |= refuses && strstr(path, "/history.db");
    return refuses ? DISK_FULL : DISK_FINE;
}

static AfRequest *invent_rewind(size_t index)
{
    AfRequest *request = request_of(AF_REQUEST__KIND_REWIND);
    AfRewind *rewind = request->rewind;
    rewind->kind_case = roll(4) ? AF_REWIND__KIND_TO : AF_REWIND__KIND_UNDO;
    if (rewind->kind_case == AF_REWIND__KIND_UNDO) {
        rewind->undo = true;
        return request;
    }
    rewind->to = AF_NEW(&arena, moment);
    rewind->to->kind_case = roll(3) ? AF_MOMENT__KIND_BEFORE : AF_MOMENT__KIND_AGO_MS;
    rewind->to->before =
        roll(rewind->to->kind_case == AF_MOMENT__KIND_BEFORE ? index / 2 + 1 : 9000);
    return request;
}

/* A Restore gets its save when it is first sent. */
static AfRequest *invent_for_past(size_t index)
{
    if (!roll(3))
        return invent_rewind(index);
    AfRequest *request = request_of(roll(2) ? AF_REQUEST__KIND_SAVE : AF_REQUEST__KIND_RESTORE);
    if (request->kind_case == AF_REQUEST__KIND_RESTORE)
        request->restore->replace = true;
    return request;
}

static AfRequest *invent(size_t index, bool defined[2])
{
    uint32_t place = index < 2 ? index : !roll(3);
    AfRequest *request;
    if (index > 2 && !roll(defined[place] ? 8 : 2)) {
        request = invent_for_past(index);
    } else if (!defined[place] && defined[!place] && roll(2)) {
        request = applying("{}");
        request->apply->from = place ? "town" : "crypt";
    } else if (!defined[place] || !roll(25)) {
        request = applying(generate("$world"));
    } else if (!roll(15)) {
        request = request_of(roll(4) ? AF_REQUEST__KIND_SYNC : AF_REQUEST__KIND_DROP_WORLD);
    } else if (!roll(8)) {
        request = publishing(generate(place ? "{move: $character, to_world: town}"
                                            : "{move: $character, to_world: crypt}"));
    } else if (!place && !roll(12)) {
        request = publishing(generate("{copy: $character, to_world: crypt}"));
    } else {
        request = publishing(generate(roll(2) ? "[$step]" : "[$step, $step, $step, $step]"));
    }
    defined[place] |= request->kind_case == AF_REQUEST__KIND_APPLY;
    defined[place] &= request->kind_case != AF_REQUEST__KIND_DROP_WORLD;
    request->world = place ? "crypt" : "town";
    request->id = index + 1;
    request->ticket = AF_NEW(&arena, ticket);
    request->ticket->number = index + 1;
    return request;
}

static void on_answer(af_call *call)
{
    if (life.is_over)
        return;
    command *own = &commands[call->request->id - 1];
    const AfReply *reply = af_call_reply(call);
    if (reply->kind_case == AF_REPLY__KIND_SAVE_PIECE)
        saves[*own->request->world == 'c'] =
            ((AfSavePiece *)af_arena_clone(&arena, &reply->save_piece->base))->data;
    own->answered = true;
    own->accepted = reply->kind_case == AF_REPLY__KIND_PUBLISHED ||
                    reply->kind_case == AF_REPLY__KIND_APPLIED ||
                    reply->kind_case == AF_REPLY__KIND_RESTORED;
    seen.repeats += reply->kind_case == AF_REPLY__KIND_PUBLISHED && reply->published->repeated;
    while (answered < COMMANDS && commands[answered].answered)
        answered++;
}

static void send_next(void)
{
    while (sent < COMMANDS && commands[sent].answered)
        sent++;
    if (sent == COMMANDS || sent >= answered + WINDOW)
        return;
    command *next = &commands[sent];
    int64_t first_wall_ms = next->sent_wall_ms ? next->sent_wall_ms : wall_ms;
    if (next->request->kind_case == AF_REQUEST__KIND_RESTORE && !next->sent_wall_ms) {
        next->request->restore->source_case = AF_RESTORE__SOURCE_DATA;
        next->request->restore->data = saves[(*next->request->world == 'c') == (roll(5) > 0)];
    }
    next->request->ticket->answered_below = answered + 1;
    next->request->ticket->age_ms = next->sent_wall_ms ? 1 + wall_ms - first_wall_ms : 0;
    if (machine_submit(next->request, "game", on_answer)) {
        next->sent_wall_ms = first_wall_ms;
        sent++;
    }
}

static bool is_at_rest(void)
{
    for (const af_host *host = server.hosts.by_name; host; host = host->hh.next)
        if (host->summary.absences)
            return false;
    return answered == COMMANDS && !server.calls.open && !server.capacity.shortage;
}

static void take_backup(void)
{
    af_error error;
    int backup = af_backup_make(&server.folder, af_wall_ms(&server.loop), &error);
    CHECK(backup >= 0, "%s", error.text);
    int copy = open(TEXT("%s/backup", top), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    while (sendfile(copy, backup, NULL, 1 << 20) > 0)
        continue;
    close(copy);
    close(backup);
    end_life();
}

static void live(void)
{
    for (int steps = 0; !life.is_over; steps++) {
        CHECK(steps < STEPS_MAX, "it is stuck at command %zu", answered + 1);
        bool is_due = is_at_rest() || (life.how >= RESTORE && !roll(200));
        life.is_full &= roll(150) > 0;
        if (is_due && life.how == RESTORE && !server.checkpoints.stage &&
            !server.checkpoints.writer.pending) {
            life.is_full = false;
            take_backup();
        } else if (is_due && life.how < RESTORE) {
            end_life();
        } else if (is_due && life.how == STOP && !server.capacity.shortage && !life.is_full) {
            return;
        }
        wall_ms += roll(10) ? 0 : roll(1000);
        if (!life.is_over && !roll(8))
            send_next();
        machine_step();
    }
}

/* A write that has met a full disk would make a stop give up. */
static void let_threads_finish(void)
{
    life.is_full = false;
    while (server.commits.writer.pending || server.checkpoints.writer.pending ||
           server.checkpoints.stage || server.checkpoints.large.open || server.past.swaps.all)
        machine_step();
}

static const AfReply *looked;

static void on_looked(af_call *call)
{
    looked = af_arena_clone(&arena, &af_call_reply(call)->base);
}

static void compare_past(char *name)
{
    AfRequest *request = request_of(AF_REQUEST__KIND_DIGEST);
    request->world = name;
    request->at = AF_NEW(&arena, moment);
    request->at->kind_case = AF_MOMENT__KIND_BEFORE;
    const char *digest = twin_recall(name, &request->at->before);
    looked = NULL;
    if (!digest || !machine_submit(request, "", on_looked))
        return;
    for (int steps = 0; !looked; steps++) {
        CHECK(steps < STEPS_MAX, "looking back on %s is stuck", name);
        machine_step();
    }
    bool is_lacking = af_reply_code(looked) == AF_CODE_NOT_FOUND && may_lack_history;
    CHECK(is_lacking || !af_reply_code(looked), "%s", looked->error->message);
    CHECK(is_lacking || strcmp(looked->digest, digest) == 0, "%s differs before command %" PRIu64,
          name, request->at->before);
    seen.looks += !is_lacking;
}

static void start_and_compare(void)
{
    af_error error;
    CHECK(machine_start(folder, &error), "%s", error.text);
    const char *wrong = twin_compare();
    CHECK(!wrong, "%s", wrong);
    for (size_t i = 0; i < COMMANDS; i++)
        CHECK(!commands[i].accepted || twin_has_taken("game", i + 1),
              "command %zu was acknowledged, and is lost", i + 1);
    compare_past("town");
    compare_past("crypt");
}

/* While the logs that the last life left are being written out again, or just after. */
static void fail_in_start_up(ending how)
{
    af_error error;
    memset(&life, 0, sizeof life);
    life.how = how;
    life.steps_left = 1 + roll(how == FAILED_SYNC ? 6 : roll(2) ? 40 : 200);
    life.is_starting = true;
    CHECK(machine_start(folder, &error), "%s", error.text);
    if (!life.is_over)
        end_life();
    af_server_free(&server);
    disk_thaw(how != POWER_CUT, roll(1000), roll(5));
    move_head(true);
    seen.start_ups++;
}

static void live_once(void)
{
    af_error error;
    memset(&life, 0, sizeof life);
    life.how = roll(2) ? POWER_CUT : roll(ENDINGS);
    start_and_compare();
    life.steps_left = life.how >= RESTORE       ? 0
                      : life.how == FAILED_SYNC ? 1 + roll(20)
                                                : 1 + roll(roll(3) ? 1200 : 30);
    sent = answered;
    live();
    let_threads_finish();
    machine_stop();
    seen.endings[life.how]++;
    if (life.how == RESTORE) {
        disk_forget();
        may_lack_history = true;
        CHECK(af_backup_restore(&(af_restoration){.backup = TEXT("%s/backup", top)}, folder, true,
                                &error),
              "%s", error.text);
    } else if (life.is_over) {
        disk_thaw(life.how != POWER_CUT, roll(1000), roll(5));
        move_head(true);
    }
    while (life.how == FAILED_SYNC ? roll(4) : !roll(8))
        fail_in_start_up(roll(3) ? POWER_CUT : FAILED_SYNC);
    wall_ms += roll(5000);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

/* After a clean stop, the folder has no snapshot file but those that hold something. */
static void check_files(void)
{
    af_state *state = af_state_open(TEXT("%s/state.db", folder), true);
    af_snapshot_files_find(&state->files);
    size_t needed = AF_RUN(&state->database, "SELECT count(DISTINCT file) FROM stored_places");
    CHECK(state->files.doubtful.count == needed, "it has %zu snapshot files, and needs %zu",
          state->files.doubtful.count, needed);
    af_state_close(state);
}

/* Returns a hash of all that the disk was asked to do, and when. */
static uint64_t simulate(uint64_t number)
{
    tear_down(NULL);
    set_up(NULL);
    seed_dice(seed = number);
    folder = TEXT("%s/data", top);
    bool defined[2] = {false, false};
    for (size_t i = 0; i < COMMANDS; i++)
        commands[i] = (command){.request = invent(i, defined)};
    seen.trace = answered = 0;
    saves[0] = saves[1] = (ProtobufCBinaryData){0};
    may_lack_history = false;
    while (answered < COMMANDS)
        live_once();
    memset(&life, 0, sizeof life);
    life.how = STOP;
    start_and_compare();
    machine_stop();
    check_files();
    twin_clear();
    disk_forget();
    nftw(folder, remove_entry, 4, FTW_DEPTH);
    return seen.trace;
}

static uint64_t setting(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

static void crashes_lose_nothing_acknowledged_and_repeat_nothing(void **state)
{
    (void)state;
    uint64_t count = getenv("AFFECT_SEED") ? 1 : setting("AFFECT_SEEDS", SEEDS);
    for (uint64_t i = 0; i < count; i++)
        simulate(setting("AFFECT_SEED", i));
    print_message(
        "%" PRIu64 " seeds: %zu power cuts, %zu kills, %zu failed syncs, %zu restores, %zu "
        "stops, %zu failures in start-up, %zu writes to a full disk, %zu resends answered from the "
        "record, %zu snapshot files\n",
        count, seen.endings[POWER_CUT], seen.endings[KILL], seen.endings[FAILED_SYNC],
        seen.endings[RESTORE], seen.endings[STOP], seen.start_ups, seen.full_writes, seen.repeats,
        seen.file_syncs);
    print_message("%zu saves restored, %zu rewinds, %zu looks back after a restart\n",
                  twin_swaps(false), twin_swaps(true), seen.looks);
    if (count < SEEDS)
        return;
    assert_true(twin_swaps(false) && twin_swaps(true) && seen.looks);
    assert_true(seen.start_ups && seen.full_writes && seen.repeats && seen.file_syncs);
    for (unsigned i = 0; i < af_event__descriptor.n_fields; i++)
        if (!twin_count(af_event__descriptor.fields[i].id))
            fail_msg("no `%s` was applied", af_event__descriptor.fields[i].name);
}

static void a_seed_repeats_its_run(void **state)
{
    (void)state;
    uint64_t first = simulate(1);
    assert_int_not_equal(simulate(2), first);
    assert_int_equal(simulate(1), first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(crashes_lose_nothing_acknowledged_and_repeat_nothing),
        TEST(a_seed_repeats_its_run),
    };
    if (sodium_init() < 0 || !mkdtemp(top))
        return 1;
    disk_install(judge);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    nftw(top, remove_entry, 4, FTW_DEPTH);
    return failed;
}
