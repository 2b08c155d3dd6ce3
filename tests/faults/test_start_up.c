/* Two faults in a row, which the simulator meets too seldom for a short run. */
#include <unistd.h>

#include "storage/sqlite/database.h"
#include "tests/core/fixture.h"
#include "tests/faults/disk.h"

static char folder[] = "/tmp/affectd-start-up-XXXXXX";

static bool next_sync_fails;
static int steps_left; /* Until the power goes; 0 never. */

static disk_verdict judge(disk_step step, const char *path)
{
    if (next_sync_fails && step == DISK_SYNC) {
        next_sync_fails = false;
        disk_disown(path);
        disk_freeze();
    } else if (steps_left && !--steps_left) {
        disk_freeze();
    }
    return DISK_FINE;
}

static void start(af_database *database)
{
    af_database_open(database, TEXT("%s/state.db", folder), false, AF_STATE_FILE);
    af_database_start(database, AF_STATE_FILE, 4096,
                      "CREATE TABLE rows (version INTEGER, filling BLOB)");
}

/* The failed commit changes pages of which the log has no earlier copy. */
static void fail_a_commit(void)
{
    af_database database;
    start(&database);
    for (int i = 0; i < 8; i++)
        AF_RUN(&database, "INSERT INTO rows VALUES (1, zeroblob(3000))");
    af_database_empty_log(&database);
    AF_RUN(&database, "INSERT INTO rows VALUES (1, zeroblob(3000))");
    next_sync_fails = true;
    AF_RUN(&database, "UPDATE rows SET version = 2, filling = zeroblob(2900)");
    af_database_close(&database);
    disk_thaw(true, 0, 0);
}

/* False if the power outlasts it. */
static bool lose_power_in_start_up(int step, unsigned chance)
{
    af_database database;
    steps_left = step;
    start(&database);
    bool was_cut = !steps_left;
    steps_left = 0;
    disk_freeze();
    af_database_close(&database);
    disk_thaw(false, (uint64_t)step, chance);
    return was_cut;
}

/* Returns the version that all rows have. */
static int64_t check_and_remove(void)
{
    af_database database;
    start(&database);
    af_database_check(&database);
    assert_string_equal(database.error.text, "");
    int64_t version = AF_RUN(&database, "SELECT max(version) FROM rows");
    assert_int_equal(
        AF_RUN(&database, "SELECT count(*) FROM rows WHERE version = ?", AF_INT(version)), 9);
    af_database_close(&database);
    unlink(TEXT("%s/state.db", folder));
    disk_forget();
    return version;
}

static void a_commit_whose_fsync_failed_is_whole_or_gone_after_a_power_cut_in_start_up(void **state)
{
    (void)state;
    for (unsigned chance = 0; chance <= 4; chance++) {
        bool was_cut = true;
        for (int step = 1; was_cut; step++) {
            fail_a_commit();
            was_cut = lose_power_in_start_up(step, chance);
            int64_t version = check_and_remove();
            assert_true(was_cut || version == 2); /* What a start has seen, it may have served. */
        }
    }
}

static void a_database_that_got_no_memory_stays_failed(void **state)
{
    (void)state;
    af_database database = {.failed = true};
    af_database_empty_log(&database);
    assert_true(database.failed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_commit_whose_fsync_failed_is_whole_or_gone_after_a_power_cut_in_start_up),
        TEST(a_database_that_got_no_memory_stays_failed),
    };
    if (!mkdtemp(folder))
        return 1;
    disk_install(judge);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    rmdir(folder);
    return failed;
}
