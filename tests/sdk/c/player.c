/* The player of tests/sdk/README.md, on libaffect. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#ifdef _WIN32
#include <pthread.h>
#include <stdatomic.h>
#include <winsock2.h>
#else
#include <poll.h>
#endif

#include "clients/c/affect.h"

typedef struct {
    af_client *client;
    bool refused;
    af_mirror *mirror;
} player;

static void print_code(const char *prefix, AfCode code)
{
    af_word word = af_word_of(&af_code__descriptor, (int)code);
    for (char *letter = word.text; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    printf("%s %s\n", prefix, word.text);
}

static void on_refusal(void *context, const AfEvent *event, const AfError *error)
{
    (void)event;
    ((player *)context)->refused = true;
    print_code("refused", error->code);
}

static void on_stream(void *context, const AfReply *reply)
{
    (void)context;
    if (reply->kind_case == AF_REPLY__KIND_FIRED) {
        puts(reply->fired->truth ? "fired true" : "fired false");
    } else if (reply->kind_case == AF_REPLY__KIND_UPDATE && reply->update->n_characters) {
        printf("state %.2f\n", reply->update->characters[0]->intensity);
    }
}

static void report(bool ok, const af_error *error)
{
    if (ok)
        puts("ok");
    else
        print_code("error", error->code);
}

static void tick(af_client *client, long count)
{
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_WAIT_MS;
    event.wait_ms = 1;
    af_error error;
    long queued = 0;
    while (queued < count && af_client_queue(client, &event, &error))
        queued++;
    if (queued < count)
        printf("full %ld\n", queued);
    else
        puts("ok");
}

static bool feel_joy(af_client *client, float intensity, af_error *error)
{
    AfLevel joy = AF_LEVEL__INIT;
    joy.emotion = AF_EMOTION_JOY;
    joy.intensity = intensity;
    AfFeel feel = AF_FEEL__INIT;
    feel.n_to = feel.n_levels = 1;
    feel.to = (char *[]){"ann"};
    feel.levels = (AfLevel *[]){&joy};
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_FEEL;
    event.feel = &feel;
    return af_client_queue(client, &event, error);
}

static void eval(af_client *client, const char *expression)
{
    af_arena arena = {0};
    af_error error;
    const AfValue *value = af_client_eval(client, expression, &arena, &error);
    if (value)
        printf("value %.2f\n", value->number);
    else
        print_code("error", error.code);
    af_arena_free(&arena);
}

static void on_reply(void *context, const AfReply *reply)
{
    (void)context;
    if (reply->kind_case == AF_REPLY__KIND_ERROR) {
        print_code("refused", reply->error->code);
        return;
    }
    af_arena arena = {0};
    uint8_t *bytes = af_arena_alloc(&arena, af_reply__get_packed_size(reply));
    size_t size = af_reply__pack(reply, bytes);
    printf("reply ");
    for (size_t i = 0; i < size; i++)
        printf("%02x", bytes[i]);
    putchar('\n');
    af_arena_free(&arena);
}

static bool send_hex(af_client *client, const char *hex, af_error *error)
{
    af_arena arena = {0};
    size_t size = strlen(hex) / 2;
    uint8_t *bytes = af_arena_alloc(&arena, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    AfRequest *request = af_request__unpack(NULL, size, bytes);
    bool ok = af_client_submit(client, request, on_reply, NULL, error);
    af_request__free_unpacked(request, NULL);
    af_arena_free(&arena);
    return ok;
}

static void obey(player *self, char *line)
{
    af_client *client = self->client;
    af_error error = {0};
    char *verb = line, *rest = line + strcspn(line, " ");
    if (*rest)
        *rest++ = '\0';
    const AfCharacterState *known = self->mirror ? af_mirror_state(self->mirror, "ann") : NULL;
    AfSubscribe ann = AF_SUBSCRIBE__INIT;
    ann.who = (char *[]){"ann"};
    ann.n_who = 1;
    if (!strcmp(verb, "follow"))
        report((self->mirror = af_mirror_open(client, &ann, on_stream, self, &error)) &&
                   af_client_watch(client, "joy(ann) > 0.5", on_stream, self, &error),
               &error);
    else if (!strcmp(verb, "tick"))
        tick(client, strtol(rest, NULL, 10));
    else if (!strcmp(verb, "joy"))
        report(feel_joy(client, strtof(rest, NULL), &error), &error);
    else if (!strcmp(verb, "act"))
        report(af_client_act(client, rest, "bob", "ann", NULL, 0, &error), &error);
    else if (!strcmp(verb, "send"))
        report(send_hex(client, rest, &error), &error);
    else if (!strcmp(verb, "flush"))
        report(af_client_flush(client, -1), &error);
    else if (!strcmp(verb, "eval"))
        eval(client, rest);
    else if (!strcmp(verb, "last") && known)
        printf("last %.2f\n", known->intensity);
    else
        puts(strcmp(verb, "last") ? "error INVALID" : "last none");
}

#ifdef _WIN32
static atomic_bool has_input;

static void *await_input(void *unused)
{
    ungetc(getchar(), stdin);
    has_input = true;
    return unused;
}

/* Windows cannot wait for a pipe and a socket together. */
static void serve_until_input(af_client *client)
{
    enum { LOOK_MS = 2 };
    pthread_t thread;
    has_input = false;
    pthread_create(&thread, NULL, await_input, NULL);
    while (fflush(stdout), !has_input) {
        af_wait wait = af_client_wait(client);
        WSAPOLLFD socket = {(SOCKET)wait.fd, wait.events, 0};
        if (wait.fd < 0)
            Sleep(LOOK_MS);
        else
            WSAPoll(&socket, 1, LOOK_MS);
        if (socket.revents || (wait.timeout_ms >= 0 && wait.timeout_ms <= LOOK_MS))
            af_client_serve(client, socket.revents);
    }
    pthread_join(thread, NULL);
    af_client_poll(client, 0);
}
#else
static void serve_until_input(af_client *client)
{
    struct pollfd waits[2] = {{STDIN_FILENO, POLLIN, 0}};
    while (!waits[0].revents) {
        af_wait wait = af_client_wait(client);
        waits[1] = (struct pollfd){wait.fd, wait.events, 0};
        poll(waits, 2, wait.timeout_ms);
        af_client_poll(client, 0);
    }
}
#endif

static void play(player *self)
{
    setvbuf(stdin, NULL, _IONBF, 0); /* Else poll would miss a line that stdio holds. */
    for (char line[AF_EXPRESSION_BYTES_MAX];;) {
        serve_until_input(self->client);
        if (!fgets(line, sizeof line, stdin))
            return;
        line[strcspn(line, "\n")] = '\0';
        obey(self, line);
    }
}

static double now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void time_events(player *self, const char *name, long count, long per_flush)
{
    double start = now_s();
    af_error error;
    for (long i = 0; i < count; i++) {
        char to[16];
        snprintf(to, sizeof to, "npc%ld", i % 1000);
        if (!af_client_tag(self->client, to, AF_TAG_GOOD_EVENT, 0.5f, NULL, NULL, &error))
            self->refused = true;
        if ((i + 1) % per_flush == 0 || i + 1 == count)
            af_client_flush(self->client, -1);
    }
    printf("%s %.0f\n", name, (double)count / (now_s() - start));
}

static bool bench(player *self, const char *batched, const char *single)
{
    af_arena arena = {0};
    af_error error;
    bool connected = af_client_eval(self->client, "1", &arena, &error);
    af_arena_free(&arena);
    if (!connected) {
        fprintf(stderr, "player: %s\n", error.text);
        return false;
    }
    time_events(self, "batched", strtol(batched, NULL, 10), 10000);
    time_events(self, "single", strtol(single, NULL, 10), 1);
    return !self->refused;
}

int main(int argc, char **argv)
{
    const char *give_up_ms = getenv("GIVE_UP_MS");
    bool playing = argc == 4 && !strcmp(argv[1], "play") && give_up_ms;
    if (!playing && (argc != 5 || strcmp(argv[1], "bench") != 0)) {
        fputs("player: see tests/sdk/README.md for the arguments\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    player self = {0};
    af_client_def def = af_client_def_default();
    def.server = argv[2];
    def.world = "sdk";
    def.on_refusal = on_refusal;
    def.context = &self;
    if (playing) {
        def.world = getenv("WORLD");
        def.tls_ca = *argv[3] ? argv[3] : NULL;
        def.token = getenv("AFFECT_TOKEN");
        def.queue_bytes_max = 65536;
        def.give_up_ms = (uint32_t)strtoul(give_up_ms, NULL, 10);
    }
    af_error error;
    self.client = af_client_open(&def, &error);
    if (!self.client) {
        fprintf(stderr, "player: %s\n", error.text);
        return 1;
    }
    if (playing)
        play(&self);
    bool ok = playing || bench(&self, argv[3], argv[4]);
    af_mirror_close(self.mirror);
    af_client_close(self.client);
    return !ok;
}
