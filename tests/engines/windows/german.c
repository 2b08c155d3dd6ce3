/* german WORLD_FILE SAVE_FILE: a game whose locale has a decimal comma plays, and saves. */
#include <affect/affect.h>
#include <locale.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    static char text[1 << 16];
    FILE *world = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!world || !(setlocale(LC_ALL, "de_DE.UTF-8") || setlocale(LC_ALL, "German")))
        return 2;
    size_t size = fread(text, 1, sizeof text, world);
    fclose(world);

    af_client_def def = af_client_def_default();
    def.server = AF_SERVER_LOCAL;
    af_arena arena = {0};
    af_error error;
    af_client *client = af_client_open(&def, &error);
    const AfValue *price;
    const void *save;
    if (!af_client_apply_text(client, text, size, &error) ||
        !af_client_act(client, "steal", "p1", "baker", (const char *[]){"miller"}, 1, &error) ||
        !(price = af_client_eval(client, "2.5 * price(baker, p1)", &arena, &error)) ||
        !(save = af_client_save_all(client, &size, &arena, &error))) {
        puts(error.text);
        return 1;
    }
    printf("%.6f\n", price->number);
    FILE *file = fopen(argv[2], "wb");
    if (!file)
        return 2;
    fwrite(save, 1, size, file);
    af_arena_free(&arena);
    af_client_close(client);
    return fclose(file);
}
