/* The library and tokens. TLS is tested through the command, in tests/e2e. */
#include <poll.h>
#include <signal.h>
#include <string.h>

#include "tests/client/stage.h"

/* The first, which shuts the stage's own client out. */
static const char *create_token(stage *s)
{
    AfCreateToken request = AF_CREATE_TOKEN__INIT;
    request.name = "ops";
    request.role = AF_ROLE_ADMIN;
    const AfReply *reply = af_client_call(
        s->client, &AF_REQUEST_OF(CREATE_TOKEN, create_token, &request), &s->arena, &s->error);
    assert_non_null(reply);
    return reply->token->secret;
}

static void a_denied_client_fails_at_once_until_it_is_told_to_connect(void **state)
{
    stage *s = *state;
    af_client_def def = stage_def(s);
    def.token = create_token(s);
    af_client *admin = af_client_open(&def, &s->error);
    def.token = "wrong";
    af_client_close(s->client);
    s->client = af_client_open(&def, &s->error);

    assert_true(af_client_subscribe(s->client, NULL, collect, &s->first, &s->error));
    assert_int_equal(await_reply(s, &s->first, 0)->error->code, AF_CODE_DENIED);
    AfEvent event = tick();
    assert_false(af_client_queue(s->client, &event, &s->error));
    assert_int_equal(s->error.code, AF_CODE_DENIED);
    assert_int_equal(af_client_wait(s->client).timeout_ms, -1);

    AfRevokeToken revoke = AF_REVOKE_TOKEN__INIT;
    revoke.name = "ops";
    assert_non_null(af_client_call(admin, &AF_REQUEST_OF(REVOKE_TOKEN, revoke_token, &revoke),
                                   &s->arena, &s->error));
    af_client_close(admin);
    assert_false(af_client_connect(s->client, &s->error));
    assert_int_equal(s->error.code, AF_CODE_DENIED); /* Without its last token it stays shut. */

    kill_daemon(s);
    assert_false(af_client_connect(s->client, &s->error));
    assert_int_equal(s->error.code, AF_CODE_UNAVAILABLE);
    assert_true(af_client_subscribe(s->client, NULL, NULL, NULL, &s->error));
}

/* Opening connects to nothing. */
static bool opens(stage *s, const char *host, af_client_def def)
{
    def.server = af_arena_printf(&s->arena, "%s%s", host, strchr(s->server, ':'));
    af_client *client = af_client_open(&def, &s->error);
    bool opened = client;
    af_client_close(client);
    return opened;
}

static void a_token_is_for_loopback_or_tls_unless_plaintext_is_allowed(void **state)
{
    stage *s = *state;
    af_client_def def = stage_def(s);
    assert_true(opens(s, "0.0.0.0", def));
    def.token = "secret";
    assert_true(opens(s, "localhost", def));
    assert_true(opens(s, "[::ffff:127.0.0.1]", def));
    assert_true(opens(s, "tls://0.0.0.0", def));
    assert_false(opens(s, "[::ffff:0.0.0.0]", def));
    assert_false(opens(s, "0.0.0.0", def));
    assert_non_null(strstr(s->error.text, "plaintext"));
    assert_false(opens(s, af_arena_printf(&s->arena, "%s,0.0.0.0", s->server), def));
    def.allow_plaintext = true;
    assert_true(opens(s, "0.0.0.0", def));
}

static void a_handshake_with_a_stalled_daemon_does_not_block_a_poll(void **state)
{
    stage *s = *state;
    af_client_def def = stage_def(s);
    def.tls = true;
    af_client_close(s->client);
    s->client = af_client_open(&def, &s->error);
    kill(s->daemon, SIGSTOP);
    AfRequest request = one_tick(&s->arena);
    assert_true(af_client_submit(s->client, &request, collect, &s->first, &s->error));
    for (int i = 0; i < 10; i++)
        af_client_poll(s->client, 10);
    assert_int_equal(af_client_wait(s->client).events, POLLIN);

    kill(s->daemon, SIGCONT); /* It speaks no TLS. */
    assert_int_equal(await_reply(s, &s->first, 0)->error->code, AF_CODE_PROTOCOL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_denied_client_fails_at_once_until_it_is_told_to_connect),
        STAGE_TEST(a_token_is_for_loopback_or_tls_unless_plaintext_is_allowed),
        STAGE_TEST(a_handshake_with_a_stalled_daemon_does_not_block_a_poll),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
