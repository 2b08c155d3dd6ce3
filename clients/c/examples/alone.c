/* A game with no daemon. The baker remembers each theft from one run to the next. */
#include <affect/affect.h>
#include <stdio.h>
#include <string.h>

static const char village[] = "world: village\n"
                              "include: standard_people\n"
                              "characters:\n"
                              "  baker: {archetype: merchant, label: Tom}\n";

static bool load(af_client *client, af_error *error)
{
    static char bytes[1 << 20];
    FILE *file = fopen("village.save", "rb");
    if (!file)
        return true; /* A new game. */
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return af_client_load_all(client, bytes, size, error);
}

static bool play(af_client *client, af_arena *arena, af_error *error)
{
    if (!af_client_act(client, "steal", "thief", "baker", NULL, 0, error))
        return false;
    af_client_poll(client, 0); /* A game does this once in each frame. */
    AfValue *price = af_client_eval(client, "price(baker, thief)", arena, error);
    if (price)
        printf("Tom asks %.2f\n", price->number);
    return price != NULL;
}

static bool save(af_client *client, af_arena *arena, af_error *error)
{
    size_t size;
    const void *bytes = af_client_save_all(client, &size, arena, error);
    if (!bytes)
        return false;
    FILE *file = fopen("village.save", "wb");
    bool is_written = file && fwrite(bytes, 1, size, file) == size;
    snprintf(error->text, sizeof error->text, "cannot write village.save");
    return file && fclose(file) == 0 && is_written;
}

int main(void)
{
    af_client_def def = af_client_def_default();
    def.server = AF_SERVER_LOCAL;
    af_error error;
    af_arena arena = {NULL, NULL, 0};
    af_client *client = af_client_open(&def, &error);
    bool ok = client && load(client, &error) &&
              af_client_apply_text(client, village, strlen(village), &error) &&
              play(client, &arena, &error) && save(client, &arena, &error);
    if (!ok)
        fprintf(stderr, "alone: %s\n", error.text);
    af_arena_free(&arena);
    af_client_close(client);
    return !ok;
}
