/* The library against a daemon whose name comes to stand for another address. */
#include <dlfcn.h>
#include <netdb.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tests/client/stage.h"

#define NAME "affect.test"

enum { STALL_MS_MAX = 20000 };

static const char *_Atomic name_stands_for; /* NULL while it is not found. */
static atomic_bool stalled;
static atomic_int lookups_waiting;

/* Stands in for the name server, and for NAME alone. */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *req,
                struct addrinfo **pai)
{
    if (!strcmp(name, NAME) && !(req->ai_flags & AI_NUMERICHOST)) {
        lookups_waiting++;
        for (int ms = 0; stalled && ms < STALL_MS_MAX; ms++)
            usleep(1000);
        lookups_waiting--;
        if (!(name = name_stands_for))
            return EAI_NONAME;
    }
    __typeof__(getaddrinfo) *real = dlsym(RTLD_NEXT, "getaddrinfo");
    return real(name, service, req, pai);
}

static void connect_by_name(stage *s)
{
    name_stands_for = "127.0.0.1";
    stalled = false;
    af_client_def def = stage_def(s);
    def.server = af_arena_printf(&s->arena, NAME "%s", strchr(s->server, ':'));
    def.give_up_ms = 10000;
    use_client(s, &def);
}

static void restart_at(stage *s, const char *host)
{
    kill_daemon(s);
    const char *port = af_arena_text(&s->arena, strchr(s->server, ':'));
    snprintf(s->server, sizeof s->server, "%s%s", host, port);
    start_daemon(s);
}

static void submit_tick(stage *s)
{
    AfRequest request = one_tick(&s->arena);
    assert_true(af_client_submit(s->client, &request, collect, &s->first, &s->error));
}

static void assert_tick_applied(stage *s)
{
    assert_int_equal(await_reply(s, &s->first, 0)->kind_case, AF_REPLY__KIND_PUBLISHED);
    assert_int_equal(ticks_applied(s), 1);
}

/* A poll that did the lookup itself would never return while one is waiting. */
static void poll_until_lookup_waits(stage *s)
{
    while (!lookups_waiting) {
        assert_int_equal(s->first.replies.count, 0);
        af_client_poll(s->client, 10);
    }
}

static void a_daemon_is_found_at_its_new_address(void **state)
{
    stage *s = *state;
    connect_by_name(s);

    restart_at(s, "127.0.0.2");
    name_stands_for = "127.0.0.2";
    submit_tick(s);

    assert_tick_applied(s);
}

static void polls_return_while_the_name_server_is_slow(void **state)
{
    stage *s = *state;
    connect_by_name(s);
    restart_at(s, "127.0.0.2");
    stalled = true;
    submit_tick(s);

    poll_until_lookup_waits(s);
    for (int frame = 0; frame < 100; frame++) /* Long enough for another dial. */
        af_client_poll(s->client, 10);
    assert_int_equal(lookups_waiting, 1);

    name_stands_for = "127.0.0.2";
    stalled = false;
    assert_tick_applied(s);
}

static void the_last_address_serves_while_the_name_is_not_found(void **state)
{
    stage *s = *state;
    connect_by_name(s);

    name_stands_for = NULL;
    restart_at(s, "127.0.0.1");
    submit_tick(s);

    assert_tick_applied(s);
}

static void the_last_address_serves_and_closing_does_not_wait_while_a_lookup_hangs(void **state)
{
    stage *s = *state;
    connect_by_name(s);
    stalled = true;
    restart_at(s, "127.0.0.1");
    submit_tick(s);

    poll_until_lookup_waits(s);
    assert_tick_applied(s);
    af_client_close(s->client);
    s->client = NULL;

    assert_int_equal(lookups_waiting, 1);
    for (stalled = false; lookups_waiting;)
        usleep(1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_daemon_is_found_at_its_new_address),
        STAGE_TEST(polls_return_while_the_name_server_is_slow),
        STAGE_TEST(the_last_address_serves_while_the_name_is_not_found),
        STAGE_TEST(the_last_address_serves_and_closing_does_not_wait_while_a_lookup_hangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
