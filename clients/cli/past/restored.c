#include "clients/cli/past/restored.h"

#include "clients/cli/grid.h"

static void print_names(const char *heading, char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        af_cli_print(stdout, "%s%s", i ? ", " : heading, names[i]);
    if (count)
        putchar('\n');
}

void af_print_restored(const af_cli *cli, const char *deed, const AfRestored *restored)
{
    if (cli->json) {
        af_cli_json(&restored->base);
        return;
    }
    af_cli_print(stdout, "%s %s ", deed, restored->world);
    if (!restored->created)
        printf("from %s ", af_time_text(restored->replaced_ms).text);
    printf("%s %s: %u character%s\n", restored->created ? "at" : "to",
           af_time_text(restored->time_ms).text, restored->characters,
           restored->characters == 1 ? "" : "s");
    if (restored->erased)
        printf("  erased since, and staying so: %u name%s\n", restored->erased,
               restored->erased == 1 ? "" : "s");
    print_names("  gone to other worlds since, and staying there: ", restored->stayed_away,
                restored->n_stayed_away);
    print_names("  come from other worlds since, and staying here: ", restored->stayed_here,
                restored->n_stayed_here);
}
