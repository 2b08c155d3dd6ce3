#include "tests/client/stage.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_S = 60 };

void start_daemon(stage *s)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    s->daemon = fork();
    if (!s->daemon) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(ends[1], STDOUT_FILENO);
        execl(AFFECTD, "affectd", "--data", s->folder, "--listen", s->server, "--http",
              "127.0.0.1:0", NULL);
        _exit(127);
    }
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    char line[256] = "";
    assert_non_null(fgets(line, sizeof line, output));
    assert_int_equal(sscanf(line, "affectd ready tcp=%63s", s->server), 1);
    fclose(output);
}

void kill_daemon(stage *s)
{
    if (s->daemon > 0) {
        kill(s->daemon, SIGKILL);
        waitpid(s->daemon, NULL, 0);
    }
    s->daemon = 0;
}

static void keep_refusal(void *context, const AfEvent *event, const AfError *error)
{
    stage *s = context;
    AF_PUSH(&s->refused) = af_arena_clone(&s->arena, &event->base);
    AF_PUSH(&s->refusals) = af_arena_clone(&s->arena, &error->base);
}

af_client_def stage_def(stage *s)
{
    af_client_def def = af_client_def_default();
    def.server = s->server;
    def.world = "village";
    def.on_refusal = keep_refusal;
    def.context = s;
    return def;
}

void use_client(stage *s, const af_client_def *def)
{
    af_client_close(s->client);
    s->client = af_client_open(def, &s->error);
    assert_non_null(s->client);
    assert_true(af_client_connect(s->client, &s->error));
}

static void create_village(stage *s)
{
    af_arena *arena = &s->arena;
    AfApply *apply = AF_NEW(arena, apply);
    AfDefinition *world = apply->definition = AF_NEW(arena, definition);
    world->clock = AF_CLOCK_MANUAL;
    for (int i = 0; i < 2; i++) {
        AfDefinition__CharactersEntry *character = AF_NEW(arena, definition__characters_entry);
        character->key = i ? "bob" : "ann";
        character->value = AF_NEW(arena, profile);
        AF_APPEND(arena, world, characters) = character;
    }
    AfTags *sting = AF_NEW(arena, tags);
    AF_APPEND(arena, sting, tags) = AF_TAG_BAD_ACT_OTHER;
    AfDefinition__ActsEntry *insult = AF_NEW(arena, definition__acts_entry);
    insult->key = "insult";
    insult->value = AF_NEW(arena, act);
    insult->value->target = insult->value->witness = sting;
    AF_APPEND(arena, world, acts) = insult;
    AfDefinition__OutputsEntry *price = AF_NEW(arena, definition__outputs_entry);
    price->key = "price";
    price->value = "1 - opinion(self, other)";
    AF_APPEND(arena, world, outputs) = price;
    assert_non_null(
        af_client_call(s->client, &AF_REQUEST_OF(APPLY, apply, apply), arena, &s->error));
}

int stage_setup(void **state)
{
    stage *s = *state = af_alloc(sizeof *s);
    *s = (stage){.folder = "/tmp/affect-client-XXXXXX", .server = "127.0.0.1:0"};
    assert_non_null(mkdtemp(s->folder));
    start_daemon(s);
    af_client_def def = stage_def(s);
    use_client(s, &def);
    create_village(s);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int stage_teardown(void **state)
{
    stage *s = *state;
    af_client_close(s->client);
    kill_daemon(s);
    nftw(s->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    af_arena_free(&s->first.arena);
    af_arena_free(&s->second.arena);
    af_arena_free(&s->arena);
    free(s->first.replies.items);
    free(s->second.replies.items);
    free(s->refused.items);
    free(s->refusals.items);
    free(s);
    return 0;
}

void collect(void *context, const AfReply *reply)
{
    inbox *box = context;
    AF_PUSH(&box->replies) = af_arena_clone(&box->arena, &reply->base);
}

AfReply *await_reply(stage *s, inbox *box, size_t index)
{
    for (time_t end = time(NULL) + PATIENCE_S; box->replies.count <= index;) {
        assert_true(time(NULL) < end);
        af_client_poll(s->client, 100);
    }
    return box->replies.items[index];
}

AfEvent tick(void)
{
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_WAIT_MS;
    event.wait_ms = 1;
    return event;
}

AfRequest one_tick(af_arena *arena)
{
    AfEvent event = tick();
    AfPublish *publish = AF_NEW(arena, publish);
    AF_APPEND(arena, publish, events) = af_arena_copy(arena, &event, sizeof event);
    return AF_REQUEST_OF(PUBLISH, publish, publish);
}

uint64_t ticks_applied(stage *s)
{
    AfList list = AF_LIST__INIT;
    AfReply *reply =
        af_client_call(s->client, &AF_REQUEST_OF(LIST, list, &list), &s->arena, &s->error);
    assert_non_null(reply);
    return reply->listing->time_ms;
}
