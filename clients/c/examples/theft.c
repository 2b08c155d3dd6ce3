/* A player robs the baker, who raises his price. This compiles as C and as C++.
 * Apply scenes/village.yaml to a daemon, then run: theft [HOST:PORT] */
#include <affect/affect.h>
#include <stdio.h>

static bool show_baker(af_client *client, af_error *error)
{
    af_arena arena = {NULL, NULL, 0};
    AfValue *price = af_client_eval(client, "price(baker, thief)", &arena, error);
    AfCharacterState *baker =
        price ? af_client_state(client, "baker", NULL, AF_DETAIL_UNSPECIFIED, &arena, error) : NULL;
    if (baker)
        printf("the baker feels %s and asks %.2f\n", AF_WORD(emotion, baker->dominant),
               price->number);
    af_arena_free(&arena);
    return baker != NULL;
}

int main(int argc, char **argv)
{
    af_client_def def = af_client_def_default();
    def.server = argc > 1 ? argv[1] : def.server;
    def.world = "village";
    af_error error;
    af_client *client = af_client_open(&def, &error);
    bool ok = client && af_client_connect(client, &error) && show_baker(client, &error) &&
              af_client_act(client, "steal", "thief", "baker", NULL, 0, &error) &&
              show_baker(client, &error);
    if (!ok)
        fprintf(stderr, "theft: %s\n", error.text);
    af_client_close(client);
    return !ok;
}
