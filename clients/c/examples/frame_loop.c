/* One second of a game that never waits for affectd: a player pesters the smith, and the game hears
 * how he takes it. Run it beside a daemon: frame_loop [HOST:PORT] */
#include <affect/affect.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FRAMES = 60, FRAME_US = 16667 };

static void check(bool ok, const af_error *error)
{
    if (!ok) {
        fprintf(stderr, "frame_loop: %s\n", error->text);
        exit(1);
    }
}

static void on_refusal(void *context, const AfEvent *event, const AfError *error)
{
    (void)event;
    printf("frame %2d: refused: %s\n", *(int *)context, error->message);
}

static void on_update(void *context, const AfReply *reply)
{
    if (reply->kind_case != AF_REPLY__KIND_UPDATE)
        return; /* An error: the stream has ended. */
    for (size_t i = 0; i < reply->update->n_characters; i++) {
        const AfCharacterState *state = reply->update->characters[i];
        printf("frame %2d: %s feels %s %.2f\n", *(int *)context, state->name,
               AF_WORD(emotion, state->dominant), state->intensity);
    }
}

/* A real game's world comes from a file, by `affect apply`. */
static void create_world(af_client *client, af_arena *arena)
{
    AfDefinition__CharactersEntry *smith = AF_NEW(arena, definition__characters_entry);
    smith->key = "smith";
    smith->value = AF_NEW(arena, profile);
    AfApply *apply = AF_NEW(arena, apply);
    apply->definition = AF_NEW(arena, definition);
    AF_APPEND(arena, apply->definition, characters) = smith;
    af_error error;
    check(af_client_call(client, &AF_REQUEST_OF(APPLY, apply, apply), arena, &error), &error);
}

static bool play(af_client *client, int frame, af_error *error)
{
    switch (frame) {
    case 10:
        return af_client_tag(client, "smith", AF_TAG_BAD_EVENT, 0.4f, "player", "anvil", error);
    case 25:
        return af_client_tag(client, "smith", AF_TAG_BAD_ACT_OTHER, 0.8f, "player", "anvil", error);
    case 40: /* A typo, to show a refusal. */
        return af_client_tag(client, "smiht", AF_TAG_GOOD_EVENT, 1, "player", "gift", error);
    default:
        return true;
    }
}

int main(int argc, char **argv)
{
    int frame = 0;
    af_arena arena = {0};
    af_error error;
    char world[32];
    snprintf(world, sizeof world, "frame-loop-%d", getpid());

    af_client_def def = af_client_def_default();
    def.server = argc > 1 ? argv[1] : def.server;
    def.world = world;
    def.on_refusal = on_refusal;
    def.context = &frame;
    af_client *client = af_client_open(&def, &error);
    check(client && af_client_connect(client, &error), &error);
    create_world(client, &arena);
    check(af_client_subscribe(client, "smith", on_update, &frame, &error), &error);

    for (; frame < FRAMES; frame++) {
        check(play(client, frame, &error), &error);
        af_client_poll(client, 0);
        usleep(FRAME_US);
    }

    AfDropWorld drop = AF_DROP_WORLD__INIT;
    check(af_client_call(client, &AF_REQUEST_OF(DROP_WORLD, drop_world, &drop), &arena, &error),
          &error);
    af_client_close(client);
    af_arena_free(&arena);
    return 0;
}
